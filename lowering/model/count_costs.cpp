#include <fmt/format.h>

#include <set>

#include "lowering/model/passes.h"
#include "lowering/model/probes.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

int words_of(Type type) { return lane_size(type) > 4 ? 2 : 1; }

/// Counts operations by their names in runtime/model/costs.cpp.
class Work {
 public:
  void add(const Stmt& stmt) {
    const int before = parallel_operations_;
    const auto* send = stmt.as<Send>();
    has_parallel_value_ |=
        stmt.is<Transfer>() || (send != nullptr && send->network != Network::kSinglePe);
    for_each_node(stmt, [&](const Expr& node) {
      has_parallel_value_ |= node->parallel;
      add(node);
    });
    std::visit(Overloaded{[&](const Assign& s) {
                            add_store(s.place, s.value->type, parallel_operations_ > before);
                          },
                          [&](const Send& s) {
                            add_store(s.place, s.value->type, true);
                            if (s.network == Network::kSinglePe) count("reduce");
                          },
                          [&](const Reduce& s) { count("reduce", words_of(s.value->type)); },
                          [&](const Scan& s) { count("scan", words_of(s.result->type)); },
                          [&](const If& s) { add_branch(s.condition); },
                          [&](const Test& s) { add_branch(s.condition); },
                          [&](const Switch& s) { add_branch(s.value); },
                          [&](const Jump& s) { s.masked ? count("enable") : count_uniform(); },
                          [&](const RuntimeCall& s) {
                            s.role == Role::kSort ? count("sort", words_of(s.arguments[0]->type))
                                                  : count_uniform();
                          },
                          [&](const auto&) { count_uniform(); }},
               stmt.kind);
  }

  /// A send or a copy costs no operation here, and yet it is the PEs' work.
  [[nodiscard]] bool is_parallel() const { return has_parallel_value_ || parallel_operations_ > 0; }

  [[nodiscard]] std::string text() const {
    std::string list;
    for (const auto& [name, times] : operations_) {
      list += fmt::format("{}{} {}", list.empty() ? "" : " ", name, times);
    }
    return list;
  }

 private:
  void count(const std::string& name, int times = 1) {
    operations_[name] += times;
    ++parallel_operations_;
  }
  void count_uniform(int times = 1) { operations_["uniform"] += times; }

  void count_arithmetic(Type type, const std::string& operation, int times = 1) {
    if (is_float(type))
      return count((type == Type::kF32 ? "float_" : "double_") + operation, times);
    const int words = words_of(type);
    count("int_" + operation, times * (operation == "add" ? words : words * words));
  }

  void add_branch(const Expr& condition) {
    condition->parallel ? count("enable") : count_uniform();
  }

  void add_access(const Expr& address, Type type) {
    if (address->type == Type::kPeAddress) {
      count(address->parallel ? "indirect_access" : "access", words_of(type));
    } else if (!address->parallel) {
      count_uniform();
    }
  }

  void add_store(const Place& place, Type type, bool is_computed) {
    if (place.address) return add_access(place.address, type);
    if (place.variable->parallel && !place.variable->is_temporary && !is_computed) {
      count("int_add", words_of(type));
    }
  }

  void add_math(const Math& function, Type type) {
    // The terms of a polynomial, and the steps that reduce its argument.
    constexpr int kTerms = 12;
    static const std::set<std::string> kSimple{"fabs", "floor", "ceil"};
    if (kSimple.contains(function.name)) return count_arithmetic(type, "add");
    if (function.name == "sqrt") return count_arithmetic(type, "divide", 2);
    count_arithmetic(type, "add", kTerms);
    count_arithmetic(type, "multiply", kTerms);
  }

