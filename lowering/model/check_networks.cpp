#include <algorithm>

#include "lowering/model/checks.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

Expr bits_of(const Expr& value) {
  const Type type = value->type;
  return convert(Type::kU64,
                 is_float(type) ? bitcast(integer_type(ir::size_of(type), false), value) : value);
}

class NetworkCheck : public Check {
 public:
  void before(Stmt& stmt, Probes& out) override {
    routes_.clear();
    for_each_node(stmt, [&](const Expr& node) {
      if (const auto* fetched = node->as<Fetch>()) {
        check_route(fetched->network, {node->operands.begin() + 1, node->operands.end()}, out);
      }
    });
    if (const auto* send = stmt.as<Send>()) {
      check_route(send->network, send->route, out);
      if (send->network == Network::kRouter && unbroadcast(send->value)->parallel) {
        const Expr& address = send->place.address;
        out.call("check_sends", {send->route[0], address ? convert(Type::kU32, address) : number(0),
                                 bits_of(send->value)});
      }
    } else if (const auto* assign = stmt.as<Assign>()) {
      const Expr& address = assign->place.address;
      if (address && address->type == Type::kAddress && unbroadcast(assign->value)->parallel) {
        out.call("check_stores", {address, bits_of(assign->value)});
      }
    } else if (const auto* transfer = stmt.as<Transfer>(); transfer && !transfer->to_pe) {
      out.call("check_block_stores",
               {transfer->pe_address, transfer->uniform_address, transfer->bytes});
    } else if (const auto* combine = stmt.as<Combine>()) {
      check_route(Network::kRouter, {combine->destination}, out);
    } else if (const auto* call = stmt.as<RuntimeCall>()) {
      check_service(role_of(stmt), call->arguments, out);
    }
  }

 private:
  void check_route(Network network, const std::vector<Expr>& route, Probes& out) {
    if (network == Network::kTorus || network == Network::kRing) return;
    for (const std::vector<Expr>& checked : routes_) {
      if (std::ranges::equal(checked, route, same)) return;
    }
    routes_.push_back(route);
    if (network == Network::kPipeline) return out.call("check_pipeline", route);
    if (const auto position = position_in(route[0])) {
      return out.call("check_position", {position->first, position->second});
    }
    out.call("check_pe_number", {network == Network::kRouter ? broadcast(route[0]) : route[0]});
  }

  void check_service(Role role, const std::vector<Expr>& given, Probes& out) {
    if (role == Role::kConnected || role == Role::kFetchBlock || role == Role::kSendBlock) {
      check_route(Network::kRouter, {given[0]}, out);
    }
    if (role == Role::kSendBlock) out.call("check_block_sends", given);
  }

  std::vector<std::vector<Expr>> routes_;  ///< Those of this statement that have their check.
};

}  // namespace

std::unique_ptr<Check> check_networks() { return std::make_unique<NetworkCheck>(); }

}  // namespace lockstep::lowering::model
