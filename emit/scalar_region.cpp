#include <fmt/format.h>

#include "emit/literals.h"
#include "emit/regions.h"
#include "ir/make.h"
#include "ir/runtime_names.h"
#include "ir/walk.h"

namespace lockstep::emit {

using namespace ir;

namespace {

void for_each_pe(const Scene& scene, const Variable* mask, const std::string& work) {
  const std::string test = mask != nullptr ? fmt::format("if ({}[pe]) ", scene.names.of(mask)) : "";
  const std::string loop =
      fmt::format("for (int pe = 0; pe < machine.shape.count; ++pe) {{ {}{}; }}", test, work);
  if (!scene.options.line_directives) return scene.out.line(loop);
  scene.out.line("ls::at_once(");
  scene.out.own_line(fmt::format("[&] {{ {} }}", loop));
  scene.out.line(");");
}

void write_statement(const Scene& scene, const Stmt& stmt) {
  Writer& out = scene.out;
  const Names& names = scene.names;
  const ScalarExpressions scalar(names, out.where(stmt.location));
  NameScope scope(&scene.scope);
  out.enter(stmt.location);
  if (const auto* assign = stmt.as<Assign>()) {
    const bool sets_mask = assign->place.variable != nullptr && assign->place.variable->is_mask;
    for_each_pe(scene, sets_mask ? nullptr : stmt.mask,
                scalar.store(assign->place, assign->value, kThisPe));
  } else if (const auto* send = stmt.as<Send>()) {
    const Code receiver = scalar.other_pe(send->network, send->route);
    for_each_pe(scene, stmt.mask, scalar.store(send->place, send->value, receiver));
  } else if (const auto* reduce = stmt.as<Reduce>()) {
    const std::string total = scope.claim("total");
    const std::string add = call(total + ".add", {kThisPe, scalar.print(reduce->value)}).text;
    out.braced("", [&] {
      out.line(fmt::format("ls::Reduction<{}> {};", reduction_arguments(*reduce), total));
      for_each_pe(scene, stmt.mask, add);
      out.line(fmt::format("{} = {}.result();", names.of(reduce->result), total));
    });
  } else {
    const std::string count = scope.claim("count");
    const std::string number =
        fmt::format("{}[pe] = {}++", names.of(assigned_variable(stmt)), count);
    out.braced("", [&] {
      out.line(fmt::format("int {} = 0;", count));
      for_each_pe(scene, stmt.mask, number);
    });
  }
}

}  // namespace

void write_scalar_region(const Scene& scene, const Region& region) {
  for (const Stmt& stmt : region.body) write_statement(scene, stmt);
}

std::string reduction_arguments(Reduction op, Type type) {
  return fmt::format("{}, {}", runtime_name_of(op), type_name(type, true));
}

}  // namespace lockstep::emit
