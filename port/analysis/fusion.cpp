#include "port/analysis/fusion.h"

#include <fmt/format.h>

#include <algorithm>

#include "port/analysis/evaluation.h"

namespace lockstep::port {
namespace {

const Declaration* named(const Expression& node) {
  const auto* name = as_written(node).as<expr::Name>();
  return name != nullptr ? name->declaration : nullptr;
}

bool mentions(const Expression& node, const Declaration* variable) {
  return any_node(node, [&](const Expression& part) { return named(part) == variable; });
}

/// Whether the start of a `for` gives the variable a value that does not depend on its old one.
bool starts(const Statement& start, const Declaration* variable) {
  std::vector<const Expression*> parts;
  if (start.is<stmt::Evaluate>()) parts.push_back(start.value);
  while (!parts.empty()) {
    const Expression& part = *parts.back();
    parts.pop_back();
    if (part.is<expr::Comma>()) {
      parts.insert(parts.end(), {part.operands[1], part.operands[0]});
    } else if (mentions(part, variable)) {
      const auto* assignment = part.as<expr::Assignment>();
      return assignment != nullptr && !assignment->op && named(*part.operands[0]) == variable &&
             !mentions(*part.operands[1], variable);
    }
  }
  return false;
}

bool contains(const Statement& outer, const Statement& inner) {
  return &outer == &inner || std::ranges::any_of(outer.parts, [&](const Statement* part) {
    return contains(*part, inner);
  });
}

/// Whether each use is in a `for` that starts the variable, and that `fused` is not inside.
bool is_only_counter(const Statement& node, const Declaration* variable, const Statement& fused) {
  if (loop_of_for(node) != nullptr && starts(*node.parts[0], variable)) {
    return &node == &fused || !contains(node, fused);
  }
  bool is_used = node.value != nullptr && mentions(*node.value, variable);
  if (const auto* define = node.as<stmt::Define>()) {
    TreeVisitor{.expression = [&](const Expression& part) {
      is_used |= named(part) == variable;
    }}.walk_initializer(*define->variable);
  }
  return !is_used && !node.is<stmt::Goto>() &&
         std::ranges::all_of(node.parts, [&](const Statement* part) {
           return is_only_counter(*part, variable, fused);
         });
}

/// Whether its spelling may have the parallel keyword.
bool mentions_parallel(Qualified type) {
  return type.parallel || type->is(Type::kFunction) ||
         ((type->is(Type::kPointer) || type->is(Type::kArray)) && mentions_parallel(type->target));
}

const Type& element_of(const Type& type) {
  return type.is(Type::kArray) ? element_of(*type.target.type) : type;
}

class Planner {
 public:
  Planner(const Statement& first, const Declaration& function, const FusionFacts& facts)
      : first_(first), function_(function), facts_(facts), effects_(facts.effects) {}

  Fusion block(std::span<const Statement* const> statements) {
    for (const Statement* node : statements) outer_statement(*node);
    if (!pointed_sizes_.empty() && !exposed_.empty())
      give_up(fmt::format("a pointer may lead to '{}'", exposed_));
    // The block finds the cells of an array once, and an access of another size would cut them up.
    for (const auto& [size, array] : exposed_arrays_) {
      if (pointed_sizes_.size() > pointed_sizes_.count(size))
        give_up(fmt::format("a pointer of another type may lead to '{}'", array));
    }
    if (!sets_pes_) result_ = {};
    if (!result_.obstacle.empty()) result_.variables.clear();
    return std::move(result_);
  }

  bool whole_function() {
    is_whole_function_ = true;
    const auto is_usual = [&](const Declaration* parameter) {
      return parameter->type.parallel || !is_enum(*parameter->type.type);
    };
    const Qualified result = function_.type->target;
    if (!result.parallel || !result->is(Type::kNumber) || !facts_.has_keyword(function_) ||
        function_.type->is_variadic || !std::ranges::all_of(function_.parameters, is_usual)) {
      return false;
    }
    for (const Declaration* parameter : function_.parameters) {
      if (!parameter->type->is_scalar()) return false;
      declare(*parameter);
    }
    outer_statement(*function_.body);
    // What is left to name is from outside, and may be in the registers of a caller's block.
    return result_.obstacle.empty() && pointed_sizes_.empty() && result_.variables.empty();
  }

 private:
  void give_up(std::string obstacle) {
    if (result_.obstacle.empty()) result_.obstacle = std::move(obstacle);
  }

  void declare(const Declaration& variable) {
    const bool fits_registers = variable.type.parallel && variable.type->is(Type::kNumber) &&
                                variable.storage == Declaration::kAutomatic &&
                                facts_.has_keyword(variable);
    if (mentions_parallel(variable.type) && !fits_registers)
      give_up(fmt::format("it declares '{}', which needs PE memory", variable.name));
    own_.insert(&variable);
  }

