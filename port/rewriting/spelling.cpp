#include "port/rewriting/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "frontends/c/checking/check.h"

namespace lockstep::port {
namespace {

std::optional<std::string> name_of(const Program& program, const Type& type) {
  static const std::map<std::string, std::string> kInCpp = {
      {"struct __file", "FILE"},   {"struct __directory", "DIR"},
      {"struct __div", "div_t"},   {"struct __ldiv", "div_t"},
      {"_Bool", "bool"},           {"long double", "double"},
      {"unsigned int", "unsigned"}};
  if (&type == frontends::pointer_carrier()) return "intptr_t";
  if (type.is_long && type.size == 4) return ir::is_signed(type.scalar) ? "int32_t" : "uint32_t";
  if (type.is(Type::kVoid)) return "void";
  const std::string& name = type.name;
  if (name.empty() || name.ends_with('}')) return std::nullopt;
  if (const auto known = kInCpp.find(name); known != kInCpp.end()) return known->second;
  if (type.is(Type::kNumber) && !is_enum(type)) return name;
  const std::size_t tag = name.rfind(' ') + 1;
  return name.substr(0, tag) + program.name_for(name.substr(tag));
}

std::string in_brackets(const Type& target, const std::string& declarator) {
  return target.is(Type::kArray) || target.is(Type::kFunction) ? "(" + declarator + ")"
                                                               : declarator;
}

}  // namespace

std::optional<std::string> spelled(const Program& program, Qualified type,
                                   const std::string& declarator) {
  const std::string constant = type.is_const ? "const " : "";
  if (type->is(Type::kArray)) {
    const std::string length = type->length != 0 ? std::to_string(type->length) : "";
    return spelled(program, {type->target.type, type.parallel, type.is_const},
                   fmt::format("{}[{}]", declarator, length));
  }
  if (type->is(Type::kFunction)) {
    std::vector<std::string> parameters;
    for (const Qualified parameter : type->parameters) {
      const auto one = spelled(program, {parameter.type, parameter.parallel});
      if (!one) return one;
      parameters.push_back(*one);
    }
    if (type->is_variadic) parameters.emplace_back("...");
    return spelled(program, type->target,
                   fmt::format("{}({})", declarator, fmt::join(parameters, ", ")));
  }
  const bool is_parallel = type.parallel && !type->is(Type::kVoid);
  if (type->is(Type::kPointer) && !is_parallel) {
    return spelled(program, type->target,
                   in_brackets(*type->target.type, "*" + constant + declarator));
  }
  auto name = is_parallel ? spelled(program, {type.type}) : name_of(program, *type.type);
  if (!name) return name;
  return constant + (is_parallel ? fmt::format("{}<{}>", program.parallel_word(), *name) : *name) +
         (declarator.empty() ? "" : " ") + declarator;
}

std::string must_spell(const Unit& unit, int token, Qualified type, const std::string& declarator) {
  const auto text = spelled(unit.program, type, declarator);
  if (!text)
    unit.tokens.refuse(token, "C++ needs a name for a type here that has none",
                       "give the struct or enum a tag");
  return *text;
}

bool is_same_type(const Type& one, const Type& other) {
  if (&one == &other) return true;
  if (one.kind != other.kind || one.scalar != other.scalar) return false;
  const auto agree = [](Qualified a, Qualified b) {
    return (a.parallel == b.parallel || a->is(Type::kVoid)) && is_same_type(*a.type, *b.type);
  };
  switch (one.kind) {
    case Type::kNumber:
      if (is_enum(one) || is_enum(other))
        return is_enum(one) == is_enum(other) && one.name == other.name;
      return one.name == other.name || (one.size == 4) || (one.scalar == ir::Type::kF64);
    case Type::kRecord:
      return one.name == other.name && (!one.name.empty() || one.size == other.size);
    case Type::kFunction:
      return agree(one.target, other.target) && one.is_variadic == other.is_variadic &&
             std::ranges::equal(one.parameters, other.parameters, agree);
    case Type::kPointer:
      return one.target.is_const == other.target.is_const && agree(one.target, other.target);
    case Type::kArray:
      return one.length == other.length && agree(one.target, other.target);
    default:
      return true;
  }
}

}  // namespace lockstep::port
