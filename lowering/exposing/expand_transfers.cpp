#include "ir/builder.h"
#include "lowering/analysis/facts.h"
#include "lowering/passes.h"

namespace lockstep::lowering {

using namespace ir;

namespace {

constexpr std::int64_t kMostElements = 8;

// The scalar that the variable is, or is an array of; else words.
Type element_type(const Variable& variable) {
  const Layout* layout = variable.layout.get();
  while (layout != nullptr && layout->element) layout = layout->element.get();
  const Type type = layout != nullptr ? layout->scalar : variable.type;
  return type == Type::kVoid || type == Type::kPeAddress ? Type::kU32 : type;
}

bool expand(const Transfer& transfer, Builder& builder) {
  const auto bytes = integer_value(transfer.bytes);
  const AddressParts parts = parts_of(transfer.pe_address);
  if (!bytes || parts.root == nullptr) return false;
  const Type type = element_type(*parts.root);
  const std::int64_t size = ir::size_of(type);
  // Stores of several elements would interleave where the blocks of two PEs overlap.
  const std::int64_t most = transfer.to_pe ? kMostElements : 1;
  if (*bytes % size != 0 || *bytes / size > most || parts.constant % size != 0 ||
      parts.step % size != 0) {
    return false;
  }
  const bool loads_own_address =
      any_node(transfer.pe_address, [](const Expr& node) { return node->as<Load>() != nullptr; });
  if (loads_own_address) return false;
  Expr uniform_address = broadcast(transfer.uniform_address);
  if (*bytes > size) uniform_address = builder.save(uniform_address, "source");
  for (std::int64_t at = 0; at < *bytes; at += size) {
    const Expr in_pe = offset(transfer.pe_address, at);
    const Expr in_uniform = offset(uniform_address, at);
    builder.store(transfer.to_pe ? in_pe : in_uniform,
                  load(type, transfer.to_pe ? in_uniform : in_pe));
  }
  if (transfer.semaphore)
    builder.add(RuntimeCall{"sem_sig", {transfer.semaphore}, nullptr, Role::kSignal});
  return true;
}

}  // namespace

void expand_transfers(Program& program) {
  for (Function* function : program.functions) {
    expand_stmts(function->body, [&](Stmt&& stmt, Block& out) {
      Builder builder(program, out);
      builder.location = stmt.location;
      const auto* transfer = stmt.as<Transfer>();
      if (transfer == nullptr || !expand(*transfer, builder)) out.push_back(std::move(stmt));
    });
  }
}

}  // namespace lockstep::lowering
