#include "port/rewriting/fusing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "port/analysis/fusion.h"
#include "port/project/directives.h"
#include "port/rewriting/rewrites.h"
#include "port/rewriting/spelling.h"

namespace lockstep::port {
namespace {

/// Statements with no loop are fused if their passes reach this weight. Each loop round them counts
/// them once more.
constexpr int kWorthyWeight = 6;
/// A longer block has too few registers, and takes long to compile.
constexpr int kMostPasses = 24;

/// Limits on the nodes of a fusable function, and on those of all its calls, which each get a copy.
constexpr int kLargestFunction = 120;
constexpr int kLargestCopies = 480;

/// Whether a `static`, an `extern` or a `typedef` in the statement is of a parallel type. The tree
/// has no statement for those, and in fused code the keyword would make them the strip's own.
bool has_lasting_declaration(const Unit& unit, const Statement& node) {
  const Tokens& tokens = unit.tokens;
  const Span span = unit.span_of(node);
  bool is_lasting = false;
  for (int token = span.first; token <= span.last; ++token) {
    is_lasting =
        tokens.is(token, "static", "extern", "typedef") || (is_lasting && !tokens.is(token, ";"));
    const WrittenDeclaration* written =
        is_lasting ? unit.written.of_name(token).declaration : nullptr;
    if (written == nullptr) continue;
    const bool has_keyword =
        written->parallel != kNoToken || tokens.is(token - 1, unit.program.parallel_word());
    if (has_keyword || (written->alias != nullptr && written->alias->is_parallel)) return true;
  }
  return false;
}

FusionFacts facts_of(const Unit& unit) {
  return {unit.program.effects, unit.fusable,
          [&unit](const Declaration& declared) {
            const WrittenDeclaration* written = unit.declaration_of(declared).declaration;
            return written != nullptr && written->parallel != kNoToken &&
                   (written->alias == nullptr || !written->alias->is_parallel);
          },
          [&unit](const Statement& node) { return has_lasting_declaration(unit, node); }};
}

bool is_loop(const Statement& node) {
  return loop_of_for(node) != nullptr || node.is<stmt::Loop>();
}

bool has_loop(const Statement& node) {
  return is_loop(node) ||
         std::ranges::any_of(node.parts, [](const Statement* part) { return has_loop(*part); });
}

class BlockFinder {
 public:
  BlockFinder(const Unit& unit, const Declaration& function)
      : unit_(unit), function_(function), facts_(facts_of(unit)) {
    look_at(*function.body, 0);
  }

  std::map<const Statement*, FusedBlock> blocks() { return std::move(blocks_); }

 private:
  using Statements = std::span<const Statement* const>;

  /// The block would have to name the parameters of a macro that it is in.
  [[nodiscard]] bool is_written_here(const Statement& node) const {
    if (node.position.caret == 0) return false;
    const Span span = unit_.span_of(node);
    return unit_.tokens.path(span.first).size() == 1 &&
           (is_loop(node) || unit_.tokens.path(span.last).size() == 1);
  }

  /// Another choice at an #if must not part a block's braces.
  [[nodiscard]] bool are_neighbours(const Statement& one, const Statement& next) const {
    const Writing& from = unit_.tokens.path(unit_.span_of(one).first).front();
    const Writing& to = unit_.tokens.path(unit_.span_of(next).last).front();
    const SourceFile* file = unit_.program.files.find(from.file);
    return file != nullptr && from.file == to.file && from.begin < to.end &&
           directives_of(file->text().substr(from.begin, to.end - from.begin)).empty();
  }

  void add(Statements statements, const Fusion& fusion, const std::string& remark) {
    std::vector<std::string> names;
    for (const Declaration* variable : fusion.variables)
      names.push_back(unit_.program.name_for(variable->name));
    blocks_[statements.back()] = {statements.front(),
                                  fmt::format("fused ({}) {{", fmt::join(names, ", "))};
    if (unit_.program.shows_fusion) unit_.program.remark(statements.front()->position, remark);
  }

  void loop(const Statement& node, int depth) {
    const Statement* const whole[] = {&node};
    const Fusion fusion = is_written_here(node) ? plan_fusion(whole, function_, facts_) : Fusion{};
    if (!fusion.variables.empty()) return add(whole, fusion, "this loop is fused");
    if (unit_.program.shows_fusion && !fusion.obstacle.empty())
      unit_.program.remark(node.position, "this loop is not fused: " + fusion.obstacle);
    const Statement* counted = loop_of_for(node);
    statements(std::span((counted != nullptr ? *counted : node).parts).first(1), depth + 1);
  }

  /// The passes of a statement that may share a block with its neighbours, and otherwise 0.
  [[nodiscard]] int passes_of(const Statement* const& node) const {
    if (!node->is<stmt::Evaluate, stmt::If>() || !is_written_here(*node) || has_loop(*node))
      return 0;
    const Fusion fusion = plan_fusion({&node, 1}, function_, facts_);
    return fusion.variables.empty() || fusion.passes > kMostPasses ? 0 : fusion.passes;
  }

