#include <gmock/gmock.h>

#include <bit>
#include <random>

#include "ir/make.h"
#include "ir/parse.h"
#include "ir/print.h"

namespace lockstep::ir {
namespace {

// Every word of the grammar, as the printer writes it.
constexpr std::string_view kEverything = R"ir(machine csx600 96x1 runs_idle_code
stage in_regions
file "a.cn" "int x;\n\"\xe9\\"
layout !1 size 4 scalar i32 name "int"
layout !3 size 8 scalar address target !2
layout !2 size 16 name "node" member "n" 0 !1 bits 2 5 member "next" 8 !3
layout !4 size 32 element !2
static bytes[32] nodes in memory listed volatile align 8 initial "\x00a" layout !4 at 1
static parallel i8 'odd name' in register temporary steady only_compared size 4 align 4
static i32 call.1 exported at 2:7
imported pure returns_twice returns_record returns_long function outside() record 1 !2

exported main initializer library strip function f(i32 u, parallel f32 p) at 3 stands_for @f.2 -> address r under mask m {
  local parallel u64 u.2
  local pe_address q
  u.2 := (u64(bitcast[u32](p)) << 3) under m at 4
  typed[(q + u x 4 of 9)] = select(not(m), negate(p), sqrt(f32 [(q + -8 x 1)]))
  [r] = (5:u8 max u8 typed[q])
  p = (apart remote torus(p, 1, within[-1, 2](u)) + 0.25)
  [r] = (0x7ff8000000000000:f64 < -1.e+30)
  send remote router($index) p = broadcast(0.5:f32)
  r = call (r)("text", &nodes, @outside, true) with_mask
  call.1 = runtime 'scan<int>'(u, ..., 1.5) as allocate_array
  reduce max p into r, u, 3
  'odd name' = enumerate
  transfer q -> r, 8 bytes, signal u, stride 16, lanes 8
  loop #1 {
    test #1 (u != 0)
    switch #2 u {
      case 1
      masked continue #1
      default
      leave #0
    }
  } step {
    scope #3 {
      optional guard ends #3 under m {
        label #4 again
        goto #4
      }
    }
  }
  version false likely {
    all needs_active_pes {
      trap "no"
    }
  } else {
    tile skew(1) bytes(8) restored(p) {
      region 4x16-bit or 2 down columns inline cold specialised one column from 0 to u columns from u to $columns swap(p, u.2) {
      }
    }
  }
}

function f.2() {
}
)ir";

constexpr PrintOptions kShortAndWhole{.debug_info = true, .short_names = true};

TEST(Text, EveryWordComesBack) {
  EXPECT_EQ(print(parse(kEverything), kShortAndWhole), kEverything);
}

TEST(Text, IdsAreKeptAndNewOnesComeAfterThem) {
  Program program = parse("function f(i32 b.70, i32 a.9) { scope #80 {} }");
  EXPECT_EQ(program.functions[0]->parameters[0]->id, 70);
  EXPECT_EQ(program.functions[0]->parameters[1]->id, 9);
  EXPECT_GT(program.new_id(), 80);
}

TEST(Text, ANumberTakesItsTypeFromItsPlace) {
  const Program program = parse("function f(u8 a, f32 x) { a = 255; x = x * 0.1; a = u8(1 + 2) }");
  const auto value = [&](int at) { return program.functions[0]->body[at].as<Assign>()->value; };
  EXPECT_TRUE(same(value(0), constant(Type::kU8, 255)));
  EXPECT_TRUE(same(value(1)->operands[1], real_constant(Type::kF32, 0.1)));
  EXPECT_EQ(value(2)->operands[0]->type, Type::kI32);
}

TEST(Text, ConstantsKeepEveryBit) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const std::uint64_t bits = random() << random() % 64;
    const auto type = static_cast<Type>(1 + trial % static_cast<int>(Type::kPeAddress));
    const Expr value = is_float(type) ? real_constant(type, std::bit_cast<double>(bits))
                                      : constant(type, static_cast<std::int64_t>(bits));
    const Program program = parse("function f(address p) { [p] = " + print(value) + " }");
    EXPECT_TRUE(same(program.functions[0]->body[0].as<Assign>()->value, value)) << print(value);
  }
}

TEST(Text, AMistakeIsNamedWithItsLine) {
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"function f() {\n x = 1 }", "'x' is not declared"},
           {"function f(i32 a, i64 b) {\n a = a + b }",
            "the operands of an operator have one type"},
           {"function f() {\n call @g() }", "'g' is not defined"},
           {"function f(i32 a) {\n a = a + 1 + 2 }", "expected the end of the statement, not '+'"},
           {"static i32 a\nstatic i8 a", "'a' is declared already"},
           {"function f() {\n trap \"open", "a quote is not closed"},
           {"function f() {\n", "expected '}'"},
           {"\nlayout !1 size 4 element !1", "a layout is defined before it is used"},
       }) {
    EXPECT_THAT([text = text] { parse(text); },
                testing::Throws<ParseError>(testing::AllOf(
                    testing::Property(&ParseError::what, testing::HasSubstr(message)),
                    testing::Property(&ParseError::line, 2))))
        << text;
  }
}

TEST(Text, DamagedTextIsReadOrRefused) {
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string text(kEverything);
    text.erase(random() % text.size(), 1 + random() % 12);
    try {
      const std::string printed = print(parse(text), kShortAndWhole);
      EXPECT_EQ(print(parse(printed), kShortAndWhole), printed);
    } catch (const ParseError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace lockstep::ir
