#include "ir/verify.h"

#include <algorithm>
#include <map>
#include <set>

#include "ir/error.h"
#include "ir/make.h"
#include "ir/print.h"
#include "ir/walk.h"

namespace lockstep::ir {
namespace {

void verify_write(const Place& place, const Expr& value) {
  require(place.variable != nullptr || place.address, "an assignment has a place");
  require(is_parallel(place) || !value->parallel, "a uniform place takes a uniform value");
  if (place.address) {
    require(is_address(place.address->type), "a store has an address");
    require(value->type != Type::kBool, "memory holds no bool");
  } else {
    require(place.variable->type == value->type, "a variable takes a value of its type");
  }
}

void verify_call(const Call& call, const Function* callee) {
  require(call.callee->type == Type::kAddress && !call.callee->parallel, "a callee is uniform");
  require(callee == nullptr || suits(call, *callee), "arguments and result match the callee's");
}

bool is_direct(const Stmt& stmt) {
  const auto* send = stmt.as<Send>();
  return (send == nullptr || send->is_direct) && !any_node(stmt, [](const Expr& node) {
           return node->as<Fetch>() != nullptr && !node->as<Fetch>()->is_direct;
         });
}

void verify_structured(const Stmt& stmt) {
  require(stmt.mask == nullptr, "no statement has a mask before masks are explicit");
  require(!stmt.is<Version, Tile>(), "there are no versions or tiles before masks are explicit");
}

void verify_masked(const Stmt& stmt) {
  const auto* branch = stmt.as<If>();
  const auto* choice = stmt.as<Switch>();
  const auto* jump = stmt.as<Jump>();
  require((branch == nullptr || !branch->condition->parallel) &&
              (choice == nullptr || !choice->value->parallel) && (jump == nullptr || !jump->masked),
          "control is uniform once masks are explicit");
  require(is_direct(stmt), "fetches and sends are direct once masks are explicit");
}

// Whether only a region can run the statement.
bool works_by_strips(const Stmt& stmt) {
  if (const auto* assign = stmt.as<Assign>()) return is_parallel(assign->place);
  if (const auto* send = stmt.as<Send>()) return send->network != Network::kSinglePe;
  if (const auto* test = stmt.as<Test>()) return test->condition->parallel;
  const Function* callee = callee_of(stmt);
  return stmt.is<Reduce, Scan, Combine, Guard>() || (callee != nullptr && callee->is_strip_form);
}

class Verifier {
 public:
  explicit Verifier(Stage stage) : stage_(stage) {}

  void verify(const Function& function) {
    function_ = &function;
    labels_.clear();
    for_each_stmt(function.body, [&](const Stmt& stmt) {
      if (const auto* label = stmt.as<Label>()) labels_.insert(label->id);
    });
    verify(function.body);
  }

 private:
  void verify(const Block& block) {
    for (const Stmt& stmt : block) {
      try {
        verify_own(stmt);
        verify_stage(stmt);
      } catch (const InternalError& error) {
        const std::string text = print(Block{stmt});
        throw InternalError(std::string(error.what()) + ", in '" + function_->name + "' at " +
                            text.substr(0, text.find('\n')));
      }
      enclosing_.push_back(&stmt);
      for_each_block(stmt, [&](const Block& inner) { verify(inner); });
      enclosing_.pop_back();
    }
  }

  template <class... Kinds>
  [[nodiscard]] bool is_inside(Id id) const {
    return std::ranges::any_of(enclosing_, [&](const Stmt* outer) {
      return outer->is<Kinds...>() && construct_id(*outer) == id;
    });
  }

  void verify_stage(const Stmt& stmt) const {
    stage_ == Stage::kStructured ? verify_structured(stmt) : verify_masked(stmt);
    if (stage_ != Stage::kInRegions)
      return require(!stmt.is<Region>(), "there are no regions before the last stage");
    if (is_inside<Region>(kFunctionExit)) {
      require(!stmt.is<RuntimeCall, Combine, Transfer, Version>(),
              "what needs the whole array is outside regions");
    } else {
      require(!works_by_strips(stmt), "work on the PEs is inside a region");
    }
  }

