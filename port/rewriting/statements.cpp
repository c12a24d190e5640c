// Control flow: a statement that narrows the active set, or that PEs leave at different times,
// becomes one of the library's macros. The others stay as they are.
#include "port/syntax/statements.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "ir/walk.h"
#include "port/analysis/evaluation.h"
#include "port/analysis/fusion.h"
#include "port/analysis/jumps.h"
#include "port/rewriting/fusing.h"
#include "port/rewriting/hoisting.h"
#include "port/rewriting/initializers.h"
#include "port/rewriting/rewrites.h"
#include "port/rewriting/spelling.h"

namespace lockstep::port {
namespace {

bool is_absent(const Statement& node) { return node.position.caret == 0; }

bool is_parallel(const Statement& node) { return node.value != nullptr && node.value->parallel; }

bool starts_with_case(const Statement& node) {
  return node.is<stmt::Sequence>() && !node.parts.empty() && node.parts[0]->is<stmt::Case>() &&
         node.parts[0]->position.caret == node.position.caret;
}

class FunctionRewriter {
 public:
  FunctionRewriter(Unit& unit, const Declaration& function)
      : unit_(unit),
        program_(unit.program),
        tokens_(unit.tokens),
        edits_(unit.edits),
        function_(function),
        result_(function.type->target),
        jumps_(function),
        blocks_(fused_blocks(unit, function)),
        expressions_(unit, [this](const Statement& body) { statement(body); }) {}

  void rewrite() {
    const std::string hoisted = hoist_bypassed_variables(unit_, function_);
    statement(*function_.body);
    const Span body = unit_.span_of(*function_.body);
    add_ending(body);

    std::string opening = (is_main() && program_.is_loadable ? "await_host();\n" : "") + hoisted;
    if (unit_.fusable.contains(function_.symbol)) {
      unit_.openings[unit_.written.outermost_round(body.first)] +=
          fmt::format("fusable ({})\n", program_.name_for(function_.name));
    } else if (may_be_skipped())
      opening += fmt::format("if (!any_enabled()) return{};\n", is_void() ? "" : " {}");
    if (jumps_.has_masked_return()) {
      opening += fmt::format(
          "masked_function({});\n",
          is_main() ? "int" : must_spell(unit_, body.first, {result_.type, result_.parallel}));
    }
    if (!opening.empty()) unit_.openings[body.first + 1] = opening;
  }

 private:
  [[nodiscard]] bool is_main() const { return function_.name == "main"; }
  [[nodiscard]] bool is_void() const { return result_->is(Type::kVoid) && !is_main(); }

  /// Cn skips such a call if no PE is enabled, which can be seen only if it may not end, or may
  /// fault.
  [[nodiscard]] bool may_be_skipped() const {
    return !program_.is_mpl() && result_.parallel && !function_.symbol->has_uniform_effects &&
           any_node(*function_.body, [](const Expression& node) {
             const auto* call = node.as<expr::Call>();
             const bool may_recurse =
                 call != nullptr && library_callee(node) == nullptr &&
                 (call->callee == nullptr || call->callee->definition == nullptr ||
                  any_node(*call->callee->definition->body, [](const Expression& inner) {
                    return inner.is<expr::Call>() && library_callee(inner) == nullptr;
                  }));
             return may_recurse || (!node.parallel && may_fault(node));
           });
  }

  /// In C++ it is undefined to run off the end of a function that has a result.
  void add_ending(Span body) {
    if (is_void() || !may_complete(*function_.body) || (is_main() && !jumps_.has_masked_return()))
      return;
    const std::string ending = jumps_.has_masked_return() ? "return_result;"
                               : result_->is(Type::kRecord) || is_enum(*result_.type) ? "return {};"
                                                                                      : "return 0;";
    if (function_.body->parts.empty()) return edits_.after(body, body.first, " " + ending + " ");
    const Span last = unit_.span_of(*function_.body->parts.back());
    edits_.wrap(last, "", (starts_line(last.first) ? "\n" : " ") + ending);
  }

  [[nodiscard]] bool starts_line(int token) const {
    const Writing& place = tokens_.path(token).front();
    const SourceFile* file = program_.files.find(place.file);
    if (file == nullptr) return false;
    const std::size_t line = place.begin == 0 ? 0 : file->text().rfind('\n', place.begin - 1) + 1;
    return line + file->indentation_at(place.begin).size() == place.begin;
  }

  /// Whether the token is written in the same text as the one before it, and not by a macro there.
  [[nodiscard]] bool follows_in_text(int token) const {
    const auto outer = [&](int one) {
      const std::vector<Writing>& path = tokens_.path(one);
      return std::span(path).first(path.size() - 1);
    };
    return std::ranges::equal(outer(token - 1), outer(token));
  }