  void statements(Statements rest, int depth) {
    // What `main` does outside its loops, it does once.
    const int weight = depth == 0 && function_.name == "main" ? 0 : depth + 1;
    while (!rest.empty()) {
      std::size_t length = 0;
      int passes = 0;
      for (; weight > 0 && length < rest.size(); ++length) {
        const int more = passes_of(rest[length]);
        if (more == 0 || passes + more > kMostPasses) break;
        if (length > 0 && !are_neighbours(*rest[length - 1], *rest[length])) break;
        passes += more;
      }
      const Statements run = rest.first(std::max<std::size_t>(length, 1));
      rest = rest.subspan(run.size());
      const bool is_worthy = passes > 1 && passes * weight >= kWorthyWeight;
      const Fusion fusion = is_worthy ? plan_fusion(run, function_, facts_) : Fusion{};
      if (!fusion.variables.empty()) {
        add(run, fusion, "the statements from here on are fused");
      } else {
        for (const Statement* node : run) look_at(*node, depth);
      }
    }
  }

  void look_at(const Statement& node, int depth) {
    if (is_loop(node)) return loop(node, depth);
    if (node.is<stmt::Sequence>()) return statements(node.parts, depth);
    for (const Statement* part : node.parts) look_at(*part, depth);
  }

  const Unit& unit_;
  const Declaration& function_;
  FusionFacts facts_;
  std::map<const Statement*, FusedBlock> blocks_;
};

const Symbol* callee_of(const Expression& node) {
  const auto* call = node.as<expr::Call>();
  return call != nullptr ? call->callee : nullptr;
}

/// Arguments go through a template, in which a 0, a literal or `as_in_c` no longer converts to a
/// pointer. The port writes the last where it cannot name the type.
bool converts_a_pointer(const Program& program, const Expression& call) {
  return std::ranges::any_of(std::span(call.operands).subspan(1), [&](const Expression* argument) {
    return argument->type->is(Type::kPointer) &&
           (is_null(*argument) || as_written(*argument).is<expr::Text>() ||
            !spelled(program, {argument->type}));
  });
}

/// It becomes a template, so all that know of it must be calls that follow it in its own file.
bool may_become_template(const Unit& unit, const Declaration& function) {
  const Symbol& symbol = *function.symbol;
  const auto [written, declarator] = unit.declaration_of(function);
  if (written == nullptr || symbol.declarations.size() != 1 || symbol.is_pointed_to ||
      symbol.is_visible || (symbol.is_external && unit.program.is_library)) {
    return false;
  }
  const auto& path = unit.tokens.path(declarator->name);
  return path.size() == 1 && path.front().file == unit.file;
}

void find_calls_in_loops(const Statement& node, std::set<const Symbol*>& callees) {
  if (node.is<stmt::Loop>()) {
    TreeVisitor{.expression = [&](const Expression& part) {
      callees.insert(callee_of(part));
    }}.walk(node);
    return;
  }
  for (const Statement* part : node.parts) find_calls_in_loops(*part, callees);
}

}  // namespace

void find_fusable_functions(Unit& unit) {
  std::map<const Symbol*, std::vector<const Expression*>> calls;
  for_each_expression(unit.tree,
                      [&](const Expression& node) { calls[callee_of(node)].push_back(&node); });

  // A function comes after those that it calls, and holds a copy of each.
  std::map<const Symbol*, int> sizes;
  std::set<const Symbol*> wanted;
  for (const Declaration* function : unit.tree.globals) {
    if (function->body == nullptr) continue;
    find_calls_in_loops(*function->body, wanted);
    int size = 0;
    TreeVisitor{.expression = [&](const Expression& node) {
      size += is_implicit(node) ? 0 : 1 + sizes[callee_of(node)];
    }}.walk(*function->body);
    const auto& own_calls = calls[function->symbol];
    if (size <= kLargestFunction && size * std::ssize(own_calls) <= kLargestCopies &&
        std::ranges::none_of(
            own_calls,
            [&](const Expression* call) { return converts_a_pointer(unit.program, *call); }) &&
        may_become_template(unit, *function) && can_be_fusable(*function, facts_of(unit))) {
      unit.fusable.insert(function->symbol);
      sizes[function->symbol] = size;
    }
  }

  // Only those are marked that a loop calls, or another such function.
  for (const Declaration* function : unit.tree.globals | std::views::reverse) {
    if (function->body == nullptr) continue;
    if (!wanted.contains(function->symbol)) unit.fusable.erase(function->symbol);
    if (!unit.fusable.contains(function->symbol)) continue;
    TreeVisitor{.expression = [&](const Expression& node) { wanted.insert(callee_of(node)); }}.walk(
        *function->body);
  }
}

std::map<const Statement*, FusedBlock> fused_blocks(const Unit& unit, const Declaration& function) {
  if (unit.fusable.contains(function.symbol)) return {};
  return BlockFinder(unit, function).blocks();
}

}  // namespace lockstep::port