  void verify_own(const Stmt& stmt) {
    require(stmt.mask == nullptr || (stmt.mask->parallel && stmt.mask->type == Type::kBool),
            "a mask is a parallel bool");
    for_each_variable(stmt, [&](const Variable* variable) {
      require(variable->is_static ||
                  owners_.try_emplace(variable, function_).first->second == function_,
              "an automatic variable belongs to one function");
    });
    for_each_node(stmt, [](const Expr& node) {
      const Variable* variable = variable_of(node);
      require(variable == nullptr ||
                  (variable->type == node->type && variable->parallel == node->parallel),
              "a read has the type and multiplicity of its variable");
    });
    std::visit(
        Overloaded{
            [](const Assign& s) { verify_write(s.place, s.value); },
            [](const Send& s) {
              verify_write(s.place, s.value);
              require(s.network != Network::kSinglePe || !s.value->parallel,
                      "one PE is sent one value");
              if (s.network == Network::kPack) {
                require(s.route.size() == 1 || s.route.size() == 3, "a pack has one run or two");
              } else if (s.network != Network::kBroadcast) {
                fetch(s.network, s.value, s.route);
              }
              require(s.network != Network::kBroadcast || s.route.size() == 3,
                      "a broadcast has two steps and a distance");
            },
            [&](const Call& s) { verify_call(s, callee_of(stmt)); },
            [](const Reduce& s) {
              require(s.value->parallel &&
                          (s.series.totals || (s.result != nullptr && !s.result->parallel &&
                                               s.result->type == s.value->type)),
                      "a reduction makes a parallel value uniform");
            },
            [](const Scan& s) {
              require(s.result != nullptr && s.result->parallel &&
                          s.result->type == (s.value ? s.value->type : Type::kI32),
                      "a scan gives a parallel value of its own type");
            },
            [](const Combine& s) {
              require(s.result != nullptr && s.result->parallel &&
                          s.result->type == s.value->type && s.destination->type == Type::kI32,
                      "a combining send gives a parallel value of its own type");
            },
            [](const Version& s) {
              require(s.condition->type == Type::kBool && !s.condition->parallel,
                      "a uniform bool picks the version");
            },
            [](const Transfer& s) {
              require(s.pe_address->type == Type::kPeAddress &&
                          s.uniform_address->type == Type::kAddress && !s.bytes->parallel,
                      "a transfer has an address in each memory and one length");
            },
            [](const If& s) { require(s.condition->type == Type::kBool, "a condition is a bool"); },
            [&](const Test& s) {
              require(s.condition->type == Type::kBool, "a condition is a bool");
              require(is_inside<Loop>(s.loop), "a test is inside its loop");
            },
            [](const Switch& s) {
              require(is_integer(s.value->type), "a switch takes an integer");
            },
            [&](const Jump& s) {
              require(s.continues
                          ? is_inside<Loop>(s.target)
                          : s.target == kFunctionExit || is_inside<Loop, Switch, Scope>(s.target),
                      "a jump is inside its target");
            },
            [&](const Goto& s) { require(labels_.contains(s.label), "a goto has a label"); },
            [&](const Region&) {
              require(!is_inside<Region>(kFunctionExit), "regions do not nest");
            },
            [&](const Tile&) {
              require(!is_inside<Region, Tile>(kFunctionExit), "a tile is outermost");
            },
            [](const auto&) {}},
        stmt.kind);
  }

  Stage stage_;
  const Function* function_ = nullptr;
  std::set<Id> labels_;
  std::vector<const Stmt*> enclosing_;
  std::map<const Variable*, const Function*> owners_;
};

}  // namespace

bool suits(const Call& call, const Function& callee) {
  if (callee.linkage == Linkage::kImported) {
    return std::ranges::none_of(call.arguments, &ExprNode::parallel);
  }
  const auto alike = [](const auto& given, const Variable* wanted) {
    return wanted != nullptr && given->type == wanted->type && given->parallel == wanted->parallel;
  };
  const bool has_parallel_result = callee.result != nullptr && callee.result->parallel;
  return std::ranges::equal(call.arguments, callee.parameters, alike) &&
         (call.result != nullptr ? alike(call.result, callee.result) : !has_parallel_result);
}

void verify(const Program& program) {
  Verifier verifier(program.stage);
  for (const Function* function : program.functions) verifier.verify(*function);
}

}  // namespace lockstep::ir