  /// Gives a keyword the name of one of the library's macros, which must see a parenthesis next.
  void to_macro(int keyword, const std::string& name) {
    edits_.replace(keyword, name);
    if (follows_in_text(keyword + 1)) return;
    const Span whole{keyword, tokens_.partner(keyword + 1)};
    edits_.after(whole, whole.first, " (");
    edits_.after(whole, whole.last, ")");
  }

  void statement(const Statement& node) {
    if (is_absent(node)) return;
    program_.attempt([&] { by_kind(node); });
    const auto block = blocks_.find(&node);
    if (block == blocks_.end()) return;
    const auto& [first, opening] = block->second;
    edits_.nest({unit_.span_of(*first).first, unit_.span_of(node).last}, opening, "};");
  }

  void by_kind(const Statement& node) {
    if (const Statement* counted = loop_of_for(node)) {
      statement(*node.parts[0]);
      return loop(*counted);
    }
    const bool is_result = node.is<stmt::Jump>();
    if (node.value != nullptr && !node.is<stmt::Loop>()) {
      ExpressionRewriter(expressions_).rewrite(*node.value, is_result && result_.parallel);
    }
    std::visit(ir::Overloaded{[&](const stmt::Sequence&) { sequence(node); },
                              [&](const stmt::Define& define) {
                                rewrite_initializer(unit_, expressions_, *define.variable);
                              },
                              [&](const stmt::If&) { branch(node); },
                              [&](const stmt::Loop&) { loop(node); },
                              [&](const stmt::Switch&) {
                                is_parallel(node) ? parallel_switch(node) : uniform_switch(node);
                              },
                              [&](const stmt::Jump& kind) {
                                kind.kind == stmt::Jump::kReturn ? leave(node) : jump(node, kind);
                              },
                              [&](const stmt::All&) { statement(*node.parts[0]); },
                              [&](const stmt::Evaluate&) { check_long_jump(node); },
                              [&](const stmt::Label&) { label(node); },
                              [&](const stmt::Case&) { label(node); }, [](const stmt::Goto&) {},
                              [&](const auto&) {
                                tokens_.refuse(unit_.token_at(node.position),
                                               "this statement has no form in C++");
                              }},
               node.kind);
  }

  /// C++17 wants a statement after each label.
  void label(const Statement& node) {
    const int colon = label_end(tokens_, unit_.token_at(node.position));
    if (tokens_.is(colon + 1, "}")) edits_.wrap({colon, colon}, "", ";");
  }

  void check_long_jump(const Statement& node) const {
    const auto is_long_jump = [](const Symbol& symbol) {
      return symbol.is_from_library() && symbol.name.ends_with("longjmp");
    };
    const bool is_masked = depth_ > 0 || jumps_.has_masked_return();
    if (!is_masked || std::ranges::none_of(program_.linked.symbols, is_long_jump)) return;
    if (any_node(*node.value, [&](const Expression& part) {
          return part.is<expr::Call>() &&
                 (library_callee(part) == nullptr || is_long_jump(*library_callee(part)));
        })) {
      tokens_.refuse(
          unit_.token_at(node.position),
          "a 'longjmp' may leave this parallel control, which would not restore the active set");
    }
  }

  /// A statement inside one of the library's constructs, whose end `continue` leads to.
  void nested(const Statement& node) {
    ++depth_;
    statement(node);
    --depth_;
  }

  /// Whether it does no harm to run these with no PE active.
  [[nodiscard]] bool may_run_idle(std::span<Statement* const> rest) const {
    const Statement& next = *rest.front();
    if (starts_with_case(next) && is_in_parallel_switch_) return true;
    if (rest.size() > 1 || !next.is<stmt::Jump>() || !jumps_.is_masked(next)) return false;
    return next.value == nullptr || (result_.parallel && is_harmless(*next.value));
  }

  /// MPL skips the rest of a block that every PE has left.
  void sequence(const Statement& node) {
    const bool is_arm = std::exchange(is_in_parallel_switch_, false);
    for (std::size_t index = 0; index < node.parts.size(); ++index) {
      const Statement& part = *node.parts[index];
      statement(part);
      is_in_parallel_switch_ = is_arm;
      if (program_.is_mpl() && jumps_.loses_pes(part) && index + 1 < node.parts.size() &&
          !may_run_idle(std::span(node.parts).subspan(index + 1))) {
        const Span span = unit_.span_of(part);
        edits_.wrap(
            span, "",
            std::string(starts_line(span.last + 1) && !starts_with_case(part) ? "\n" : " ") +
                (depth_ > 0 ? "skip_if_idle;" : "return_if_idle;"));
      }
      is_in_parallel_switch_ = false;
    }
  }

