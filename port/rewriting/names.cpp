#include <algorithm>
#include <map>

#include "port/rewriting/rewrites.h"

namespace lockstep::port {
namespace {

using Words = std::set<std::string_view>;

// clang-format off
const Words kKeywords = {
    "alignas", "alignof", "and", "and_eq", "asm", "bitand", "bitor", "bool", "catch", "char8_t",
    "char16_t", "char32_t", "class", "co_await", "co_return", "co_yield", "compl", "concept",
    "const_cast", "consteval", "constexpr", "constinit", "decltype", "delete", "dynamic_cast",
    "explicit", "export", "false", "friend", "inline", "mutable", "namespace", "new", "noexcept",
    "not", "not_eq", "nullptr", "operator", "or", "or_eq", "private", "protected", "public",
    "reinterpret_cast", "requires", "static_assert", "static_cast", "template", "this",
    "thread_local", "throw", "true", "try", "typeid", "typename", "typeof", "using", "virtual",
    "wchar_t", "xor", "xor_eq"};

/// The library's macros with no arguments, and the helpers that the port calls.
const Words kWords = {
    "elsewhere", "otherwise", "do_any", "masked_break", "masked_continue", "masked_turn",
    "return_result", "skip_if_idle", "return_if_idle", "select", "indexed", "copy_of", "saturated",
    "as_in_c", "holds_on_all", "to_proc", "plural_cast", "poly_cast", "plural_of", "poly_of",
    "any_enabled", "singular", "await_host", "call_one_of"};

/// These are expanded only before a parenthesis.
const Words kFunctionMacros = {
    "where", "when", "there", "choose", "and_then", "or_else", "in_order", "call_in_order", "fused",
    "for_any", "while_any", "repeat_while", "switch_any", "masked_switch", "masked_function",
    "masked_return", "last_return", "named_loop", "masked_break_of", "masked_continue_of", "VISIBLE",
    "fusable", "HOST_SYMBOLS", "found_there"};

/// What else is in sight at file scope.
const Words kOuterWords = {"std", "hwy", "lockstep", "lerp", "beta", "kMachineIsStarted"};
// clang-format on

bool is_users(const Unit& unit, int token) {
  return unit.tokens.is_word(token) && !unit.tokens.is_system(token);
}

bool is_library_name(const Program& program, std::string_view name) {
  const frontends::Library& library = program.environment.library;
  return library.functions.contains(name) || library.variables.contains(name);
}

/// The tokens that name something of the library, or of the host.
std::set<int> library_tokens(const Unit& unit) {
  const auto is_foreign = [&](const Declaration& declared) {
    const Symbol* symbol = declared.symbol;
    return symbol != nullptr && (symbol->is_from_library() || symbol->is_undefined());
  };
  std::set<int> found;
  for (const Declaration& declared : unit.tree.declarations) {
    if (is_foreign(declared)) found.insert(unit.tokens.at(declared.position.caret));
  }
  for (const Expression& node : unit.tree.expressions) {
    const auto* name = node.as<expr::Name>();
    if (name != nullptr && is_foreign(*name->declaration))
      found.insert(unit.tokens.at(node.position.caret));
  }
  return found;
}

void find_taken_names(Program& program, Unit& unit) {
  const Tokens& tokens = unit.tokens;
  const std::set<int> foreign = library_tokens(unit);
  for (int token = 0; token < tokens.size(); ++token) {
    if (!is_users(unit, token) || foreign.contains(token)) continue;
    const std::string_view name = tokens[token];
    const bool is_outer =
        unit.written.outer_names().contains(token) ||
        (tokens.is(token - 1, "struct", "union", "enum") && tokens.is(token + 1, "{"));
    const bool is_declared = is_outer || unit.written.of_name(token).declaration != nullptr;
    const bool is_label = tokens.is(token - 1, "goto");
    const bool is_taken_anywhere =
        kKeywords.contains(name) || kWords.contains(name) || program.host.macros.contains(name);
    const bool is_taken_outside = program.host.declared.contains(name) ||
                                  kOuterWords.contains(name) || is_library_name(program, name);
    if (((is_declared || is_label) && is_taken_anywhere) ||
        (is_outer && is_taken_outside && name != "main") ||
        (kFunctionMacros.contains(name) && tokens.is(token + 1, "("))) {
      program.taken.emplace(name);
    }
  }
}

/// What C++ has for a keyword of C, where that differs.
std::optional<std::string> keyword_in_cpp(const Unit& unit, int token) {
  const Tokens& tokens = unit.tokens;
  if (tokens.is(token, unit.program.is_mpl() ? "visible" : "mono")) return "";
  if (tokens.is(token, "_Bool")) return "bool";
  if (tokens.is(token, "typeof") && tokens.is(token + 1, "(")) return "__typeof__";
  if (tokens.is(token, "restrict") && unit.written.is_qualifier(token)) return "";
  return std::nullopt;
}

}  // namespace

bool is_library_word(const Program& program, std::string_view name) {
  return kWords.contains(name) || kFunctionMacros.contains(name) ||
         program.host.macros.contains(name);
}

void find_taken_names(Program& program) {
  for (Unit& unit : program.units) find_taken_names(program, unit);
  for (const Symbol& symbol : program.linked.symbols) {
    if (!symbol.is_visible || !program.taken.contains(symbol.name)) continue;
    program.report({symbol.declarations.front()->position,
                    "'" + symbol.name + "' is visible, but C++ or its library has that name",
                    "rename it here and in the front end"});
  }
}

void rewrite_names(Unit& unit) {
  const std::set<int> foreign = library_tokens(unit);
  for (int token = 0; token < unit.tokens.size(); ++token) {
    if (!is_users(unit, token)) continue;
    const std::string_view name = unit.tokens[token];
    if (const auto keyword = keyword_in_cpp(unit, token)) {
      unit.edits.replace(token, *keyword);
    } else if (unit.program.taken.contains(name) && !foreign.contains(token) &&
               !unit.written.is_storage_class(token)) {
      unit.edits.replace(token, unit.program.name_for(name));
    }
  }
}

std::vector<std::string> parallel_members(const Program& program) {
  std::vector<std::string> names;
  std::set<const Type*> seen;
  const auto add = [&](const Type* type, const auto& recurse) -> void {
    if (!seen.insert(type).second) return;
    if (type->is(Type::kArray)) recurse(type->target.type, recurse);
    for (const frontends::Member& member : type->members) {
      const std::string name = program.name_for(member.name);
      if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
      recurse(member.type.type, recurse);
    }
  };
  for (const Unit& unit : program.units) {
    for (const Declaration& declared : unit.tree.declarations) {
      if (declared.type.parallel) add(declared.type.type, add);
    }
    for (const Expression& node : unit.tree.expressions) {
      if (node.parallel) add(node.type, add);
    }
  }
  return names;
}

}  // namespace lockstep::port
