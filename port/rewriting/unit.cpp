#include "port/rewriting/unit.h"

#include <fmt/format.h>

#include "port/syntax/statements.h"

namespace lockstep::port {
namespace {

std::set<int> names_in(const frontends::TranslationUnit& tree, const Tokens& tokens) {
  std::set<int> names;
  for (const Declaration& declared : tree.declarations) {
    const int token = tokens.at(declared.position.caret);
    if (tokens.is(token, declared.name)) names.insert(token);
  }
  for (const Expression& node : tree.expressions) {
    if (node.is<expr::Name>()) names.insert(tokens.at(node.position.caret));
  }
  return names;
}

}  // namespace

void Program::report(const Refusal& refusal) const {
  frontends::Message& message = environment.diagnostics.error(refusal.position, refusal.text);
  if (!refusal.help.empty()) message.help(refusal.help);
}

void Program::remark(Position position, const std::string& text) const {
  const auto line = environment.diagnostics.source(position).line(position);
  fmt::print(stderr, "{}:{}: remark: {}\n", line.file, line.number, text);
}

Unit::Unit(Program& program, const frontends::TranslationUnit& tree, std::string file)
    : program(program),
      tree(tree),
      file(std::move(file)),
      tokens(tree.tokens, tree.source),
      edits(tokens, program.files),
      written(tokens, program.environment.language.parallel_word, names_in(tree, tokens)) {}

int Unit::token_at(Position position) const {
  const int token = tokens.at(position.caret);
  if (token == kNoToken)
    throw Refusal{position, "this form of C cannot be ported", "write it in standard C"};
  return token;
}

Span Unit::span_of(const Expression& node) const {
  const Position at = node.position;
  const Span span{token_at({at.source, at.begin}), token_at({at.source, at.end})};
  // The checker has moved a member that follows the parentheses round a fetch into the operand.
  if (node.is<expr::Remote>() && span_of(*node.operands[0]).last > span.last)
    return span_of(*node.operands[0]);
  // The front end reads the brackets of `xnetN[d]` as parentheses.
  return tokens.is(span.first, "[") ? Span{span.first + 1, span.last - 1} : span;
}

Span Unit::span_of(const Statement& node) const {
  const int first = token_at(node.position);
  return {first, statement_end(tokens, first, program.is_mpl())};
}

Declarations::Found Unit::declaration_of(const Declaration& declared) const {
  const int token = tokens.at(declared.position.caret);
  if (declared.is_implicit || token == kNoToken || tokens.is_system(token)) return {};
  return written.of_name(token);
}

void Unit::call(std::string_view function, Span argument) {
  const Span inner{argument.first + 1, argument.last - 1};
  const bool has_own =
      tokens.is(argument.first, "(") && tokens.partner(argument.first) == argument.last &&
      tokens.find(inner.first, {","}) > inner.last && !tokens.is(inner.first, "{") &&
      tokens.path(argument.first).size() == 1 && !edits.is_edited(argument.first);
  edits.wrap(argument, std::string(function) + (has_own ? "" : "("), has_own ? "" : ")");
}

}  // namespace lockstep::port
