#include <algorithm>

#include "frontends/c/checking/check.h"
#include "frontends/c/translating/translator.h"
#include "ir/walk.h"

namespace lockstep::frontends {
namespace {

void note_scalar_sizes(const Type& type, std::set<std::int64_t>& sizes) {
  if (type.is_scalar()) sizes.insert(type.is(Type::kPointer) ? 4 : type.size);
  if (type.is(Type::kArray)) note_scalar_sizes(*type.target.type, sizes);
  for (const Member& member : type.members) note_scalar_sizes(*member.type.type, sizes);
}

/// For Invocation::element_size. Old code passes any block as a `char *`, so that type says
/// nothing.
int element_size_of(const Expression& call) {
  std::set<std::int64_t> sizes;
  for (const Expression* argument : call.operands) {
    while (argument->is<expr::Conversion>()) argument = argument->operands[0];
    const Type& type = *argument->type;
    if (type.is(Type::kArray) || argument->is<expr::AddressOf>() ||
        (type.is(Type::kPointer) && type.target->size > 1))
      note_scalar_sizes(*type.target.type, sizes);
  }
  return sizes.size() == 1 && *sizes.begin() <= 8 ? static_cast<int>(*sizes.begin()) : 4;
}

using ir::Expr;

constexpr std::int64_t kSlotSize = 8;

ir::Type widest(ir::Type integer) { return ir::integer_type(8, ir::is_signed(integer)); }

/// The host's `long` has 64 bits.
ir::Type host_type(const Type& type) { return type.is_long ? widest(type.scalar) : type.scalar; }

std::int64_t slots_for(const Type& type) { return (type.size + kSlotSize - 1) / kSlotSize; }

/// Whether a pointer of the type `called` may point to `function`, and `values` would have to be
/// converted for it.
bool needs_conversion(const Type& function, const Type& called, std::span<const Expr> values) {
  const auto converts = [](Qualified parameter, const Expr& value) {
    return parameter->is_scalar() && (parameter.parallel || !value->parallel);
  };
  const auto matches = [](Qualified parameter, const Expr& value) {
    return parameter->scalar == value->type && parameter.parallel == value->parallel;
  };
  if (function.target->is(Type::kRecord) || function.target.parallel != called.target.parallel) {
    return false;
  }
  if (function.is_variadic && values.size() > function.parameters.size()) {
    if (std::ranges::any_of(values.subspan(function.parameters.size()), &ir::ExprNode::parallel))
      return false;
    values = values.first(function.parameters.size());
  }
  return std::ranges::equal(function.parameters, values, converts) &&
         (function.is_variadic || !std::ranges::equal(function.parameters, values, matches));
}

/// With no prototype, any integer may be meant for a `long`, a `size_t` or a null pointer.
void widen_integers(std::vector<Expr>& values, const Type& signature) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    const ir::Type type = values[index]->type;
    const bool may_be_long = index >= signature.parameters.size() || type == ir::Type::kU32;
    if (ir::is_integer(type) && may_be_long) values[index] = cast(widest(type), values[index]);
  }
}

/// The function's type as the call shows it. With no prototype, only the call says which arguments
/// are structs.
Type type_as_called(const Expression& call) {
  Type seen = *call.as<expr::Call>()->signature;
  seen.target = {call.type, call.parallel};
  for (std::size_t index = seen.parameters.size() + 1; index < call.operands.size(); ++index) {
    seen.parameters.push_back({call.operands[index]->type, call.operands[index]->parallel});
  }
  return seen;
}

/// The node of `result` that evaluates `argument` on another PE, if there is one.
Expr fetch_of(const Expr& argument, const Expr& result) {
  Expr found;
  ir::for_each_node(result, [&](const Expr& node) {
    if (node->as<ir::Fetch>() != nullptr && node->operands[0] == argument) found = node;
  });
  return found;
}

}  // namespace

