#include <fmt/format.h>

#include <set>
#include <span>

#include "lowering/model/checks.h"
#include "lowering/model/shadows.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

constexpr std::string_view kAddressUse = "decides an address";

/// Whether a function of C is known to leave the program's memory as it is.
bool only_reads(const std::string& name) {
  static const std::set<std::string> kNames{"printf", "fprintf", "puts",   "fputs",  "putchar",
                                            "putc",   "fputc",   "fwrite", "fflush", "rand",
                                            "random", "malloc",  "clock"};
  return kNames.contains(name);
}

/// Whether every byte of the object at an address matters: it has no padding, and is no text.
bool is_dense(const Expr& address) {
  const Variable* root = parts_of(address).root;
  const Layout* layout = root != nullptr ? root->layout.get() : nullptr;
  while (layout != nullptr && layout->element) layout = layout->element.get();
  return layout != nullptr && layout->scalar != Type::kVoid && layout->size > 1;
}

VariableMap<int> mentions_in(const Block& block) {
  VariableMap<int> mentions;
  for_each_stmt(block, [&](const Stmt& stmt) {
    for_each_variable(stmt, [&](Variable* variable) { ++mentions[variable]; });
  });
  return mentions;
}

class UnsetCheck : public Check {
 public:
  explicit UnsetCheck(Program& program)
      : program_(program), taints_(program), shadows_(program, taints_) {
    for (Function* function : program.functions) {
      declared_parameters_[function] = function->parameters;
    }
  }

  void on_entry(Function& function, Probes& out) override {
    if (&function == program_.initializer) {
      out.assign(shadows_.distance(), out.ask("shadow_distance", {}, Type::kU32, false));
    }
    exit_status_ = &function == program_.main ? function.result : nullptr;
    if (taints_.has_unknown_callers(&function)) out.call("forget_uniform_shadows");
    const VariableSet locals = locals_of(function);
    Block unsetting = out.collect([&] {
      for (Variable* local : locals) {
        if (!local->is_temporary) unset(local, out);
      }
    });
    if (!unsetting.empty()) out.add(All{std::move(unsetting)});
    unset(function.result, out);
    for (Variable* local : locals) {
      if (local->home != Home::kMemory) continue;
      out.call(local->parallel ? "unset_local" : "unset_uniform_local",
               {address_of(local), constant(Type::kI64, local->size)});
    }
    receive_shadows(function, out);
    unset_in_each_turn(function, out);
  }

  void before(Stmt& stmt, Probes& out) override {
    for (const Access& access : accesses_of(stmt)) require(access.address, kAddressUse, out);
    for_each_node(stmt, [&](const Expr& node) {
      if (node->as<Fetch>() != nullptr) require_route(std::span(node->operands).subspan(1), out);
    });
    std::visit(
        Overloaded{[&](const Assign& s) { copy(s, out); }, [&](const Send& s) { copy(s, out); },
                   [&](const If& s) { require(s.condition, "decides a branch", out); },
                   [&](const Test& s) { require(s.condition, "decides a loop's end", out); },
                   [&](const Switch& s) { require(s.value, "decides a switch", out); },
                   [&](const Reduce& s) { require(s.value, "goes into a reduction", out); },
                   [&](const Transfer& s) { copy(s, out); }, [&](Call& s) { pass(stmt, s, out); },
                   [&](const RuntimeCall& s) { serve(s, out); }, [](const auto&) {}},
        stmt.kind);
    if (stmt.is<Scan, Combine>())
      for_each_expr(std::as_const(stmt),
                    [&](const Expr& operand) { require(operand, kInCollective, out); });
  }

  void after(const Stmt& stmt, Probes& out) override {
    const Role role = role_of(stmt);
    if (const auto* call = stmt.as<Call>()) {
      if (const Function* callee = taints_.followed_callee(stmt)) {
        if (Variable* shadow = shadows_.of(call->result)) {
          out.assign(shadow, read(shadows_.of(callee->result)));
        }
      } else if (!calls_pure_function(stmt) && !only_reads(imported_name(stmt))) {
        out.call("forget_uniform_shadows");
      }
    } else if (role == Role::kPrintToMemory || role == Role::kRead) {
      const Expr length = read(stmt.as<RuntimeCall>()->result);
      const Expr ending = number(role == Role::kPrintToMemory ? 1 : 0);
      out.call("set_block", {written_, binary(Binary::kAdd, length, ending)});
    } else if (role == Role::kAllocateUniform) {
      const RuntimeCall& block = *stmt.as<RuntimeCall>();
      out.call("unset_uniform_local", {read(block.result), block.arguments[1]});
    } else if (role == Role::kCopy || role == Role::kBlockOut) {
      out.call("forget_uniform_shadows");
    }
  }

