#include "emit/calls.h"

#include <fmt/format.h>

#include "emit/literals.h"
#include "emit/records.h"
#include "ir/make.h"

namespace lockstep::emit {

using namespace ir;

namespace {

std::string active_set(const ScalarExpressions& scalar, const Variable* mask) {
  return mask != nullptr ? scalar.names().of(mask) : "machine.everyone";
}

Code context(const ScalarExpressions& scalar, const Variable* mask) {
  return fmt::format("{{machine, {}, {}}}", active_set(scalar, mask), scalar.where());
}

// A parallel value travels as its plane.
Code argument(const ScalarExpressions& scalar, const Expr& value) {
  return value->parallel ? Code(scalar.names().of(variable_of(value))) : scalar.print(value);
}

std::string tagged(const ScalarExpressions& scalar, const Expr& value) {
  const Type type = value->type;
  const char* kind = type == Type::kAddress     ? "kAddress"
                     : type == Type::kPeAddress ? "kPeAddress"
                     : is_float(type)           ? "kDouble"
                     : size_of(type) == 8       ? "kInt64"
                                                : "kInt32";
  return call("ls::argument",
              {fmt::format("ls::Argument::Kind::{}", kind), argument(scalar, value)})
      .text;
}

void finish(Writer& out, const ScalarExpressions& scalar, const Variable* result,
            const Code& call) {
  const bool is_returned = result != nullptr && !result->parallel;
  out.line((is_returned ? scalar.names().of(result) + " = " : "") + call.text + ";");
}

}  // namespace

void write_call(Writer& out, const ScalarExpressions& scalar, const Call& stmt,
                const Variable* mask) {
  if (stmt.hands_over_mask) out.line(fmt::format("machine.active = {};", active_set(scalar, mask)));
  const auto* named = stmt.callee->as<FunctionAddress>();
  const Function* callee = named != nullptr ? named->function : nullptr;
  const bool is_typed =
      callee != nullptr && (callee->linkage != Linkage::kImported || callee->returns_twice);

  std::vector<Code> arguments;
  if (!is_typed)
    arguments.push_back(callee != nullptr ? Code(scalar.names().of(callee))
                                          : scalar.print(stmt.callee));
  const bool has_plane_result = stmt.result != nullptr && stmt.result->parallel;
  if (has_plane_result) arguments.emplace_back(scalar.names().of(stmt.result));
  for (const Expr& each : stmt.arguments) arguments.push_back(argument(scalar, each));

  if (callee != nullptr && !is_typed) {
    const PlainView& view = callee->plain_view;
    const auto record = [&](std::size_t i) { return passed_record(scalar.names().of(callee), i); };
    if (is_call_through_pointer(*callee)) {
      arguments.front() = arguments.back();
      arguments.pop_back();
    }
    for (const auto& [i, layout] : view.records) {
      arguments[i + 1] = call("ls::load", record(i), {arguments[i + 1]});
    }
    if (view.returns_record) {
      arguments.erase(arguments.begin() + 1);
      const Code returned = call("ls::call", record(0), arguments);
      return finish(out, scalar, nullptr,
                    call("ls::store", record(0), {scalar.print(stmt.arguments[0]), returned}));
    }
  }

  const Type result = stmt.result != nullptr && !has_plane_result ? stmt.result->type : Type::kVoid;
  finish(out, scalar, stmt.result,
         is_typed ? call(scalar.names().of(callee), arguments)
                  : call("ls::call", type_name(result), arguments));
  if (callee != nullptr && callee->returns_twice) out.line("frame.resume();");
}

void write_call(Writer& out, const ScalarExpressions& scalar, const RuntimeCall& stmt,
                const Variable* mask) {
  std::vector<Code> arguments{context(scalar, mask)};
  if (stmt.result != nullptr && stmt.result->parallel)
    arguments.emplace_back(scalar.names().of(stmt.result));
  const std::size_t fixed = stmt.first_variadic.value_or(stmt.arguments.size());
  std::string list;
  for (std::size_t i = 0; i < stmt.arguments.size(); ++i) {
    if (i < fixed) {
      arguments.push_back(argument(scalar, stmt.arguments[i]));
    } else {
      list += (list.empty() ? "" : ", ") + tagged(scalar, stmt.arguments[i]);
    }
  }
  if (stmt.first_variadic) arguments.emplace_back("{" + list + "}");
  finish(out, scalar, stmt.result, call("ls::" + stmt.symbol, arguments));
}

void write_call(Writer& out, const ScalarExpressions& scalar, const Transfer& stmt,
                const Variable* mask) {
  std::vector<Code> arguments{context(scalar, mask),
                              {stmt.to_pe ? "true" : "false"},
                              argument(scalar, stmt.pe_address),
                              argument(scalar, stmt.uniform_address)};
  if (stmt.stride) arguments.push_back(scalar.print(stmt.stride));
  arguments.insert(arguments.end(), {scalar.print(stmt.bytes), std::to_string(stmt.lane_size)});
  finish(out, scalar, nullptr,
         call(stmt.stride ? "ls::transfer_strided" : "ls::transfer", arguments));
  if (stmt.semaphore)
    finish(out, scalar, nullptr,
           call("ls::sem_sig", {context(scalar, mask), scalar.print(stmt.semaphore)}));
}

}  // namespace lockstep::emit
