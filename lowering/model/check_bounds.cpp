#include "lowering/model/checks.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

bool is_in_pe_memory(const Variable& variable) {
  return variable.parallel && variable.home == Home::kMemory;
}

/// Old code runs through all of `grid` as `grid[0][k]`.
bool is_first_row(const Expr& array, const Offset& step) {
  const auto* outer = array->as<Offset>();
  return outer != nullptr && outer->scale == step.scale * step.extent &&
         integer_value(array->operands[1]) == 0;
}

/// The array's length, if this is a subscript that must lie within it; else 0.
std::int64_t limit_of(const Expr& address) {
  const auto* step = address->as<Offset>();
  return step == nullptr || is_first_row(address->operands[0], *step) ? 0 : step->extent;
}

/// Whether the bytes are inside a variable, given that each subscript is within its limit.
bool is_surely_inside(const Expr& address, std::int64_t bytes) {
  const Expr bare = unbroadcast(address);
  if (const auto* named = bare->as<AddressOf>()) return bytes <= named->variable->size;
  const auto* step = bare->as<Offset>();
  if (step == nullptr) return false;
  const auto index =
      static_cast<std::int32_t>(integer_value(bare->operands[1]).value_or(limit_of(bare) - 1));
  return index >= 0 && step->scale > 0 &&
         is_surely_inside(bare->operands[0], bytes + index * step->scale);
}

class BoundsCheck : public Check {
 public:
  explicit BoundsCheck(Program& program) : program_(program) {
    for (const Function* function : program.functions) {
      for_each_stmt(function->body, [&](const Stmt& stmt) {
        Variable* pointer = stmt.is<Assign, Send>() ? assigned_variable(stmt) : nullptr;
        if (pointer == nullptr || pointer->type != Type::kPeAddress || origins_.contains(pointer)) {
          return;
        }
        origins_[pointer] = companion_of(program, *pointer, "_origin", Type::kPeAddress);
      });
    }
  }

  void on_entry(Function& function, Probes& out) override {
    result_ = function.result;
    if (&function == program_.initializer) {
      for (Variable* variable : program_.globals) declare("declare_static", variable, out);
    }
    for (Variable* variable : locals_of(function)) declare("declare_local", variable, out);
    for (Variable* parameter : function.parameters) {
      if (origins_.contains(parameter)) out.assign(origins_[parameter], read(parameter));
    }
  }

  void before(Stmt& stmt, Probes& out) override {
    checked_.clear();
    for (const Access& access : accesses_of(stmt)) {
      check_subscripts(access.address, out);
      if (access.address->type == Type::kPeAddress && is_new(access.address, access.bytes)) {
        check(access.address, number(access.bytes), access.is_store, out);
      }
    }
    for (const PeBlock& block : blocks_of(stmt)) {
      check_subscripts(block.address, out);
      check(block.address, block.bytes, block.is_store, out);
    }
    follow_pointers(stmt, out);
    if (role_of(stmt) == Role::kPrintToMemory) {
      const Expr& text = stmt.as<RuntimeCall>()->arguments[0];
      printed_to_ = {out.keep(origin(text)), out.keep(text)};
    }
  }

  void after(const Stmt& stmt, Probes& out) override {
    if (role_of(stmt) != Role::kPrintToMemory) return;
    const Expr bytes = binary(Binary::kAdd, read(stmt.as<RuntimeCall>()->result), number(1));
    out.call("check_access", {printed_to_.first, printed_to_.second, bytes, boolean(true)});
  }

 private:
  static void declare(const char* function, Variable* variable, Probes& out) {
    if (!is_in_pe_memory(*variable)) return;
    out.call(function, {address_of(variable), number(variable->size), string(variable->name)});
  }

  /// Whether this statement has yet to check as much of `address`.
  bool is_new(const Expr& address, std::int64_t amount) {
    for (const auto& [known, known_amount] : checked_) {
      if (known_amount == amount && same(known, address)) return false;
    }
    checked_.emplace_back(address, amount);
    return true;
  }