  void outer_statement(const Statement& node) {
    if (facts_.has_lasting_declaration(node))
      give_up("it has a parallel 'static', 'extern' or 'typedef'");
    statement(node);
  }

  void statement(const Statement& node) {
    if (const Statement* loop = loop_of_for(node)) return counted_loop(*node.parts[0], *loop);
    if (node.is<stmt::Loop>()) loops_.insert(&node);
    if (const auto* define = node.as<stmt::Define>()) {
      declare(*define->variable);
      result_.passes += define->variable->type.parallel ? 1 : 0;
      if (define->variable->initializer) {
        for (const auto& initial : *define->variable->initializer) expression(*initial.value);
      }
    } else if (const auto* jump = node.as<stmt::Jump>()) {
      const bool stays_inside =
          jump->kind == stmt::Jump::kReturn ? is_whole_function_ : loops_.contains(jump->target);
      if (!stays_inside || !jump->label.empty()) give_up("a jump leaves it");
      if (jump->kind == stmt::Jump::kReturn && node.value == nullptr) give_up("it has no result");
    } else if (!node.is<stmt::Sequence, stmt::Evaluate, stmt::If, stmt::Loop>()) {
      give_up("it has a switch, a label or an 'all'");
    }
    result_.passes += node.is<stmt::If>() && node.value->parallel ? 1 : 0;
    if (node.value != nullptr) expression(*node.value);
    for (const Statement* part : node.parts) statement(*part);
  }

  void counted_loop(const Statement& start, const Statement& loop) {
    const std::set<const Declaration*> outer = counters_;
    const auto in_header = [&](const Statement& part) {
      header_start_ = &start;
      outer_counters_ = &outer;
      statement(part);
      header_start_ = nullptr;
    };
    in_header(start);
    loops_.insert(&loop);
    if (loop.value != nullptr) expression(*loop.value);
    in_header(*loop.parts[1]);
    statement(*loop.parts[0]);
    counters_ = outer;
  }

  /// A strip may skip what its own PEs do not need, so only the head of a loop may count.
  void uniform_assignment(const Expression& target) {
    const Declaration* variable = named(target);
    const auto is_declared_by = [&](const Statement& start) {
      return std::ranges::any_of(start.parts, [&](const Statement* part) {
        return part->is<stmt::Define>() && part->as<stmt::Define>()->variable == variable;
      });
    };
    const bool is_counter =
        variable != nullptr && header_start_ != nullptr && variable->type->is(Type::kNumber) &&
        variable->storage == Declaration::kAutomatic && !effects_.is_exposed(*variable) &&
        !outer_counters_->contains(variable) &&
        (is_declared_by(*header_start_) ||
         (starts(*header_start_, variable) && is_only_counter(*function_.body, variable, first_)));
    if (!is_counter) return give_up("its uniform code has an effect");
    counters_.insert(variable);
    name(*variable);
  }

  void name(const Declaration& variable) {
    const auto is_same = [&](const Declaration* one) { return one->name == variable.name; };
    if (!own_.contains(&variable) && std::ranges::none_of(result_.variables, is_same)) {
      result_.variables.push_back(&variable);
    }
  }

  /// The variable from which an object is reached with no arithmetic on pointers, or null.
  static const Declaration* root_of(const Expression& object) {
    if (!object.is<expr::MemberOf, expr::Subscript, expr::Dereference>()) return named(object);
    const Expression& inner = as_written(*object.operands[0]);
    const bool is_loaded_pointer = inner.type->is(Type::kPointer) && !inner.is<expr::Name>();
    return is_loaded_pointer ? nullptr : root_of(inner);
  }

  void assignment(const Expression& node) {
    const Expression& target = *node.operands[0];
    sets_pes_ |= target.parallel;
    if (!target.parallel) return uniform_assignment(target);
    ++result_.passes;
    const Declaration* root = root_of(target);
    const bool needs_copy = node.as<expr::Assignment>()->gives_old_value &&
                            named(target) == nullptr &&
                            (!target.type->is_integer() || target.type->is_bool);
    if (root == nullptr || target.has_parallel_address || !target.type->is_scalar() || needs_copy) {
      give_up("it sets something that has no fixed place on each PE");
    }
  }

  void variable(const Declaration& found, bool is_base) {
    if (found.is_function() || (found.symbol != nullptr && found.symbol->is_from_library())) return;
    const Type& type = *found.type.type;
    const bool points_to_pes =
        type.is(Type::kPointer) && type.target.parallel && !found.type.parallel;
    if (found.type.is_volatile || type.is_union) give_up("it uses a union or a volatile variable");
    if (type.has_variable_size()) give_up("it uses an array of variable length");
    if ((points_to_pes || (found.type.parallel && !type.is_scalar())) && !is_base) {
      give_up(fmt::format("it uses '{}' as a whole", found.name));
    }
    if (found.type.parallel && type.is_scalar() && effects_.is_exposed(found))
      exposed_ = found.name;
    if (found.type.parallel && type.is(Type::kArray) && effects_.is_exposed(found))
      exposed_arrays_[element_of(type).size] = found.name;
    const bool is_large_local = found.storage == Declaration::kAutomatic && !type.is_scalar();
    if (found.type.parallel || points_to_pes || is_large_local) name(found);
  }