 private:
  void unset(Variable* variable, Probes& out) {
    if (Variable* shadow = shadows_.of(variable)) out.assign(shadow, constant(shadow->type, -1));
  }

  /// The IR has no declarations, but a local that follows a loop's start and that only its body
  /// names is declared there.
  void unset_in_each_turn(Function& function, Probes& out) {
    const VariableMap<int> in_function = mentions_in(function.body);
    for_each_stmt(function.body, [&](Stmt& stmt) {
      auto* loop = stmt.as<Loop>();
      if (loop == nullptr || stmt.location.line == 0) return;
      const Location entry = std::exchange(out.location, stmt.location);
      Block unsetting = out.collect([&] {
        for (const auto& [local, mentions] : mentions_in(loop->body)) {
          const bool follows = local->location.file == stmt.location.file &&
                               local->location.line > stmt.location.line;
          if (follows && !local->is_temporary && !local->is_static &&
              mentions == in_function.at(local))
            unset(local, out);
        }
      });
      if (!unsetting.empty())
        prepend(loop->body, out.collect([&] { out.add(All{std::move(unsetting)}); }));
      out.location = entry;
    });
  }

  void receive_shadows(Function& function, Probes& out) {
    for (Variable* parameter : declared_parameters_[&function]) {
      Variable* shadow = shadows_.of(parameter);
      if (shadow == nullptr) continue;
      if (taints_.has_unknown_callers(&function)) {
        out.assign(shadow, constant(shadow->type, 0));
      } else {
        function.parameters.push_back(companion_of(program_, *shadow, "_given", shadow->type));
        out.assign(shadow, read(function.parameters.back()));
      }
    }
  }

  Expr shadow_or_zero(const Expr& value, Probes& out) {
    const Expr shadow = shadows_.of(value, out);
    return shadow ? shadow : constant(shadow_type(value->type), 0);
  }

  void require(const Expr& value, std::string_view use, Probes& out) {
    const Expr is_unset = any_bit(shadows_.of(value, out));
    if (!is_unset) return;
    const Taint taint = *taints_.about(value, out.location);
    const Location at = taint.fetched;
    const std::string fetched =
        at.line == 0 ? "" : fmt::format("{}:{}", program_.files[at.file].name, at.line);
    const auto check = [&](const Expr& flags) {
      out.call("check_set",
               {flags, string(std::string(use)), string(taint.source), string(fetched)});
    };
    is_unset->parallel ? check(is_unset) : out.when(is_unset, [&] { check(boolean(true)); });
  }

  void require_route(std::span<const Expr> route, Probes& out) {
    for (const Expr& argument : route) require(argument, "decides which PE is meant", out);
  }

  void copy(const Assign& assign, Probes& out) {
    const Expr& address = assign.place.address;
    if (!address && assign.place.variable == exit_status_) {
      require(assign.value, "is the program's exit status", out);
    }
    if (address && address->type == Type::kAddress) {
      out.call("store_shadow", {address, number(ir::size_of(assign.value->type)),
                                convert(Type::kU64, shadow_or_zero(assign.value, out))});
    } else if (const auto place = shadow_of(assign.place)) {
      const Expr shadow = shadow_or_zero(assign.value, out);
      if (address || variable_of(shadow) != place->variable) out.add(Assign{*place, shadow});
    }
  }

  void copy(const Send& send, Probes& out) {
    require_route(send.route, out);
    if (const auto place = shadow_of(send.place)) {
      out.add(Send{send.network, send.route, *place, shadow_or_zero(send.value, out), true});
    }
  }

  void copy(const Transfer& transfer, Probes& out) {
    require(transfer.pe_address, kAddressUse, out);
    require(transfer.uniform_address, kAddressUse, out);
    require(transfer.bytes, "is the length of a transfer", out);
    if (transfer.semaphore) require(transfer.semaphore, "names a semaphore", out);
    out.call("transfer_shadows", {boolean(transfer.to_pe), transfer.pe_address,
                                  transfer.uniform_address, transfer.bytes});
  }