  void check_subscripts(const Expr& address, Probes& out) {
    const Expr bare = unbroadcast(address);
    if (bare->as<Offset>() == nullptr) return;
    check_subscripts(bare->operands[0], out);
    const std::int64_t limit = limit_of(bare);
    const Expr index = unbroadcast(bare->operands[1]);
    const std::int64_t known = integer_value(index).value_or(-1);
    if (limit == 0 || (known >= 0 && known < limit) || !is_new(index, limit)) return;
    const Variable* root = parts_of(bare).root;
    const bool is_whole = bare->operands[0]->as<AddressOf>() != nullptr &&
                          root->size == limit * bare->as<Offset>()->scale;
    const std::string array =
        root == nullptr ? "an array" : (is_whole ? "'" : "an array in '") + root->name + "'";
    out.call("check_subscript", {convert(Type::kI32, index), number(limit), string(array),
                                 boolean(index->parallel || bare->type == Type::kPeAddress)});
  }

  void check(const Expr& address, const Expr& bytes, bool is_store, Probes& out) {
    const auto known = integer_value(bytes);
    if (known && is_surely_inside(address, *known)) return;
    out.call("check_access",
             {origin(address), unbroadcast(address), unbroadcast(bytes), boolean(is_store)});
  }

  /// A pointer that comes from memory, a call or an integer is its own origin.
  Expr origin(const Expr& pointer) {
    if (pointer->as<Offset>() != nullptr || pointer->is(Unary::kBroadcast)) {
      return origin(pointer->operands[0]);
    }
    if (const auto found = find_origin(variable_of(pointer))) return found;
    std::vector<Expr> operands = pointer->operands;
    if (pointer->as<Select>() != nullptr) {
      return select(operands[0], origin(operands[1]), origin(operands[2]));
    }
    if (pointer->as<Fetch>() != nullptr) operands[0] = origin(operands[0]);
    return with_operands(pointer, std::move(operands));
  }

  [[nodiscard]] Expr find_origin(Variable* pointer) const {
    const auto found = pointer != nullptr ? origins_.find(pointer) : origins_.end();
    return found != origins_.end() ? read(found->second) : nullptr;
  }

  /// A pointer that leaves its origin behind must not be taken for one into another object.
  void part_from_origin(const Expr& value, Probes& out) {
    if (value->type != Type::kPeAddress) return;
    const Expr pointer = unbroadcast(value);
    const Expr from = origin(pointer);
    if (!same(from, pointer) && !is_surely_inside(pointer, 0)) {
      out.call("note_stray", {from, pointer});
    }
  }

  void follow_pointers(const Stmt& stmt, Probes& out) {
    for_each_node(stmt, [&](const Expr& node) {
      if (node->is(Unary::kConvert)) part_from_origin(node->operands[0], out);
    });
    if (const auto* call = stmt.as<Call>()) {
      for (const Expr& argument : call->arguments) part_from_origin(argument, out);
    }
    const Place* place = place_of(stmt);
    if (place == nullptr) return;
    const auto* send = stmt.as<Send>();
    const Expr& value = send != nullptr ? send->value : stmt.as<Assign>()->value;
    if (value->type != Type::kPeAddress) return;
    if (place->address || place->variable == result_) part_from_origin(value, out);
    if (place->address) return;
    Variable* companion = origins_[place->variable];
    const Expr from = origin(value);
    if (send != nullptr) {
      out.add(Send{send->network, send->route, {companion}, from, true});
    } else if (variable_of(from) != companion) {
      out.assign(companion, from);
    }
  }

  Program& program_;
  VariableMap<Variable*> origins_;
  const Variable* result_ = nullptr;
  std::vector<std::pair<Expr, std::int64_t>> checked_;
  std::pair<Expr, Expr> printed_to_;
};

}  // namespace

std::unique_ptr<Check> check_bounds(Program& program) {
  return std::make_unique<BoundsCheck>(program);
}

}  // namespace lockstep::lowering::model