/// A struct becomes the address of a copy. A pointer to the function comes first.
std::vector<Expr> Translator::arguments(const Expression& node) {
  const std::vector<Qualified>& parameters = node.as<expr::Call>()->signature->parameters;
  std::vector<Expr> earlier;
  if (node.as<expr::Call>()->callee == nullptr) earlier.push_back(value(*node.operands[0]));
  for (std::size_t index = 0; index + 1 < node.operands.size(); ++index) {
    const Expression& argument = *node.operands[index + 1];
    const bool parallel =
        index < parameters.size() ? parameters[index].parallel : argument.parallel;
    Expr passed;
    keeping(earlier, [&] {
      passed = argument.type->is(Type::kRecord) ? copy_of(object(argument), parallel).address()
                                                : value(argument);
    });
    earlier.push_back(passed);
  }
  return earlier;
}

/// Lays out the arguments for `...` as kExtraArguments promises.
Expr Translator::pack(std::span<const Expr> values, std::span<Expression* const> nodes) {
  Type slots{.kind = Type::kArray, .alignment = kSlotSize};
  for (const Expression* node : nodes) slots.size += kSlotSize * slots_for(*node->type);
  if (nodes.empty()) return ir::constant(ir::Type::kAddress, 0);
  Expr start = ir::address_of(entities_.new_variable("extra_arguments", {&slots}));
  std::int64_t at = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Type* type = nodes[index]->type;
    const Expr slot = ir::offset(start, at);
    if (type->is(Type::kRecord)) {
      copy({type, {nullptr, slot}}, {type, {nullptr, values[index]}});
    } else {
      out_.store(slot,
                 cast(type->is_integer() ? widest(type->scalar) : type->scalar, values[index]));
    }
    at += kSlotSize * slots_for(*type);
  }
  return start;
}

Expr Translator::call(const Expression& node, bool is_used) {
  const Symbol* symbol = node.as<expr::Call>()->callee;
  if (symbol != nullptr && symbol->name == kExtraArguments) {
    return ir::read(function_.parameters.back());
  }
  std::vector<Expr> values;
  ir::Block preparation = collect([&] { values = arguments(node); });
  const Expr first = values.empty() ? nullptr : values.front();
  Expr result;
  ir::Block calling = collect([&] {
    const Type& signature = *node.as<expr::Call>()->signature;
    if (symbol != nullptr) {
      result = call_named(node, *symbol, signature, std::move(values), is_used);
    } else {
      unless_needless(*entities_.parallel_targets, signature,
                      [&] { result = call_unknown(node, std::move(values), is_used); });
    }
  });

  // A swazzle evaluates its argument on other PEs.
  if (const Expr fetched = result && !preparation.empty() ? fetch_of(first, result) : nullptr) {
    on_other_pes({fetched->as<ir::Fetch>()->network, {fetched->operands[1]}},
                 std::move(preparation));
  } else {
    append(std::move(preparation));
  }
  append(std::move(calling));
  if (!is_used || node.type->is(Type::kRecord)) return result;
  return result ? cast(*node.type, result) : ir::constant(node.type->scalar, 0);
}

/// Leaves one value for each parameter of a function that is translated.
void Translator::fit(std::vector<Expr>& values, const Expression& node, const Type& signature) {
  if (!signature.knows_parameters) return;
  const std::size_t named = signature.parameters.size();
  const Expr extra = signature.is_variadic ? pack(std::span(values).subspan(named),
                                                  std::span(node.operands).subspan(named + 1))
                                           : nullptr;
  values.resize(named);
  if (extra) values.push_back(extra);
}

Expr Translator::call_named(const Expression& node, const Symbol& symbol, const Type& signature,
                            std::vector<Expr> values, bool is_used) {
  // Only the format can tell what a spare parameter holds, so the arguments go as a va_list.
  const bool has_spares = symbol.is_from_library() && signature.is_variadic &&
                          std::ranges::count(node.operands, spare_slot(), &Expression::type) > 0;
  if (!signature.is_variadic || symbol.definition != nullptr || has_spares) {
    fit(values, node, signature);
  }
  const Type* wanted = is_used ? node.type : nullptr;
  if (has_spares) {
    return call_plain_c(entities_.imported(*list_form(symbol, entities_.environment.library)),
                        signature, std::move(values), wanted);
  }
  if (symbol.is_from_library())
    return call_symbol(symbol, signature, std::move(values), wanted, element_size_of(node));
  if (!symbol.is_undefined()) return call_symbol(symbol, signature, std::move(values), wanted);

  if (!has_record_parts(type_as_called(node)))
    return call_symbol(symbol, signature, std::move(values), wanted);
  return call_with_records(node, symbol.name, nullptr, std::move(values), is_used);
}