  void add(const Expr& node) {
    if (node->operands.empty() || node->is(Unary::kBroadcast) || node->is(Unary::kBitcast)) return;
    const Type type = node->operands[0]->type;
    if (node->as<Load>() != nullptr) return add_access(node->operands[0], node->type);
    if (const auto* fetched = node->as<Fetch>()) {
      if (fetched->network == Network::kSinglePe) count("reduce", words_of(type));
    } else if (node->is(Unary::kConvert)) {
      if (node->parallel && (is_float(type) || is_float(node->type))) count("convert");
    } else if (!node->parallel) {
      count_uniform();
    } else if (const auto* function = node->as<Math>()) {
      add_math(*function, type);
    } else if (node->is(Binary::kMultiply)) {
      count_arithmetic(type, "multiply");
    } else if (node->is(Binary::kDivide) || node->is(Binary::kRemainder)) {
      count_arithmetic(type, "divide");
    } else {
      count_arithmetic(is_address(type) ? Type::kI32 : type, "add");
    }
  }

  std::map<std::string, int> operations_;
  int parallel_operations_ = 0;
  bool has_parallel_value_ = false;
};

/// What a statement sends over the networks, which only the run can tell.
class Traffic {
 public:
  explicit Traffic(Probes& out) : out_(out) {}

  void add(const Stmt& stmt) {
    const auto* send = stmt.as<Send>();
    if (send != nullptr && send->place.address) {
      for (const Expr& argument : send->route) add(argument);
      add(send->value);
      add_remote(send->network, send->route, send->place.address);
    } else {
      for_each_expr(stmt, [&](const Expr& expr) { add(expr); });
    }
    if (send != nullptr) add_route(send->network, send->route, lane_bytes(send->value));
    if (const auto* assign = stmt.as<Assign>(); assign != nullptr && assign->place.address) {
      add_access(assign->place.address, assign->value);
    }
    if (const auto* s = stmt.as<Transfer>()) {
      out_.call("count_transfer", {s->bytes, s->semaphore ? s->semaphore : number(-1)});
    }
    if (const auto* s = stmt.as<Combine>())
      out_.call("count_router", {s->destination, lane_bytes(s->value)});
    if (const auto* call = stmt.as<RuntimeCall>()) add_service(role_of(stmt), call->arguments);
  }

 private:
  static Expr lane_bytes(const Expr& value) { return number(lane_size(value->type)); }

  void add(const Expr& node) {
    if (const auto* fetched = node->as<Fetch>()) {
      const std::vector<Expr> route(node->operands.begin() + 1, node->operands.end());
      for (const Expr& argument : route) add(argument);
      add_remote(fetched->network, route, node->operands[0]);
      return add_route(fetched->network, route, lane_bytes(node));
    }
    for (const Expr& operand : node->operands) add(operand);
    if (node->as<Load>() != nullptr) add_access(node->operands[0], node);
  }

  void add_remote(Network network, const std::vector<Expr>& route, const Expr& operand) {
    hops_.emplace_back(network, route);
    add(operand);
    hops_.pop_back();
  }

  void add_access(const Expr& address, const Expr& value) {
    if (address->type == Type::kAddress && address->parallel) {
      out_.call("count_lookup", {lane_bytes(value)});
    }
  }

  void add_route(Network network, const std::vector<Expr>& route, const Expr& bytes) {
    if (network == Network::kRouter) {
      Expr other = broadcast(route[0]);
      for (auto hop = hops_.rbegin(); hop != hops_.rend(); ++hop) {
        other = broadcast(fetch(hop->first, other, hop->second));
      }
      out_.call("count_router", {other, bytes});
    } else if (network != Network::kSinglePe) {
      out_.call("count_xnet", {route[0], route.size() > 1 ? route[1] : number(0), bytes,
                               boolean(network == Network::kPipeline)});
    }
  }