  void branch(const Statement& node) {
    for (const Statement* arm : node.parts) is_parallel(node) ? nested(*arm) : statement(*arm);
    if (!is_parallel(node)) return;
    to_macro(tokens_.expect(unit_.token_at(node.position), "if"), "where");
    if (is_absent(*node.parts[1])) return;
    edits_.replace(tokens_.expect(unit_.token_at(node.parts[1]->position) - 1, "else"),
                   "elsewhere");
  }

  void loop(const Statement& node) {
    const bool may_empty =
        is_parallel(node) || jumps_.has_masked_break(node) || jumps_.loses_pes(node);
    const bool is_masked = may_empty || (jumps_.has_masked_continue(node) && program_.is_mpl());
    if (node.value != nullptr) ExpressionRewriter(expressions_).rewrite(*node.value);
    statement(*node.parts[1]);
    is_masked ? nested(*node.parts[0]) : statement(*node.parts[0]);
    const Span span = unit_.span_of(node);
    const Span body = unit_.span_of(*node.parts[0]);
    add_goto_labels(node, body, stmt::Jump::kContinue);
    if (is_masked) {
      mask_loop(span, body);
    } else if (jumps_.has_masked_continue(node)) {
      edits_.wrap(body, "masked_turn ", "");
    }
    name_loop(node, span);
    add_goto_labels(node, span, stmt::Jump::kBreak);
  }

  void mask_loop(Span span, Span body) {
    if (tokens_.is(span.first, "do")) {
      edits_.replace(span.first, "do_any");
      return to_macro(tokens_.expect(body.last + 1, "while"), "repeat_while");
    }
    if (tokens_.is(span.first, "while")) return to_macro(span.first, "while_any");
    edits_.replace(span.first, "for_any");
    const Span head{span.first + 1, tokens_.partner(span.first + 1)};
    for (int part = 0, first = head.first + 1; part < 2; ++part) {
      const int end = tokens_.expect(tokens_.find(first, {";"}), ";");
      if (tokens_.find(first, {",", ";"}) != end) {
        if (unit_.written.is_declaration_at(first)) {
          tokens_.refuse(first, "a masked 'for' can declare only one variable",
                         "declare the others before it");
        }
        edits_.wrap({first, end - 1}, "(", ")");
      }
      edits_.replace(head, end, ",");
      first = end + 1;
    }
  }

  static std::string goto_label(const stmt::Jump& jump) {
    return jump.label + (jump.kind == stmt::Jump::kBreak ? "_end" : "_next");
  }

  /// Cn's `break name` is a `goto` where it needs no mask.
  void add_goto_labels(const Statement& loop, Span span, stmt::Jump::Kind kind) {
    std::set<std::string> labels;
    for (const stmt::Jump* jump : jumps_.naming(loop)) {
      if (!jump->masked && jump->kind == kind) labels.insert(goto_label(*jump));
    }
    if (!labels.empty()) edits_.wrap(span, "{ ", fmt::format(" {}:; }}", fmt::join(labels, ": ")));
  }

  void name_loop(const Statement& loop, Span span) {
    const std::vector<const stmt::Jump*> jumps = jumps_.naming(loop);
    int name = span.first;
    for (std::size_t count = loop.as<stmt::Loop>()->labels.size(); count > 0; --count) {
      name -= 2;
      if (!tokens_.is(name + 1, ":")) break;
      const auto is_named = [&](bool is_masked) {
        return std::ranges::any_of(jumps, [&](const stmt::Jump* jump) {
          return tokens_.is(name, jump->label) && jump->masked == is_masked;
        });
      };
      if (is_named(true)) edits_.wrap(span, fmt::format("named_loop ({}) ", tokens_[name]), "");
      bool has_goto = false;
      for (int token = 0; token < tokens_.size(); ++token) {
        has_goto |= tokens_.is(token, "goto") && tokens_[token + 1] == tokens_[name];
      }
      if ((is_named(true) || is_named(false)) && !has_goto) edits_.erase({name, name + 1});
    }
  }

  void uniform_switch(const Statement& node) {
    const bool is_masked = jumps_.has_masked_break(node);
    is_masked ? nested(*node.parts[0]) : statement(*node.parts[0]);
    if (is_masked) to_macro(unit_.token_at(node.position), "masked_switch");
  }

  /// Each run of labels becomes a `when`, with braces round the statements up to the next.
  void parallel_switch(const Statement& node) {
    const Statement& body = *node.parts[0];
    const int keyword = unit_.token_at(node.position);
    const bool has_braces = tokens_.is(unit_.token_at(body.position), "{");
    is_in_parallel_switch_ = has_braces;
    nested(body);
    to_macro(keyword, "switch_any");

    const std::vector<Statement*> parts = has_braces ? body.parts : node.parts;
    std::size_t labels = 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const Span span = unit_.span_of(*parts[index]);
      if (starts_with_case(*parts[index])) labels += open_arm(*parts[index]);
      if (labels == 0 && !unit_.written.is_declaration_at(span.first)) {
        tokens_.refuse(span.first,
                       "no PE can reach this statement, which comes before the first label");
      }
      const bool ends_arm = index + 1 == parts.size() || starts_with_case(*parts[index + 1]);
      if (labels > 0 && ends_arm) edits_.wrap(span, "", " }");
    }
    if (labels != count_cases(body)) {
      tokens_.refuse(keyword,
                     "a label of this 'switch' is inside a block, or after another kind of label",
                     "move it to the top level of the body");
    }
  }

