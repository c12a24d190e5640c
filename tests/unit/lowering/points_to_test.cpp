#include "lowering/analysis/points_to.h"

#include <gtest/gtest.h>

#include "tests/unit/lowering/sample.h"

namespace lockstep::lowering {
namespace {

/// What `p` may point into after these statements. An escaped object has a `!` after its name.
std::string targets(const std::string& body) {
  const Sample sample(R"(static parallel bytes[16] a, b
    static bytes[16] table
    imported function outside()
    function same(pe_address given) -> pe_address result { result = given }
    function f(bool c, i32 i, i64 bits) {
      local pe_address p, q
      local address callee
      )" + body + "}");
  const PointsTo points_to(sample.program);
  std::multiset<std::string> found;
  for (const auto& [number, offsets] : points_to.of(ir::read(sample.variable("p")))) {
    const PointsTo::Object& object = points_to.object(number);
    const std::string name = object.variable != nullptr ? object.variable->name : "block";
    found.insert(number == PointsTo::kEscaped ? "escaped" : name + (object.is_escaped ? "!" : ""));
  }
  std::string text;
  for (const std::string& name : found) text += (text.empty() ? "" : " ") + name;
  return text;
}

TEST(PointsTo, AddressesFlowOneWayThroughCopiesAndChoices) {
  EXPECT_EQ(targets("p = &a; q = p; q = &b"), "a");
  EXPECT_EQ(targets("q = &b; p = select(c, &a, q)"), "a b");
  EXPECT_EQ(targets("p = 0"), "");
}

TEST(PointsTo, TheyFlowThroughMemoryAndCalls) {
  EXPECT_EQ(targets("[&table + i x 8] = &a; p = pe_address [&table]"), "a");
  EXPECT_EQ(targets("p = call @same(&b)"), "b");
  EXPECT_EQ(targets("callee = @same; p = call (callee)(&a)"), "a");
}

TEST(PointsTo, EachAllocationIsAnObject) {
  const std::string allocation = " = runtime p_malloc(8) as allocate; ";
  EXPECT_EQ(targets("p" + allocation + "q" + allocation), "block");
  EXPECT_EQ(targets("p" + allocation + "q" + allocation + "p = q"), "block block");
}

TEST(PointsTo, AnAddressEscapesThroughIntegersPunsAndPlainC) {
  EXPECT_EQ(targets("p = &a; bits = i64(p)"), "a!");
  EXPECT_EQ(targets("p = pe_address(bits)"), "escaped");
  EXPECT_EQ(targets("p = &a; call @outside(p)"), "a!");
  EXPECT_EQ(targets("[&table] = &a; call @outside(&table); p = pe_address [&table]"), "a! escaped");
  EXPECT_EQ(targets("[&table] = &a; bits = i64 [&table]; p = &a"), "a!");
}

TEST(PointsTo, NeitherATestOfAlignmentNorANeighbouringNumberIsAnEscape) {
  EXPECT_EQ(targets("p = &a; bits = i64(p) & 3"), "a");
  EXPECT_EQ(targets("[&table] = &a; bits = i64 [&table + 8 x 1]; p = &a"), "a");
}

TEST(PointsTo, OffsetsKeepTheirStepAndTheBoundsOfDeclaredArrays) {
  const Sample sample(R"(static parallel bytes[100] a
    function f(i32 i, pe_address p, pe_address stepped) {
      p = (&a + 2 x 1) + i x 8 of 4
      stepped = &a
      stepped = stepped + 1 x 4
    })");
  const PointsTo points_to(sample.program);
  const auto offsets = [&](const char* name) {
    return points_to.of(ir::read(sample.variable(name))).begin()->second;
  };
  EXPECT_EQ(offsets("p"), (Offsets{2, 8, 2, 26}));
  EXPECT_EQ(offsets("stepped"), (Offsets{0, 4, 0, Offsets::kFar}));
}

TEST(Piece, MeetsAnotherExactlyWhenSomeBytesDo) {
  const std::array types{ir::Type::kU8, ir::Type::kI16, ir::Type::kF64};
  for (int trial = 0; trial < 9 * 4 * 4 * 17; ++trial) {
    const Piece a{{0, trial / 9 % 4 * 6, -Offsets::kFar, Offsets::kFar}, types.at(trial % 3)};
    const Piece b{{trial / 144 - 8, trial / 36 % 4 * 4, -Offsets::kFar, Offsets::kFar},
                  types.at(trial / 3 % 3)};
    bool share = false;
    for (int pair = 0; pair < 21 * 21; ++pair) {
      const std::int64_t ahead =
          b.offsets.first + (pair % 21 - 10) * b.offsets.step - (pair / 21 - 10) * a.offsets.step;
      share = share || (ahead < size_of(a.type) && -ahead < size_of(b.type));
    }
    EXPECT_EQ(a.meets(b), share) << trial;
  }
}

}  // namespace
}  // namespace lockstep::lowering
