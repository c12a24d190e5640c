#include <algorithm>

#include "lowering/analysis/exits.h"
#include "lowering/analysis/facts.h"
#include "lowering/passes.h"
#include "lowering/rewriting/copy.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

bool goes_to(const Stmt& stmt, Id label) {
  return any_stmt(stmt, [&](const Stmt& inner) {
    return inner.is<Goto>() && inner.as<Goto>()->label == label;
  });
}

// Whether the statements mean the same inside a new scope or loop.
bool can_be_wrapped(const Block& span) {
  const Exits exits(span);
  return std::ranges::none_of(
      span, [&](const Stmt& stmt) { return stmt.is<Case, Test>() || exits.loses_pes(stmt); });
}

// Turns the gotos to `label` in block[first, end) into jumps, and wraps that span in their target.
bool wrap(Program& program, Block& block, std::ptrdiff_t first, std::ptrdiff_t end, Id label,
          bool is_loop) {
  Block span(block.begin() + first, block.begin() + end);
  if (span.empty() || !can_be_wrapped(span)) return false;
  const Id id = program.new_id();
  for_each_stmt(span, [&](Stmt& stmt) {
    if (stmt.is<Goto>() && stmt.as<Goto>()->label == label) stmt.kind = Jump{id, is_loop};
  });
  const Location location = span.front().location;
  if (is_loop) span.push_back({Jump{id}, span.back().location});
  block.erase(block.begin() + first + 1, block.begin() + end);
  block[first] = {is_loop ? StmtKind(Loop{id, std::move(span)}) : Scope{id, std::move(span)},
                  location};
  return true;
}

// Loops are made from the last label back, and scopes from the first label on, so that they nest.
void structure(Program& program, Block& block) {
  for (std::ptrdiff_t at = std::ssize(block) - 1; at >= 0; --at) {
    if (!block[at].is<Label>()) continue;
    const Id label = block[at].as<Label>()->id;
    std::ptrdiff_t end = std::ssize(block);
    while (end > at + 1 && !goes_to(block[end - 1], label)) --end;
    wrap(program, block, at + 1, end, label, true);
  }
  for (std::ptrdiff_t at = 0; at < std::ssize(block); ++at) {
    if (!block[at].is<Label>()) continue;
    const Id label = block[at].as<Label>()->id;
    std::ptrdiff_t first = 0;
    while (first < at && !goes_to(block[first], label)) ++first;
    if (wrap(program, block, first, at, label, false)) at = first + 1;
  }
}

bool has_goto_or_label(const Stmt& stmt) {
  return any_stmt(stmt, std::mem_fn(&Stmt::is<Goto, Label>));
}

std::multiset<Id> gotos_in(const Block& block) {
  std::multiset<Id> targets;
  for_each_stmt(block, [&](const Stmt& stmt) {
    if (const auto* go = stmt.as<Goto>()) targets.insert(go->label);
  });
  return targets;
}

// Whether the span's labels are those that its gotos name, no others name them, and each can be a
// case of a switch round it.
bool can_dispatch(const Block& span, const std::multiset<Id>& all_gotos) {
  const Exits exits(span);
  std::multiset<Id> gotos = gotos_in(span);
  const bool has_obstacle = any_stmt(span, [&](const Stmt& stmt) {
    if (const auto* label = stmt.as<Label>())
      return gotos.erase(label->id) != all_gotos.count(label->id);
    return stmt.is<Case>() ||
           ((stmt.is<All, Guard>() || exits.narrows(stmt)) && has_goto_or_label(stmt));
  });
  return !has_obstacle && gotos.empty() && can_be_wrapped(span);
}

// A goto into a block goes round a loop to a switch, whose cases may be anywhere.
void dispatch(Program& program, Block& block, const std::multiset<Id>& all_gotos) {
  for (Stmt& stmt : block)
    for_each_block(stmt, [&](Block& inner) { dispatch(program, inner, all_gotos); });
  const auto first = std::ranges::find_if(block, has_goto_or_label);
  if (first == block.end()) return;
  const auto end = std::find_if(block.rbegin(), block.rend(), has_goto_or_label).base();
  Block span(first, end);
  if (!can_dispatch(span, all_gotos)) return;
  Variable* target = program.new_temporary("target", Type::kI32, false);
  const Id loop = program.new_id();
  std::map<Id, int> numbers;
  const auto number = [&](Id label) {
    return constant(Type::kI32, numbers.try_emplace(label, numbers.size() + 1).first->second);
  };
  expand_stmts(span, [&](Stmt&& stmt, Block& out) {
    if (const auto* go = stmt.as<Goto>()) {
      out.push_back({Assign{Place{target}, number(go->label)}, stmt.location});
      stmt.kind = Jump{loop, true};
    } else if (const auto* label = stmt.as<Label>()) {
      stmt.kind = Case{number(label->id)};
    }
    out.push_back(std::move(stmt));
  });
  const Location location = first->location;
  span.insert(span.begin(), {Case{}, location});
  const Block body{{Switch{program.new_id(), read(target), std::move(span)}, location},
                   {Jump{loop}, location}};
  block.insert(block.erase(first, end), {{Assign{Place{target}, constant(Type::kI32, 0)}, location},
                                         {Loop{loop, body}, location}});
}

}  // namespace

void structure_gotos(Program& program) {
  // A state machine with more would take long, and nest too deeply for the C++ compiler.
  constexpr int kMostLabels = 64;
  for (Function* function : program.functions) {
    int labels = 0;
    for_each_stmt(function->body, [&](const Stmt& stmt) { labels += stmt.is<Label>() ? 1 : 0; });
    if (labels == 0 || labels > kMostLabels) continue;
    structure(program, function->body);
    for_each_stmt(function->body, [&](Stmt& stmt) {
      for_each_block(stmt, [&](Block& block) { structure(program, block); });
    });
    const std::multiset<Id> used = gotos_in(function->body);
    expand_stmts(function->body, [&](Stmt&& stmt, Block& out) {
      if (!stmt.is<Label>() || used.contains(stmt.as<Label>()->id)) out.push_back(std::move(stmt));
    });
    // Uniform code is as quick with its gotos.
    if (any_stmt(function->body, [](const Stmt& stmt) { return is_parallel(stmt); }))
      dispatch(program, function->body, used);
  }
}

}  // namespace lockstep::lowering