  /// In a block, the type of such a cast would name the variables of the strip.
  static bool casts_pe_pointer(const Expression& node) {
    if (!node.is<expr::Conversion>() || !node.type->is(Type::kPointer)) return false;
    const Type& from = *node.operands[0]->type;
    return mentions_parallel(node.type->target) &&
           (!is_implicit(node) || from.target.type != node.type->target.type);
  }

  [[nodiscard]] bool order_matters(const Expression& node) const {
    for (std::size_t one = 0; one < node.operands.size(); ++one) {
      for (std::size_t other = one + 1; other < node.operands.size(); ++other) {
        if (effects_.interfere(*node.operands[one], *node.operands[other])) return true;
      }
    }
    return false;
  }

  void expression(const Expression& node, bool is_base = false) {
    const auto* unary = node.as<expr::Unary>();
    const auto* member = node.as<expr::MemberOf>();
    const auto* call = node.as<expr::Call>();
    if (node.is<expr::Remote>() || (unary != nullptr && *unary == expr::Unary::kGlobalOr)) {
      give_up("it communicates");
    } else if (call != nullptr && !is_formula(node) && !facts_.fusable.contains(call->callee)) {
      give_up(library_callee(node) != nullptr
                  ? fmt::format("'{}' needs the whole array",
                                library_callee(node)->library_function->name)
                  : "it calls a function that is not fusable");
    } else if (node.is<expr::Assignment>()) {
      assignment(node);
    } else if (node.is<expr::Choice, expr::Logical>() && form_of(node, false) == Form::kBranch) {
      give_up("an operand of '?:', '&&' or '||' has effects, or may fault");
    } else if (node.is<expr::Statements, expr::Literal, expr::SizeOf>() ||
               (node.is<expr::AddressOf>() && !is_base && node.operands[0]->in_pe_memory) ||
               (member != nullptr &&
                (member->member->bit_width != 0 || node.operands[0]->type->is_union))) {
      give_up("it takes an address or a size, or uses a bit-field or a union");
    } else if (casts_pe_pointer(node)) {
      give_up("it casts a pointer to parallel values");
    } else if (!node.is<expr::Comma, expr::Logical, expr::Choice>() && order_matters(node)) {
      give_up("the order of its operands matters");
    }
    if (node.is<expr::Assignment>() && effects_.interfere(effects_.of_finding(*node.operands[0]),
                                                          effects_.of(*node.operands[1]))) {
      give_up("the order of its operands matters");
    }
    const bool is_pointed_to = node.is<expr::Dereference, expr::Subscript, expr::MemberOf>() &&
                               node.in_pe_memory && variable_of(node) == nullptr;
    if (is_pointed_to && (node.type->is_scalar() || !is_base))
      pointed_sizes_.insert(node.type->size);
    if (node.parallel && node.type->is(Type::kRecord) && !is_base) give_up("it copies a struct");
    if (const auto* found = node.as<expr::Name>()) variable(*found->declaration, is_base);
    for (const Expression* operand : node.operands) {
      const bool leads_on = node.is<expr::MemberOf, expr::Subscript, expr::Dereference>();
      expression(*operand,
                 operand == node.operands[0] && (leads_on || (is_base && is_implicit(node))));
    }
  }

  const Statement& first_;
  const Declaration& function_;
  const FusionFacts& facts_;
  const Effects& effects_;
  Fusion result_;
  bool sets_pes_ = false;
  bool is_whole_function_ = false;
  /// The sizes of the objects in PE memory that it reaches through pointers.
  std::set<std::int64_t> pointed_sizes_;
  std::map<std::int64_t, std::string> exposed_arrays_;  ///< By the size of their elements.
  std::string exposed_;
  std::set<const Statement*> loops_;
  std::set<const Declaration*> own_;
  std::set<const Declaration*> counters_;
  const std::set<const Declaration*>* outer_counters_ = nullptr;
  const Statement* header_start_ = nullptr;
};

}  // namespace

const Statement* loop_of_for(const Statement& node) {
  const bool is_for = node.is<stmt::Sequence>() && node.parts.size() == 2 &&
                      node.parts[1]->is<stmt::Loop>() &&
                      node.parts[1]->position.caret == node.position.caret;
  return is_for ? node.parts[1] : nullptr;
}

Fusion plan_fusion(std::span<const Statement* const> statements, const Declaration& function,
                   const FusionFacts& facts) {
  return Planner(*statements.front(), function, facts).block(statements);
}

bool can_be_fusable(const Declaration& function, const FusionFacts& facts) {
  return Planner(*function.body, function, facts).whole_function();
}

}  // namespace lockstep::port
