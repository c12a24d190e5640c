#include "port/project/assemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "port/project/cmake_lists.h"
#include "port/project/preamble.h"

namespace lockstep::port {
namespace {

/// Holds the plain sources where they share a header that the port has changed.
const Path kPlainFolder = "plain";

/// Adds the files that are included from `pending`, at any depth and under any #if.
void add_included(Layout& layout, SourceFiles& files, std::vector<Path> pending) {
  for (std::set<Path> seen; !pending.empty();) {
    const Path path = pending.back();
    pending.pop_back();
    if (!seen.insert(path).second) continue;
    SourceFile* file = files.find(path);
    if (file == nullptr) {
      std::ostringstream text;
      text << std::ifstream(path, std::ios::binary).rdbuf();
      file = &files.add(path, text.str());
    }
    const std::vector<Path> included = layout.fit_includes(path, *file);
    pending.insert(pending.end(), included.begin(), included.end());
  }
}

/// Those that uniform_math.h and uniform_copies.h of runtime/port/ send to the runtime.
std::set<std::string> exact_functions(const Program& program) {
  std::set<std::string> names;
  for (const Symbol& symbol : program.linked.symbols) {
    const frontends::LibraryFunction* function = symbol.library_function;
    const auto* import =
        function != nullptr ? std::get_if<frontends::Import>(&function->definition) : nullptr;
    constexpr std::string_view kPrefix = "lockstep_";
    if (import != nullptr && ir::is_float(symbol.type->target->scalar) &&
        import->symbol.starts_with(kPrefix)) {
      names.insert(import->symbol.substr(kPrefix.size()));
    }
    constexpr std::string_view kCopies[] = {"memcpy", "memccpy", "stpcpy", "strcat",
                                            "strcpy", "strncat", "strncpy"};
    if (import != nullptr && std::ranges::count(kCopies, symbol.name) > 0)
      names.insert(symbol.name);
  }
  return names;
}

void add_file(Port& port, PortedFile file) {
  const auto other = std::ranges::find(port.files, file.place, &PortedFile::place);
  if (other == port.files.end()) return port.files.push_back(std::move(file));
  if (other->text == file.text) return;
  throw LayoutError(fmt::format("'{}' and '{}' would both become '{}': rename one", other->origin,
                                file.origin, file.place.string()));
}

void add_plain_sources(const Request& request, SourceFiles& ported, Port& port, Build& build) {
  Layout layout(request);
  SourceFiles files;
  std::vector<Path> sources;
  for (const Path& source : request.plain_sources) sources.push_back(port::canonical(source));
  add_included(layout, files, sources);
  const bool shares_changes = std::ranges::any_of(files.all(), [&](const auto& entry) {
    const SourceFile* other = ported.find(entry.first);
    return other != nullptr && other->edited().text != entry.second.edited().text;
  });
  const Path folder = shares_changes ? kPlainFolder : "";
  for (const auto& [path, file] : files.all())
    add_file(port, {folder / layout.place_of(path), file.edited().text, false, path});
  for (const Path& source : sources) build.plain.push_back(folder / layout.place_of(source));
  for (const Path& one : layout.include_folders())
    build.plain_include_folders.insert((folder / one).lexically_normal());
}

}  // namespace

Port assemble(Program& program, const Request& request) {
  Layout layout(request);
  std::vector<Path> sources;
  std::vector<Path> all;
  for (const frontends::Source& source : request.sources)
    sources.push_back(port::canonical(source.path));
  for (const auto& [path, file] : program.files.all()) all.push_back(path);
  add_included(layout, program.files, all);

  Port port{.include_folders = layout.include_folders()};
  Build build{.name = Path(request.sources.front().path).stem(),
              .is_program = !program.is_library,
              .include_folders = layout.include_folders(),
              .exact_functions = exact_functions(program)};
  for (const Unit& unit : program.units) {
    if (program.is_loadable) add_host_symbols(unit, *program.files.find(unit.file));
  }
  for (auto& [path, file] : program.files.all()) {
    rewrite_directives(program, layout, path, file);
    const bool is_source = std::ranges::count(sources, path) > 0;
    if (is_source) add_preamble(program, request, file, path == sources.front());
    EditedText edited = file.edited();
    Path place = layout.place_of(path);
    if (is_source) place.replace_extension(".cpp");
    add_file(port,
             {place, std::move(edited.text), is_source, file.name(), std::move(edited.origins)});
  }
  for (const Path& source : sources)
    build.ported.push_back(layout.place_of(source).replace_extension(".cpp"));
  add_plain_sources(request, program.files, port, build);
  add_file(port, {"CMakeLists.txt", cmake_lists(request, build)});
  return port;
}

}  // namespace lockstep::port
