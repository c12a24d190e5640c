#include "lowering/model/checks.h"

namespace lockstep::lowering::model {

using namespace ir;

namespace {

bool is_asynchronous(const Stmt& stmt) {
  return stmt.is<Transfer>() && stmt.as<Transfer>()->semaphore;
}

class TransferCheck : public Check {
 public:
  explicit TransferCheck(const Program& program) : program_(program) {
    for (const Function* function : program.functions) {
      has_buffers_ = has_buffers_ || any_stmt(function->body, is_asynchronous);
    }
  }

  void on_entry(Function& function, Probes& /*out*/) override {
    is_loading_ = &function == program_.initializer;
  }

  void before(Stmt& stmt, Probes& out) override {
    const Role role = role_of(stmt);
    if (role == Role::kSignal || role == Role::kWait) {
      out.call(role == Role::kSignal ? "signal" : "wait", stmt.as<RuntimeCall>()->arguments);
    }
    if (!has_buffers_ || is_loading_) return;
    for (const Access& access : accesses_of(stmt)) {
      out.when(access.condition,
               [&] { touch(access.address, number(access.bytes), access.is_store, out); });
    }
    for (const PeBlock& block : blocks_of(stmt)) {
      touch(block.address, block.bytes, block.is_store, out);
    }
    if (const auto* transfer = stmt.as<Transfer>()) {
      out.call(transfer->semaphore ? "start_transfer" : "run_transfer", arguments_of(*transfer));
    }
    if (role == Role::kFlush) out.call("flush");
    if (role == Role::kDumpUniform) {
      const std::vector<Expr>& given = stmt.as<RuntimeCall>()->arguments;
      touch(given[0], given[1], false, out);
    }
    if (const auto* call = stmt.as<Call>()) touch_in_c(imported_name(stmt), call->arguments, out);
  }

 private:
  static std::vector<Expr> arguments_of(const Transfer& transfer) {
    std::vector<Expr> arguments{boolean(transfer.to_pe), transfer.pe_address,
                                transfer.uniform_address, transfer.bytes};
    if (transfer.semaphore) arguments.push_back(transfer.semaphore);
    return arguments;
  }

  static void touch(const Expr& address, const Expr& bytes, bool is_store, Probes& out) {
    out.call(address->type == Type::kPeAddress ? "touch_poly" : "touch_mono",
             {unbroadcast(address), unbroadcast(bytes), boolean(is_store)});
  }

  /// The functions of C with which programs fill and empty buffers.
  static void touch_in_c(const std::string& name, const std::vector<Expr>& given, Probes& out) {
    const auto size = [&](std::size_t index) { return convert(Type::kI32, given[index]); };
    const auto is = [&](std::string_view wanted, std::size_t arguments) {
      return name == wanted && given.size() == arguments && given[0]->type == Type::kAddress;
    };
    const bool copies = is("memcpy", 3) || is("memmove", 3);
    if (copies) touch(given[1], size(2), false, out);
    if (copies || is("memset", 3)) touch(given[0], size(2), true, out);
    if (is("fread", 4) || is("fwrite", 4)) {
      touch(given[0], binary(Binary::kMultiply, size(1), size(2)), name == "fread", out);
    }
  }

  const Program& program_;
  bool has_buffers_ = false;
  bool is_loading_ = false;
};

}  // namespace

std::unique_ptr<Check> check_transfers(const Program& program) {
  return std::make_unique<TransferCheck>(program);
}

}  // namespace lockstep::lowering::model
