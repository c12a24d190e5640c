#include "runtime/library/host_blocks.h"
#include "tests/unit/library/array.h"

namespace lockstep::runtime {
namespace {

constexpr int kRoom = 160;

using Bytes = std::vector<unsigned char>;

Bytes pe_memory_of(TestArray& array) {
  Bytes bytes;
  for (int pe = 0; pe < array.count(); ++pe) {
    for (int i = 0; i < kRoom; ++i) bytes.push_back(*array.machine.byte(kFirstStatic + i, pe));
  }
  return bytes;
}

void fill_pe_memory(TestArray& array) {
  for (int i = 0; i < kRoom * array.count(); ++i) {
    *array.machine.byte(kFirstStatic + i % kRoom, i / kRoom) = array.random();
  }
}

Bytes random_bytes(TestArray& array, int count) {
  Bytes bytes(count);
  for (unsigned char& byte : bytes) byte = array.random();
  return bytes;
}

/// Half of the lengths are those of scalars, which have ways of their own.
int some_length(TestArray& array) {
  return array.below(2) == 0 ? 1 << array.below(4) : array.below(kRoom - 16);
}

int some_start(TestArray& array) { return array.below(2) == 0 ? 4 : array.below(8); }

void check_transfer(TestArray& array, bool to_pe) {
  const Frame frame(array.machine, nullptr);
  const std::vector<int> pes =
      array.activate(array.below(2) == 0 ? 100 : kPercents[array.below(4)]);
  const int bytes = some_length(array);
  const int stride = array.below(2) == 0 ? bytes : array.below(kRoom);
  const int skew = array.below(4) == 0 ? 1 + array.below(8) : 1;
  const int order = array.below(4) == 0 ? array.below(4) : 0;
  const int start = some_start(array);
  Bytes mono = random_bytes(array, (array.count() + 4) * kRoom);
  fill_pe_memory(array);
  const auto own_start = [&](int pe) { return start + pe % skew; };
  const auto own_row = [&](int pe) { return 1 + (pe ^ order) * stride; };

  Bytes expected_mono = mono;
  Bytes expected_poly = pe_memory_of(array);
  for (const int pe : pes) {
    unsigned char* in_pe = &expected_poly[pe * kRoom + own_start(pe)];
    unsigned char* in_mono = &expected_mono[own_row(pe)];
    std::copy_n(to_pe ? in_mono : in_pe, bytes, to_pe ? in_pe : in_mono);
  }
  transfer(array.context(), to_pe,
           array.plane<std::uint32_t>([&](int pe) { return kFirstStatic + own_start(pe); }),
           array.plane<Address>(
               [&](int pe) { return array.active[pe] != 0 ? address(&mono[own_row(pe)]) : 0; }),
           bytes);
  ASSERT_EQ(mono, expected_mono);
  ASSERT_EQ(pe_memory_of(array), expected_poly);
}

TEST(Transfer, MatchesACopyForEachPeInOrder) {
  TestArray array(37, 1, Model::kCsx700);
  on_each_target([&] {
    for (int round = 0; round < 300; ++round) check_transfer(array, round % 2 == 0);
  });
}

/// Blocks that are packed by T come back as they went, and each element has its own plane between.
template <class T>
void check_lanes(TestArray& array) {
  const Frame frame(array.machine, nullptr);
  array.activate(100);
  const int length = 1 + array.below(12);
  const int step = length + array.below(2);
  const PeAddress block = kFirstStatic + array.below(3) * sizeof(T);
  std::vector<T> host(array.count() * step);
  for (T& element : host) element = static_cast<T>(array.random());
  transfer_strided(array.context(), true, block, address(host.data()), step * sizeof(T),
                   length * sizeof(T), sizeof(T));
  std::vector<T> back = host;
  for (int pe = 0; pe < array.count(); ++pe) {
    for (int i = 0; i < length; ++i) {
      ASSERT_EQ(plane_at<T>(array.machine, block + i * sizeof(T))[pe], host[pe * step + i]);
      back[pe * step + i] = 0;
    }
  }
  transfer(
      array.context(), false, array.plane<std::uint32_t>([&](int) { return block; }),
      array.plane<Address>([&](int pe) { return address(back.data()) + sizeof(T) * pe * step; }),
      length * sizeof(T), sizeof(T));
  ASSERT_EQ(back, host);
}

TEST(Transfer, MovesLanesOfEachSize) {
  TestArray array(37, 1, Model::kCsx700);
  on_each_target([&] {
    for (int round = 0; round < 30; ++round) {
      check_lanes<std::uint8_t>(array);
      check_lanes<std::uint16_t>(array);
      check_lanes<std::uint32_t>(array);
      check_lanes<std::uint64_t>(array);
    }
  });
}

void check_packed(TestArray& array, bool to_pe) {
  const int first = array.below(8);
  const int pes = array.below(array.count() - first + 1);
  const int bytes = some_length(array);
  const int start = some_start(array);
  Bytes host = random_bytes(array, pes * bytes);
  fill_pe_memory(array);

  Bytes expected_host = host;
  Bytes expected_pes = pe_memory_of(array);
  for (int i = 0; i < pes * bytes; ++i) {
    unsigned char& in_pe = expected_pes[(first + i / bytes) * kRoom + start + i % bytes];
    (to_pe ? in_pe : expected_host[i]) = to_pe ? host[i] : in_pe;
  }
  copy_packed(
      array.machine, to_pe,
      {first, pes, kFirstStatic + start, address(host.data()), static_cast<std::uint32_t>(bytes)});
  ASSERT_EQ(host, expected_host);
  ASSERT_EQ(pe_memory_of(array), expected_pes);
}

TEST(PackedBlocks, MatchACopyOfEachByte) {
  TestArray array(8, 8);
  on_each_target([&] {
    for (int round = 0; round < 100; ++round) check_packed(array, round % 2 == 0);
  });
}

void check_pe_blocks(TestArray& array, bool sends) {
  const Frame frame(array.machine, nullptr);
  const std::vector<int> pes = array.activate(kPercents[array.below(3)]);
  const int bytes = 1 + array.below(kRoom / 2 - 20);
  const int route = array.below(3);
  const int step = array.below(array.count());
  const int* other = array.plane<int>([&](int pe) {
    return route == 0 ? pe + step : route == 1 ? pe / 4 * 3 : array.below(1000);
  });
  const auto addresses = [&](int start) {
    const int unit = array.below(2) == 0 ? 4 : 1;
    const int kinds = 1 + array.below(4);
    const int width = 1 + array.below(20);
    return array.plane<std::uint32_t>(
        [&](int pe) { return kFirstStatic + start + pe / width % kinds * unit; });
  };
  const auto* from = addresses(some_start(array));
  const auto* to = addresses(some_start(array) + array.below(2) * kRoom / 2);
  fill_pe_memory(array);

  const Bytes before = pe_memory_of(array);
  Bytes expected = before;
  for (const int pe : pes) {
    const int far = other[pe] % array.count();
    std::copy_n(&before[(sends ? pe : far) * kRoom + from[pe] - kFirstStatic], bytes,
                &expected[(sends ? far : pe) * kRoom + to[pe] - kFirstStatic]);
  }
  (sends ? send_block : fetch_block)(array.context(), other, from, to, bytes);
  ASSERT_EQ(pe_memory_of(array), expected);
}

TEST(PeBlocks, AreAllReadBeforeAnyIsWrittenAndTheHighestSenderWins) {
  TestArray array(8, 4);
  on_each_target([&] {
    for (int round = 0; round < 300; ++round) check_pe_blocks(array, round % 2 == 0);
  });
}

TEST(TransferDeathTest, RefusesANegativeLength) {
  TestArray array(4, 1, Model::kCsx700);
  EXPECT_EXIT(
      transfer(array.context(), true, array.plane<std::uint32_t>(), array.plane<Address>(), -4),
      testing::ExitedWithCode(1), "test.m:1: error: a block of -4 bytes");
}

}  // namespace
}  // namespace lockstep::runtime
