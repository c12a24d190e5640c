#include "port/port.h"

#include <fmt/format.h>

#include <algorithm>

#include "frontends/c/c_declarations.h"
#include "frontends/inspect.h"
#include "port/project/assemble.h"
#include "port/rewriting/host_names.h"
#include "port/rewriting/rewrites.h"

namespace lockstep::port {
namespace {

bool defines_main(const frontends::LinkedUnits& linked) {
  return std::ranges::any_of(linked.symbols, [](const Symbol& symbol) {
    return symbol.name == "main" && symbol.is_external && symbol.definition != nullptr;
  });
}

void rewrite(Program& program) {
  find_taken_names(program);
  for (Unit& unit : program.units) find_parallel_operators(unit);
  std::vector<Edits*> edits;
  for (Unit& unit : program.units) {
    for (const auto step : {rewrite_names, rewrite_long, find_fusable_functions, rewrite_code,
                            rewrite_linkage, rewrite_declarations}) {
      program.attempt([&] { step(unit); });
    }
    edits.push_back(&unit.edits);
  }
  if (program.environment.diagnostics.has_errors()) return;
  for (const Edits::Expansion& use : Edits::apply(edits)) {
    program.remark(
        use.position,
        fmt::format("'{}' is spelled out here, since no one definition serves all its uses in C++",
                    use.macro));
  }
}

}  // namespace

std::optional<Port> port(const Request& request) {
  const HostNames host = host_names(request.host_headers);
  std::optional<Port> result;
  frontends::Options options = request.options;
  if (request.wants_c_declarations) {
    options.is_library = true;
    // The project's old headers are about to go, so the new one must do without them.
    options.view_from_host = [](const std::string& /*header*/) { return frontends::HostView{}; };
  }
  const bool is_sound = frontends::inspect(
      request.sources, options,
      [&](const frontends::LinkedUnits& linked, const frontends::Environment& environment) {
        const bool has_main = defines_main(linked);
        Program program{
            .linked = linked,
            .environment = environment,
            .host = host,
            .has_plain_callers =
                !has_main || !request.plain_sources.empty() || request.wants_c_declarations,
            .is_library = !has_main && !request.plain_sources_have_main,
            .is_loadable = has_main && request.sources.front().dialect == frontends::Dialect::kCn,
            .has_c_header = request.wants_c_declarations,
            .shows_fusion = request.shows_fusion};
        for (std::size_t index = 0; index < request.sources.size(); ++index) {
          for (const auto& [name, text] : linked.units[index]->files) program.files.add(name, text);
        }
        program.attempt([&] {
          for (std::size_t index = 0; index < request.sources.size(); ++index) {
            program.units.emplace_back(program, *linked.units[index], request.sources[index].path);
          }
          rewrite(program);
          result = assemble(program, request);
          if (request.wants_c_declarations)
            result->c_declarations = frontends::c_declarations(linked, environment);
        });
      });
  return is_sound ? result : std::nullopt;
}

}  // namespace lockstep::port