  std::optional<Place> shadow_of(const Place& place) {
    if (place.address) return Place{nullptr, shadows_.address_of(place.address)};
    Variable* shadow = shadows_.of(place.variable);
    return shadow != nullptr ? std::optional(Place{shadow}) : std::nullopt;
  }

  void pass(const Stmt& stmt, Call& call, Probes& out) {
    require(call.callee, "decides which function is called", out);
    if (Function* callee = taints_.followed_callee(stmt)) {
      const std::vector<Variable*>& parameters = declared_parameters_[callee];
      for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (!taints_.has(parameters[i])) continue;
        Expr shadow = shadow_or_zero(call.arguments[i], out);
        if (parameters[i]->parallel) shadow = broadcast(shadow);
        // The other checks must not take the loads of a shadow for the program's.
        call.arguments.push_back(variable_of(shadow) != nullptr ? shadow : out.keep(shadow));
      }
    } else if (calls_pure_function(stmt)) {
      Variable* shadow = shadows_.of(call.result);
      if (shadow == nullptr) return;
      Expr is_unset = boolean(false);
      for (const Expr& argument : call.arguments) {
        is_unset = either(is_unset, any_bit(shadows_.of(argument, out)));
      }
      out.assign(shadow, all_bits(shadow->type, is_unset));
    } else if (const std::string name = imported_name(stmt); !name.empty()) {
      const std::string use = name.ends_with("printf") ? "is printed" : "is passed to " + name;
      for (const Expr& argument : call.arguments) require(argument, use, out);
    }
  }

  static constexpr const char* kInCollective = "goes into a scan, a sort or a combining send";

  static const char* use_in(const RuntimeCall& call) {
    const Role role = call.role;
    if (role == Role::kBroadcast || role == Role::kReach) return "is a distance";
    if (role == Role::kPrint || role == Role::kPrintToMemory) return "is printed";
    if (role == Role::kAllocateArray || role == Role::kAllocateUniform)
      return "is the length of an array";
    return call.is_pure() ? kInCollective : "is passed to the library";
  }

  void serve(const RuntimeCall& call, Probes& out) {
    const Role role = call.role;
    const std::vector<Expr>& given = call.arguments;
    const bool copies = role == Role::kBroadcast;
    for (const Expr& argument : std::span(given).subspan(copies ? 1 : 0))
      require(argument, use_in(call), out);
    RuntimeCall twin = call;
    if (copies && (twin.result = shadows_.of(call.result)) != nullptr) {
      twin.arguments[0] = broadcast(shadow_or_zero(given[0], out));
      out.add(std::move(twin));
    } else if (role == Role::kFetchBlock || role == Role::kSendBlock) {
      for (const int end : {1, 2}) twin.arguments[end] = shadows_.address_of(given[end]);
      out.add(std::move(twin));
    } else if (role == Role::kWrite || role == Role::kDump) {
      const Expr& block = given[given.size() - 2];
      out.call("check_output", {block, given.back(), boolean(is_dense(block))});
    } else if (role == Role::kParseNumber) {
      out.call("check_parsed_text", {given[0], given[1]});
    } else if (role == Role::kRead || role == Role::kPrintToMemory) {
      written_ = out.keep(given[role == Role::kRead ? 1 : 0]);
    }
    if (call.first_variadic) check_texts(call, out);
  }

  static void check_texts(const RuntimeCall& call, Probes& out) {
    const auto format = call.arguments.begin() + std::ptrdiff_t(*call.first_variadic) - 1;
    const auto is_text = [](const Expr& argument) { return argument->type == Type::kPeAddress; };
    if (std::none_of(format, call.arguments.end(), is_text)) return;
    out.add(RuntimeCall{.symbol = "model::check_printed_texts",
                        .arguments = {format, call.arguments.end()},
                        .role = Role::kProbe,
                        .first_variadic = 1});
  }

  Program& program_;
  Taints taints_;
  Shadows shadows_;
  std::map<const Function*, std::vector<Variable*>> declared_parameters_;
  const Variable* exit_status_ = nullptr;
  Expr written_;  ///< The block that the library function at hand writes.
};

}  // namespace

std::unique_ptr<Check> check_unset(Program& program) {
  return std::make_unique<UnsetCheck>(program);
}

}  // namespace lockstep::lowering::model