Expr Translator::call_with_records(const Expression& node, const std::string& name, Expr pointer,
                                   std::vector<Expr> values, bool is_used) {
  const Type& signature = *node.as<expr::Call>()->signature;
  widen_integers(values, signature);
  if (pointer) values.push_back(std::move(pointer));
  ir::Function* callee = entities_.imported_with_records(
      name, signature.knows_parameters && name.empty() ? signature : type_as_called(node));
  if (!node.type->is(Type::kRecord))
    return call_plain_c(callee, signature, values, is_used ? node.type : nullptr);
  Type with_result = signature;
  with_result.parameters.insert(with_result.parameters.begin(), {node.type});
  values.insert(values.begin(), temporary(node.type, false).address());
  call_plain_c(callee, with_result, values, nullptr);
  return values.front();
}

void Translator::unless_needless(const Symbol& callee, const Type& signature, const Action& call) {
  if (language_.skips_idle_code || !signature.target.parallel || callee.has_uniform_effects) {
    return call();
  }
  out_.add(ir::Guard{collect(call)});
}

Expr Translator::call_symbol(const Symbol& symbol, const Type& signature, std::vector<Expr> values,
                             const Type* wanted, int element_size) {
  if (symbol.definition != nullptr) {
    Expr result;
    unless_needless(symbol, signature, [&] {
      result = call_translated(ir::address_of(entities_.function(symbol)), signature,
                               std::move(values), wanted != nullptr);
    });
    // Old code often hands on a missing integer or pointer that nothing looks at.
    if (wanted != nullptr && symbol.definition->lacks_result &&
        (ir::is_float(wanted->scalar) || wanted->is(Type::kRecord))) {
      out_.add(ir::Trap{"the result of '" + symbol.name + "' is used, but it returns none"});
    }
    return result;
  }
  if (symbol.is_undefined()) {
    widen_integers(values, signature);
    return call_plain_c(entities_.function(symbol), signature, std::move(values), wanted);
  }
  const auto& definition = symbol.library_function->definition;
  if (const auto* import = std::get_if<Import>(&definition)) {
    const Type* real = signature.target->is_scalar() ? signature.target.type : nullptr;
    return call_plain_c(entities_.imported(*import), signature, std::move(values),
                        wanted != nullptr ? real : nullptr);
  }
  Invocation invocation{out_, std::move(values),
                        [&](const Expr& bytes) { return allocate_until_return(bytes); },
                        element_size};
  const Expr result = std::get<Expansion>(definition)(invocation);
  return result && signature.target->is_scalar() ? cast(*signature.target.type, result) : nullptr;
}

