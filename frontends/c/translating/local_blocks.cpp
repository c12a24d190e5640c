// Arrays of variable length and `alloca`, which take memory from the heaps until the function ends.
#include "frontends/c/translating/translator.h"
#include "ir/walk.h"

namespace lockstep::frontends {

using Role = ir::RuntimeCall::Role;

void Translator::release(ir::Variable* holder) {
  const bool is_uniform = holder->type == ir::Type::kAddress;
  out_.add(ir::RuntimeCall{.symbol = is_uniform ? "free_local_blocks" : "pe_free",
                           .arguments = {ir::read(holder)},
                           .role = is_uniform ? Role::kOther : Role::kFree});
}

ir::Variable* Translator::new_holder(const std::string& name, bool in_pe_memory) {
  return holders_.emplace_back(
      out_.temporary(in_pe_memory ? ir::Type::kPeAddress : ir::Type::kAddress, false, name));
}

ir::Expr Translator::allocate(ir::Variable* holder, std::vector<Expr> arguments) {
  ir::Variable* block = out_.temporary(holder->type, false, "block");
  const bool is_uniform = holder->type == ir::Type::kAddress;
  out_.add(ir::RuntimeCall{.symbol = is_uniform ? "local_block" : "local_pe_block",
                           .arguments = std::move(arguments),
                           .result = block,
                           .role = is_uniform ? Role::kAllocateUniform : Role::kAllocateArray});
  out_.assign(holder, ir::read(block));
  return ir::read(block);
}

ir::Expr Translator::allocate_until_return(const Expr& bytes) {
  if (allocated_ == nullptr) allocated_ = new_holder("allocated", false);
  return allocate(allocated_, {ir::read(allocated_), cast(ir::Type::kI64, bytes)});
}

ir::Variable* Translator::length_variable(const Declaration& length) {
  ir::Variable*& variable = lengths_[&length];
  if (variable == nullptr)
    variable = out_.temporary(ir::Type::kI64, false, length.name + "_length");
  return variable;
}

ir::Expr Translator::element_count(const Type& type) {
  if (!type.has_variable_size()) return ir::constant(ir::Type::kI64, 1);
  Expr length = type.variable_length != nullptr ? ir::read(length_variable(*type.variable_length))
                                                : ir::constant(ir::Type::kI64, type.length);
  if (!type.target->has_variable_size()) return length;
  return ir::binary(ir::Binary::kMultiply, length, element_count(*type.target.type));
}

ir::Expr Translator::size_of(const Type& type) {
  Expr fixed = ir::constant(ir::Type::kI64, type.fixed_part().size);
  return type.has_variable_size() ? ir::binary(ir::Binary::kMultiply, element_count(type), fixed)
                                  : fixed;
}

ir::Expr Translator::in_fixed_parts(Expr index, const Type& element, const Expr& address) {
  if (!element.has_variable_size()) return index;
  const ir::Type type = address->type == ir::Type::kPeAddress ? ir::Type::kI32 : ir::Type::kI64;
  return ir::binary(ir::Binary::kMultiply, cast(type, std::move(index)),
                    cast(type, element_count(element)));
}

void Translator::define_variable_array(const Declaration& array) {
  ir::Variable* holder = held_by_address_[&array] = new_holder(array.name, array.type.parallel);
  holder->layout = entities_.layout(*array.type.type);
  holder->location = out_.location;
  release(holder);
  std::vector<Expr> arguments = {out_.save(size_of(*array.type.type), array.name + "_bytes")};
  if (!array.type.parallel) arguments.insert(arguments.begin(), ir::constant(holder->type, 0));
  allocate(holder, std::move(arguments));
}

void Translator::release_at_end() {
  if (holders_.empty()) return;
  ir::Scope scope{entities_.program.new_id(), std::exchange(function_.body, {})};
  ir::for_each_stmt(scope.body, [&](ir::Stmt& stmt) {
    auto* jump = stmt.as<ir::Jump>();
    if (jump != nullptr && jump->target == ir::kFunctionExit) jump->target = scope.id;
  });
  out_.location = function_.location;
  for (ir::Variable* holder : holders_) out_.assign(holder, ir::constant(holder->type, 0));
  out_.add(std::move(scope));
  for (ir::Variable* holder : holders_) release(holder);
}

}  // namespace lockstep::frontends
