// The library of Cn.
#include <fmt/format.h>

#include "frontends/library/expansions.h"
#include "frontends/library/table.h"

namespace lockstep::frontends {
namespace library {
namespace {

using ir::Type;

Term pe_number() { return ir::geometry(ir::Geometry::kIndex); }
Term pe_count() { return ir::geometry(ir::Geometry::kCount); }

void add_enable_state(Table& table) {
  table.expand("$ short get_penum(void)", [](Invocation&) { return pe_number(); });
  table.expand("int get_num_pes(void)", [](Invocation&) { return pe_count(); });
  table.expand(
      "int any($ T)",
      [](Invocation& call) { return on_any_pe(call.builder, ir::is_true(call.arguments.at(0))); },
      Generic::kScalar);
  table.expand(
      "int all($ T)",
      [](Invocation& call) {
        return !on_any_pe(call.builder, !Term(ir::is_true(call.arguments.at(0))));
      },
      Generic::kScalar);
  table.expand("int any_enabled(void)",
               [](Invocation& call) { return on_any_pe(call.builder, ir::boolean(true)); });
  table.expand("int all_enabled(void)", [](Invocation& call) {
    return reduce(call.builder, ir::Reduction::kAdd, pe_count().like(1)).equals(pe_count());
  });
}

/// Each PE gets the value of the PE `step` places above it.
Expansion swazzle(int step, bool is_circular) {
  return [=](Invocation& call) -> ir::Expr {
    const Term fetched = ir::fetch(ir::Network::kRing, ir::broadcast(call.arguments.at(0)),
                                   {ir::constant(Type::kI32, step)});
    if (is_circular) return fetched;
    const Term end = step < 0 ? pe_count().like(0) : pe_count() - 1;
    return ir::select(pe_number().equals(end), fetched.like(0), fetched);
  };
}

void add_communication(Table& table) {
  table.expand("$ T swazzle_up($ T)", swazzle(-1, false), Generic::kScalar);
  table.expand("$ T swazzle_down($ T)", swazzle(1, false), Generic::kScalar);
  table.expand("$ T circular_swazzle_up($ T)", swazzle(-1, true), Generic::kScalar);
  table.expand("$ T circular_swazzle_down($ T)", swazzle(1, true), Generic::kScalar);
  table.expand("T cs_reduce_sum($ T)", reduction(ir::Reduction::kAdd), Generic::kArithmetic);
  table.expand("T cs_reduce_min($ T)", reduction(ir::Reduction::kMin), Generic::kArithmetic);
  table.expand("T cs_reduce_max($ T)", reduction(ir::Reduction::kMax), Generic::kArithmetic);
}

/// The arguments are a semaphore if any, the destination, the source, the length, and a stride if
/// any.
Expansion transfer(bool to_pe, bool is_strided, bool is_asynchronous) {
  return [=](Invocation& call) -> ir::Expr {
    const auto argument = [&](int i) { return call.arguments.at(is_asynchronous ? i + 1 : i); };
    ir::Transfer stmt{.to_pe = to_pe,
                      .pe_address = argument(to_pe ? 0 : 1),
                      .uniform_address = argument(to_pe ? 1 : 0),
                      .bytes = ir::convert(Type::kU32, argument(2))};
    if (is_strided) {
      stmt.uniform_address = ir::offset(stmt.uniform_address, pe_number() * argument(3), 1);
    }
    if (is_asynchronous) stmt.semaphore = call.arguments.at(0);
    call.builder.add(std::move(stmt));
    return nullptr;
  };
}

void add_transfers(Table& table) {
  for (const bool to_pe : {false, true}) {
    for (const bool is_strided : {false, true}) {
      const std::string name =
          fmt::format("memcpy{}{}", to_pe ? "m2p" : "p2m", is_strided ? "_strided" : "");
      const std::string_view mono_side = is_strided ? "void *" : "void *$";
      const std::string parameters =
          fmt::format("{}, const {}, unsigned long{}", to_pe ? "$ void *$" : mono_side,
                      to_pe ? mono_side : "$ void *$", is_strided ? ", int" : "");
      table.expand(fmt::format("void {}({})", name, parameters),
                   transfer(to_pe, is_strided, false));
      table.perform(fmt::format("void async_{}(int, {})", name, parameters),
                    transfer(to_pe, is_strided, true));
    }
  }
  table.perform("void sem_sig(int)", RuntimeFunction{Role::kSignal, "sem_sig", "u"});
  table.perform("void sem_wait(int)", RuntimeFunction{Role::kWait, "sem_wait", "u"});
  table.perform("void dcache_flush(void)", RuntimeFunction{Role::kFlush, "dcache_flush", ""});
}

void add_debugging(Table& table) {
  table.perform("unsigned get_cycles(void)",
                RuntimeFunction{Role::kClock, "get_cycles", "", Type::kU32, false});
  table.perform("void dprint_mono_memory_raw(const void *, int)",
                RuntimeFunction{Role::kDumpUniform, "dump_mono_memory", "uu"});
  table.expand("void dprint_poly_memory_raw(const $ void *$, int)",
               RuntimeFunction{Role::kDump, "dump_poly_memory", "pu"});
}

/// <vmathp.h>, which on the hardware was quicker than <mathp.h> and less careful.
void add_vector_math(Table& table) {
  add_parallel_math(table, {.plain = "cs_{}p", .of_floats = "cs_{}fp", .math_is_generic = true});
  const auto inverse_root = [](Invocation& call) {
    const ir::Expr& x = call.arguments.at(0);
    return ir::binary(ir::Binary::kDivide, ir::real_constant(x->type, 1), ir::math("sqrt", {x}));
  };
  table.expand("$ T cs_isqrtp($ T)", inverse_root, Generic::kFloating);
  table.expand("$ float cs_isqrtfp($ float)", inverse_root);
}

void add_random_streams(Table& table) {
  table.bodies("random.inc", R"(
    $ unsigned long long __cs_rand48_start($ unsigned);
    $ float cs_frand48($ unsigned long long *);  $ double cs_drand48($ unsigned long long *);
    $ float cs_fgaussian($ unsigned long long *);  $ double cs_dgaussian($ unsigned long long *);
  )");
}

}  // namespace
}  // namespace library

Library cn_library(int long_bits) {
  library::Table table("poly", long_bits);
  table.library.macros = {{"__STDCN__", "1"}, {"__parallel", "poly"}};
  table.library.header_folders = {"include/cn"};
  library::add_uniform_c(table);
  library::add_parallel_c(table, {.plain = "{}p", .of_floats = "{}fp", .math_is_generic = true});
  library::add_enable_state(table);
  library::add_communication(table);
  library::add_transfers(table);
  library::add_debugging(table);
  library::add_vector_math(table);
  library::add_random_streams(table);
  return std::move(table.library);
}

}  // namespace lockstep::frontends