/// A call through a pointer. With no prototype, the arguments must still be converted for the
/// function that is reached. So the pointer is compared with each function that needs a conversion,
/// and that one is then called by name.
Expr Translator::call_unknown(const Expression& node, std::vector<Expr> values, bool is_used) {
  const Type& signature = *node.as<expr::Call>()->signature;
  // A cast may give a function any type, which a call by name does not allow.
  ir::Variable* pointer = out_.temporary(ir::Type::kAddress, false, "function");
  out_.assign(pointer, values.front());
  const Expr callee = ir::read(pointer);
  values.erase(values.begin());
  fit(values, node, signature);
  std::vector<const Symbol*> targets;
  if (!signature.knows_parameters && !signature.target->is(Type::kRecord)) {
    std::ranges::copy_if(entities_.unusual_targets, std::back_inserter(targets),
                         [&](const Symbol* target) {
                           return needs_conversion(*target->type.type, signature, values);
                         });
  }
  // The callee may be plain C, so the call follows its convention.
  const auto call_through_pointer = [&] {
    const Type seen = signature.knows_parameters ? signature : type_as_called(node);
    if (has_record_parts(seen) && !has_parallel_parts({&seen})) {
      return call_with_records(node, "", callee, values, is_used);
    }
    std::vector<Expr> passed = values;
    for (std::size_t index = 0; index < seen.parameters.size(); ++index) {
      const Qualified type = seen.parameters[index];
      if (type->is_long && !type.parallel)
        passed[index] = cast(host_type(*type.type), passed[index]);
    }
    return call_translated(callee, signature, passed, is_used);
  };
  if (targets.empty()) return call_through_pointer();

  ir::Variable* result =
      is_used ? out_.temporary(node.type->scalar, node.parallel, "returned") : nullptr;
  const auto keep = [&](const Expr& returned) {
    if (is_used && returned) out_.assign(result, cast(*node.type, returned));
  };
  ir::Block choice = collect([&] { keep(call_through_pointer()); });
  for (const Symbol* target : targets) {
    const Type& type = *target->type.type;
    std::vector<Expr> converted = values;
    for (std::size_t index = 0; index < type.parameters.size(); ++index) {
      converted[index] = cast(*type.parameters[index].type, values[index]);
    }
    ir::If branch{
        ir::compare(ir::Compare::kEqual, callee, ir::address_of(entities_.entry(*target))),
        collect([&] { keep(call_named(node, *target, type, converted, is_used)); }),
        std::move(choice)};
    choice = collect([&] { out_.add(std::move(branch)); });
  }
  append(std::move(choice));
  return is_used ? ir::read(result) : nullptr;
}

Expr Translator::call_translated(Expr callee, const Type& signature, std::vector<Expr> values,
                                 bool is_used) {
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Qualified parameter = signature.parameters[index];
    values[index] = broadcast_if(parameter.parallel && parameter->is_scalar(), values[index]);
  }
  ir::Call stmt{std::move(callee), std::move(values)};
  const Qualified type = signature.target;
  Expr result;
  if (type->is(Type::kRecord)) {
    result = temporary(type.type, type.parallel).address();
    stmt.arguments.insert(stmt.arguments.begin(), result);
  } else if (type->is_scalar() && (is_used || type.parallel)) {
    const auto* named = stmt.callee->as<ir::FunctionAddress>();
    stmt.result = out_.temporary(type->scalar, type.parallel,
                                 named != nullptr ? named->function->name + "_result" : "returned");
    result = ir::read(stmt.result);
  }
  out_.add(std::move(stmt));
  return result;
}

Expr Translator::call_plain_c(ir::Function* callee, const Type& signature, std::vector<Expr> values,
                              const Type* wanted) {
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Type& type = *signature.parameters[index].type;
    if (type.is_long) values[index] = cast(host_type(type), values[index]);
  }
  ir::Variable* result = wanted != nullptr
                             ? out_.temporary(host_type(*wanted), false, callee->name + "_result")
                             : nullptr;
  out_.add(ir::Call{ir::address_of(callee), std::move(values), result});
  return result != nullptr ? cast(*wanted, ir::read(result)) : nullptr;
}

void Translator::adapter_body(const Symbol& symbol) {
  out_.location = function_.location;
  const Type& signature = *symbol.type.type;
  std::vector<Expr> values;
  for (ir::Variable* parameter : function_.parameters) values.push_back(ir::read(parameter));
  const std::size_t first = signature.target->is(Type::kRecord) ? 1 : 0;
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Type& type = *signature.parameters[index].type;
    if (type.is_scalar()) values[first + index] = cast(type, values[first + index]);
  }
  if (first != 0) {
    return out_.add(ir::Call{ir::address_of(entities_.function(symbol)), std::move(values)});
  }
  const Type* wanted = signature.target->is_scalar() ? signature.target.type : nullptr;
  const Expr result =
      symbol.definition == nullptr && signature.is_variadic
          ? call_plain_c(entities_.imported(*list_form(symbol, entities_.environment.library)),
                         signature, std::move(values), wanted)
          : call_symbol(symbol, signature, std::move(values), wanted);
  if (function_.result == nullptr) return;
  const ir::Type type = function_.result->type;
  out_.assign(function_.result, result ? cast(type, result) : ir::constant(type, 0));
}

}  // namespace lockstep::frontends