  void add_service(Role role, const std::vector<Expr>& given) {
    if (role == Role::kConnected) {
      out_.call("count_router", {given[0], number(0)});
    } else if (role == Role::kBroadcast) {
      out_.call("count_xnet", {given[3], number(0), lane_bytes(given[0]), boolean(true)});
    } else if (role == Role::kFetchBlock || role == Role::kSendBlock) {
      out_.call("count_block", {given[0], given[3]});
    } else if (role == Role::kBlockIn || role == Role::kBlockOut) {
      out_.call("count_rectangle", {given[4], given[5], given[6]});
    } else if (role == Role::kWait) {
      out_.call("count_wait", {given[0]});
    }
  }

  Probes& out_;
  std::vector<std::pair<Network, std::vector<Expr>>> hops_;
};

bool sets_temporary(const Stmt& stmt) {
  const Variable* variable = stmt.is<Assign>() ? assigned_variable(stmt) : nullptr;
  return variable != nullptr && variable->is_temporary;
}

/// A loop that the source does not have, such as one over the words of a copy.
bool is_implied_loop(const Stmt& stmt) {
  const auto* loop = stmt.as<Loop>();
  return loop != nullptr && loop->step.size() == 1 && sets_temporary(loop->step[0]);
}

/// An `all` that the source does not have: the other PEs' part in a communication.
bool is_implied_all(const Stmt& stmt) {
  const auto* all = stmt.as<All>();
  if (all == nullptr || all->body.size() != 1) return false;
  const auto* branch = all->body[0].as<If>();
  if (branch == nullptr) return sets_temporary(all->body[0]);
  return any_node(branch->condition, [](const Expr& node) {
    return variable_of(node) != nullptr && variable_of(node)->is_temporary;
  });
}

class Counter {
 public:
  explicit Counter(Program& program) : program_(program) {}

  void count(Function& function) {
    scratch_ = {};
    is_in_library_ = function.is_library;
    count(function.body, {});
  }

 private:
  /// Statements of one line that always run together.
  struct Site {
    std::size_t position;
    Location location;
    Work work{};
  };

  /// Which of its line's figures a statement has a part in, besides the time.
  struct Part {
    bool in_runs = true;
    bool in_activity = true;
  };

  void count(Block& block, Part part) {
    Block counted;
    std::optional<Site> site;
    const auto close = [&](bool decides) {
      if (!site) return;
      counted[site->position].as<RuntimeCall>()->arguments = {
          number(sites_++), string(site->work.text()), boolean(part.in_runs),
          boolean(part.in_activity && site->work.is_parallel()), boolean(decides)};
      site.reset();
    };
    for (Stmt& stmt : block) {
      const Part inside{part.in_runs && !is_implied_loop(stmt),
                        part.in_activity && !is_implied_all(stmt)};
      for_each_block(stmt, [&](Block& inner) { count(inner, inside); });
      const bool is_free = stmt.is<Loop, Scope, All, Guard, Label, Case>() ||
                           role_of(stmt) == Role::kProbe ||
                           (stmt.location.line == 0 && !is_in_library_);
      if (site && (is_free || site->location != stmt.location)) close(false);
      if (!is_free) {
        Probes out(program_, counted, scratch_, stmt.location);
        if (!site) {
          site = {counted.size(), stmt.location};
          out.call("count");
        }
        site->work.add(stmt);
        Traffic(out).add(stmt);
        if (!stmt.is<Assign, Send, Reduce, Scan>()) close(stmt.is<If, Test, Switch>());
        if (role_of(stmt) == Role::kClock) stmt.as<RuntimeCall>()->symbol.insert(0, "model::");
      }
      counted.push_back(std::move(stmt));
    }
    close(false);
    block = std::move(counted);
  }

  Program& program_;
  Scratch scratch_;
  bool is_in_library_ = false;
  int sites_ = 0;
};

}  // namespace

void count_costs(Program& program) {
  Counter counter(program);
  for (Function* function : program.functions) {
    // The loader set the statics.
    if (function != program.initializer) counter.count(*function);
  }
}

}  // namespace lockstep::lowering::model