  static std::size_t count_cases(const Statement& node) {
    std::size_t count = node.is<stmt::Case>() ? 1 : 0;
    for (const Statement* part : node.parts)
      count += part->is<stmt::Switch>() ? 0 : count_cases(*part);
    return count;
  }

  /// Gives the number of labels.
  std::size_t open_arm(const Statement& labelled) {
    std::size_t count = 0;
    for (bool continues_list = false; labelled.parts[count]->is<stmt::Case>(); ++count) {
      const int first = unit_.token_at(labelled.parts[count]->position);
      const int colon = label_end(tokens_, first);
      if (tokens_.find(first, {"...", ":"}) < colon &&
          tokens_.is(tokens_.find(first, {"...", ":"}), "...")) {
        tokens_.refuse(first, "a range of cases cannot be ported in a parallel 'switch'");
      }
      const bool is_default = tokens_.is(first, "default");
      const bool is_last = !labelled.parts[count + 1]->is<stmt::Case>();
      const Span span{first, colon};
      edits_.replace(span, first, is_default ? "otherwise" : continues_list ? "" : "when (");
      continues_list = !is_default && tokens_.is(colon + 1, "case");
      edits_.replace(
          span, colon,
          continues_list ? "," : fmt::format("{} {{{}", is_default ? "" : ")", is_last ? "" : "}"));
    }
    return count;
  }

  void jump(const Statement& node, const stmt::Jump& kind) {
    const int keyword = unit_.token_at(node.position);
    const std::string masked = fmt::format("masked_{}", tokens_[keyword]);
    if (kind.label.empty()) {
      if (kind.masked) edits_.replace(keyword, masked);
      return;
    }
    const Span span{keyword, keyword + 1};
    edits_.replace(span, keyword, kind.masked ? masked + "_of(" : "goto");
    edits_.replace(span, span.last, kind.masked ? kind.label + ")" : goto_label(kind));
  }

  void leave(const Statement& node) {
    const Span span = unit_.span_of(node);
    if (!tokens_.is(span.first, "return")) {
      // The checker has made the last call of the function its result.
      const bool is_masked = jumps_.has_masked_return();
      return edits_.wrap({span.first, span.last - 1}, is_masked ? "last_return(" : "return ",
                         is_masked ? ")" : "");
    }
    const bool has_value = node.value != nullptr && !result_->is(Type::kVoid);
    if (node.value != nullptr && !has_value) {
      // The value is thrown away before the return.
      edits_.replace(span, span.first, "{ (void)(");
      const std::string leaving = jumps_.has_masked_return() ? "masked_return();"
                                  : is_main()                ? "return 0;"
                                                             : "return;";
      return edits_.replace(span, span.last, "); " + leaving + " }");
    }
    if (!jumps_.has_masked_return()) {
      if (!has_value && !is_void()) edits_.replace(span, span.first, "return {}");
      return;
    }
    const bool is_last = &node == last_statement(*function_.body);
    const Span value{span.first + 1, span.last - 1};
    const bool has_own = has_value && tokens_.without_parentheses(value) != value &&
                         follows_in_text(value.first) && !edits_.is_edited(value.first) &&
                         !tokens_.is(value.first + 1, "{");
    edits_.replace(span, span.first,
                   std::string(is_last ? "last_return" : "masked_return") + (has_own ? "" : "("));
    if (!has_own) edits_.before(span, span.last, ")");
  }

  Unit& unit_;
  Program& program_;
  const Tokens& tokens_;
  Edits& edits_;
  const Declaration& function_;
  Qualified result_;
  Jumps jumps_;
  std::map<const Statement*, FusedBlock> blocks_;
  ExpressionRewriter expressions_;
  int depth_ = 0;
  bool is_in_parallel_switch_ = false;
};

}  // namespace

void rewrite_code(Unit& unit) {
  for (const Declaration* declared : unit.tree.globals) {
    if (unit.declaration_of(*declared).declaration == nullptr) continue;
    unit.program.attempt([&] {
      if (declared->body != nullptr) return FunctionRewriter(unit, *declared).rewrite();
      ExpressionRewriter expressions(unit, [](const Statement&) {});
      rewrite_initializer(unit, expressions, *declared);
    });
  }
}

}  // namespace lockstep::port
