#include "lowering/model/probes.h"

#include "lowering/rewriting/copy.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

constexpr std::string_view kPrefix = "model::";

void find_loads(const Expr& node, const Expr& condition, std::vector<Access>& found) {
  const bool is_logical =
      node->type == Type::kBool && (node->is(Binary::kAnd) || node->is(Binary::kOr));
  for (std::size_t i = 0; i < node->operands.size(); ++i) {
    Expr reached = condition;
    if (i > 0 && (is_logical || node->as<Select>() != nullptr)) {
      const Expr& first = node->operands[0];
      reached = i == 2 || node->is(Binary::kOr) ? invert(first) : first;
      if (condition) reached = binary(Binary::kAnd, condition, reached);
    }
    find_loads(node->operands[i], reached, found);
  }
  if (node->as<Load>() != nullptr) {
    found.push_back({node->operands[0], ir::size_of(node->type), false, condition});
  }
}

}  // namespace

Variable* Scratch::take(Program& program, Type type, bool parallel) {
  Pool& pool = pools_[{type, parallel}];
  if (pool.taken == pool.variables.size()) {
    pool.variables.push_back(program.new_temporary("probed", type, parallel));
  }
  return pool.variables[pool.taken++];
}

void Scratch::give_all_back() {
  for (auto& entry : pools_) entry.second.taken = 0;
}

Probes::Probes(Program& program, Block& block, Scratch& scratch, Location where)
    : Builder(program, block), scratch_(scratch) {
  location = where;
  scratch.give_all_back();
}

RuntimeCall Probes::probe(std::string_view function, std::vector<Expr> arguments) {
  for (Expr& argument : arguments) {
    if (argument->parallel && variable_of(argument) == nullptr) argument = keep(argument);
  }
  return {std::string(kPrefix).append(function), std::move(arguments), nullptr, Role::kProbe};
}

void Probes::call(std::string_view function, std::vector<Expr> arguments) {
  add(probe(function, std::move(arguments)));
}

Expr Probes::ask(std::string_view function, std::vector<Expr> arguments, Type type, bool parallel) {
  RuntimeCall stmt = probe(function, std::move(arguments));
  Variable* result = stmt.result = scratch_.take(program(), type, parallel);
  add(std::move(stmt));
  return read(result);
}

Expr Probes::keep(const Expr& value) {
  Variable* kept = scratch_.take(program(), value->type, value->parallel);
  assign(kept, value);
  return read(kept);
}

Expr Probes::share(const Expr& value) {
  constexpr int kFewNodes = 16;
  int nodes = 0;
  return any_node(value, [&](const Expr&) { return ++nodes > kFewNodes; }) ? keep(value) : value;
}

void Probes::when(const Expr& condition, const std::function<void()>& fill) {
  condition ? add(If{condition, collect(fill)}) : fill();
}

Expr number(std::int64_t value) { return constant(Type::kI32, value); }

Expr unbroadcast(const Expr& value) {
  return value->is(Unary::kBroadcast) ? value->operands[0] : value;
}

std::string imported_name(const Stmt& stmt) {
  const Function* callee = callee_of(stmt);
  if (callee == nullptr || callee->linkage != Linkage::kImported) return "";
  // The runtime's adapters are named lockstep_NAME_BITS.
  constexpr std::string_view kAdapter = "lockstep_";
  const std::string& name = callee->name;
  if (!name.starts_with(kAdapter)) return name;
  return name.substr(kAdapter.size(), name.rfind('_') - kAdapter.size());
}

bool holds_variable_array(const Variable& variable) {
  return variable.is_temporary && variable.layout && variable.layout->element;
}

VariableSet locals_of(const Function& function) {
  VariableSet found(function.parameters.begin(), function.parameters.end());
  for_each_stmt(function.body, [&](const Stmt& stmt) {
    for_each_variable(stmt, [&](Variable* variable) {
      if (!variable->is_static) found.insert(variable);
    });
  });
  return found;
}

Variable* companion_of(Program& program, const Variable& variable, const std::string& suffix,
                       Type type) {
  return program.add_variable({.name = variable.name + suffix,
                               .type = type,
                               .parallel = variable.parallel,
                               .size = ir::size_of(type),
                               .is_static = variable.is_static,
                               .is_temporary = true});
}

Function& initializer_of(Program& program) {
  if (program.initializer == nullptr) {
    program.initializer = program.add_function({.name = "initialise_statics"});
  }
  return *program.initializer;
}

void prepend(Block& to, Block from) {
  append(from, std::move(to));
  to = std::move(from);
}

std::vector<Access> accesses_of(const Stmt& stmt) {
  std::vector<Access> found;
  for_each_expr(stmt, [&](const Expr& expr) { find_loads(expr, nullptr, found); });
  if (const Place* place = place_of(stmt); place != nullptr && place->address) {
    const Expr& value = stmt.is<Send>() ? stmt.as<Send>()->value : stmt.as<Assign>()->value;
    found.push_back({place->address, ir::size_of(value->type), true});
  }
  return found;
}

std::vector<PeBlock> blocks_of(const Stmt& stmt) {
  if (const auto* transfer = stmt.as<Transfer>()) {
    return {{transfer->pe_address, convert(Type::kI32, transfer->bytes), transfer->to_pe}};
  }
  const Role role = role_of(stmt);
  if (role == Role::kOther) return {};
  const std::vector<Expr>& given = stmt.as<RuntimeCall>()->arguments;
  if (role == Role::kFetchBlock || role == Role::kSendBlock) {
    return {{given[1], given[3], false}, {given[2], given[3], true}};
  }
  if (role == Role::kRead || role == Role::kWrite)
    return {{given[1], given[2], role == Role::kRead}};
  if (role == Role::kDump) return {{given[0], given[1], false}};
  return {};
}

}  // namespace lockstep::lowering::model
