#include "port/rewriting/initializers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "port/rewriting/declarations.h"

namespace lockstep::port {
namespace {

/// `{'a', 'b', 0}` for "ab": only an array of plain char can be set from a string.
std::string as_characters(const std::string& bytes, std::int64_t length) {
  std::vector<std::string> items;
  for (const char letter : bytes + '\0') {
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '\'' && letter != '\\';
    items.push_back(is_plain ? fmt::format("'{}'", letter) : std::to_string(letter));
  }
  items.resize(std::min<std::size_t>(items.size(), length));
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

class ParallelList {
 public:
  ParallelList(Unit& unit, const Declaration& variable, std::string element_name)
      : unit_(unit),
        tokens_(unit.tokens),
        variable_(variable),
        element_name_(std::move(element_name)) {}

  /// The tokens are the whole initialiser of one object of the type.
  void rewrite(Span span, const Type& type) {
    const bool has_braces = tokens_.is(span.first, "{");
    if (type.is(Type::kRecord)) return record(span, has_braces);
    if (!type.is(Type::kArray)) return;
    if (type.target->is(Type::kNumber) && tokens_.is_string(span.first + (has_braces ? 1 : 0))) {
      return text(span, type);
    }
    for (int token = span.first + 1; has_braces && token < span.last;) {
      const int end = tokens_.find(token, {","});
      const Type& element = *type.target.type;
      const bool is_whole = tokens_.is(token, "{") || tokens_.is_string(token) ||
                            !holds_records(element) || value_at(token).type->is(Type::kRecord);
      if (tokens_.is(token, "[", ".") || !is_whole) {
        tokens_.refuse(
            token, "the list for a parallel array must be in order, with braces round each struct");
      }
      rewrite({token, end - 1}, element);
      token = end + 1;
    }
  }

 private:
  static bool holds_records(const Type& type) {
    return type.is(Type::kArray) ? holds_records(*type.target.type) : type.is(Type::kRecord);
  }

  [[nodiscard]] const Expression& value_at(int token) const {
    for (const frontends::Initial& initial : *variable_.initializer) {
      if (unit_.span_of(*initial.value).contains(token)) return *initial.value;
    }
    tokens_.refuse(token,
                   "the list for a parallel array must be in order, with braces round each struct");
  }

  void text(Span span, const Type& type) {
    const int first = span.first + (tokens_.is(span.first, "{") ? 1 : 0);
    const std::string& bytes = value_at(first).as<expr::Text>()->bytes;
    unit_.edits.erase(span);
    unit_.edits.wrap(span, as_characters(bytes, type.length), "");
  }

  /// Whether the list ends the declaration of a struct that may be changed, and gives a value to
  /// each of its first members in turn.
  [[nodiscard]] bool is_flat_list(Span span) const {
    const Type& type = *variable_.type.type;
    const WrittenDeclaration& declaration = *unit_.declaration_of(variable_).declaration;
    const auto& values = *variable_.initializer;
    if (!type.is(Type::kRecord) || variable_.type.is_const || values.size() > type.members.size() ||
        !tokens_.is(span.last + 1, ";") || tokens_.is(declaration.specifiers.first - 1, "(")) {
      return false;
    }
    int token = span.first + 1;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const frontends::Member& member = type.members[index];
      const Expression& value = *values[index].value;
      if (member.name.empty() || member.type.is_const || member.type->is(Type::kArray) ||
          value.type->kind != member.type->kind || unit_.span_of(value).first != token) {
        return false;
      }
      token = tokens_.find(token, {","}) + 1;
    }
    return true;
  }

  /// `c = {a, b};` becomes `c; c.re = a; c.im = b;`.
  void assign_members(Span span) {
    const Program& program = unit_.program;
    const Span whole{span.first - 1, span.last};
    unit_.edits.replace(whole, whole.first, "");
    int token = span.first;
    for (std::size_t index = 0; index < variable_.initializer->size(); ++index) {
      unit_.edits.replace(whole, token,
                          fmt::format("; {}.{} ={}", program.name_for(variable_.name),
                                      program.name_for(variable_.type->members[index].name),
                                      index == 0 ? " " : ""));
      token = tokens_.find(token + 1, {","});
    }
    for (; token <= span.last; ++token) unit_.edits.replace(whole, token, "");
  }

  /// The struct is made once, and goes to every PE.
  void record(Span span, bool has_braces) {
    if (!has_braces) return;
    for (const frontends::Initial& initial : *variable_.initializer) {
      const int token = unit_.span_of(*initial.value).first;
      if (!span.contains(token) || !initial.value->parallel) continue;
      if (is_flat_list(span)) return assign_members(span);
      tokens_.refuse(token, "this list of a struct cannot be ported with a parallel value in it",
                     "assign to the member afterwards");
    }
    unit_.edits.wrap(
        span, fmt::format("{}<{}>", unit_.program.environment.language.uniform_word, element_name_),
        "");
  }

  Unit& unit_;
  const Tokens& tokens_;
  const Declaration& variable_;
  std::string element_name_;
};

bool is_in_record(const Declaration& variable) {
  const Type* type = variable.type.type;
  while (type->is(Type::kArray)) type = type->target.type;
  return type->is(Type::kRecord);
}

}  // namespace

void rewrite_initializer(Unit& unit, ExpressionRewriter& expressions, const Declaration& variable) {
  if (variable.length != nullptr) expressions.rewrite(*variable.length, true);
  if (!variable.initializer) return;
  const auto [declaration, declarator] = unit.declaration_of(variable);
  for (const frontends::Initial& initial : *variable.initializer) {
    expressions.rewrite(*initial.value, variable.type.parallel && !is_in_record(variable));
  }
  if (declaration == nullptr || !variable.type.parallel) return;
  ParallelList(unit, variable, own_type_name(unit, *declaration))
      .rewrite(declarator->initializer, *variable.type.type);
}

}  // namespace lockstep::port
