#include "port/project/preamble.h"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <span>

#include "port/project/directives.h"
#include "port/rewriting/rewrites.h"

namespace lockstep::port {
namespace {

constexpr std::size_t kLineWidth = 100;
/// The library's macros take a few hundred names at most.
constexpr std::size_t kLongestList = 256;

bool is_dialect_header(const Program& program, const std::string& name) {
  // The first folder is the dialect's own, and the others hold C's headers.
  const std::string& folder = program.environment.library.header_folders.front();
  return std::filesystem::exists(Path(program.environment.options.resource_folder) / folder / name);
}

std::string macro_lines(const Request& request) {
  std::string lines;
  for (const std::string& option : request.sources.front().preprocessor_options) {
    if (option.starts_with("-U")) lines += fmt::format("#undef {}\n", option.substr(2));
    if (!option.starts_with("-D")) continue;
    const std::size_t equals = option.find('=');
    lines += fmt::format("#define {} {}\n", option.substr(2, equals - 2),
                         equals != std::string::npos ? option.substr(equals + 1) : "1");
  }
  return lines;
}

/// The use of a macro that takes a list of names; nothing if there are none.
std::string list_of(const std::string& macro, std::span<const std::string> names) {
  const std::string opening = macro + "(";
  std::string lines;
  for (const std::string& name : names) {
    const bool is_full = lines.size() - (lines.rfind('\n') + 1) + name.size() + 4 > kLineWidth;
    lines += lines.empty() ? opening : is_full ? ",\n" + std::string(opening.size(), ' ') : ", ";
    lines += name;
  }
  return lines.empty() ? "" : lines + ");\n";
}

std::string machine_line(const ir::Machine& machine) {
  constexpr std::array kModels{"Mp1", "Mp2", "Csx600", "Csx700"};
  return fmt::format("LOCKSTEP_MACHINE({}, {}, {});\n",
                     kModels.at(static_cast<std::size_t>(machine.model)), machine.columns,
                     machine.rows);
}

}  // namespace

void rewrite_directives(const Program& program, const Layout& layout, const Path& path,
                        SourceFile& file) {
  for (const Directive& line : directives_of(file.text())) {
    if (line.includes_file() && layout.resolve(path, line.operand).empty() &&
        is_dialect_header(program, line.header())) {
      file.add({line.begin, line.operand_begin + line.operand.size(), "", ""});
    } else if (line.kind == "define" && is_library_word(program, line.operand)) {
      file.add({line.begin, line.begin, fmt::format("#undef {}\n", line.operand)});
    } else if (line.kind == "pragma" && line.operand == "align" && !program.is_mpl()) {
      file.add(
          {line.begin, line.end, "",
           fmt::format("alignas({})", boost::trim_copy_if(line.rest, boost::is_any_of(" \t()")))});
    }
  }
}

void add_host_symbols(const Unit& unit, SourceFile& source) {
  std::vector<std::string> names;
  for (const Declaration* declared : unit.tree.globals) {
    const Symbol* symbol = declared->symbol;
    if (symbol != nullptr && symbol->definition == declared && symbol->is_external &&
        !symbol->is_from_library() && !declared->is_function() && !declared->type.parallel &&
        unit.declaration_of(*declared).declaration != nullptr) {
      names.push_back(unit.program.name_for(declared->name));
    }
  }
  std::string lines;
  for (std::size_t first = 0; first < names.size(); first += kLongestList) {
    lines += list_of("HOST_SYMBOLS",
                     std::span(names).subspan(first, std::min(kLongestList, names.size() - first)));
  }
  const std::size_t end = source.text().size();
  if (!lines.empty()) source.add({end, end, "\n" + lines});
}

void add_preamble(const Program& program, const Request& request, SourceFile& source,
                  bool is_first) {
  std::string lines = program.linked.long_bits == 64 ? "#define LOCKSTEP_LONG_BITS 64\n" : "";
  lines += fmt::format("#include <lockstep/{0}.hpp>\nusing namespace lockstep::{0};\n",
                       program.is_mpl() ? "mpl" : "cn");
  if (is_first && request.machine) lines += machine_line(*request.machine);
  const std::size_t start = first_line_of_code(source.text());
  source.add_first(
      {start, start,
       lines + list_of("PARALLEL_MEMBERS", parallel_members(program)) + macro_lines(request)});
}

}  // namespace lockstep::port
