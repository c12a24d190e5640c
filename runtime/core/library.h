// The library functions that see the whole array. Their bodies are in the prebuilt runtime. A
// pointer is a plane, and a result is unspecified on the PEs that are not active.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "../clearspeed/semaphores.h"
#include "../maspar/host_transfers.h"
#include "machine.h"
#include "math_functions.h"
#include "reduction.h"

namespace lockstep::runtime {

// NOLINTBEGIN(misc-unused-using-decls)
using clearspeed::sem_sig, clearspeed::sem_wait;
using maspar::copy_in, maspar::copy_out, maspar::block_in, maspar::block_out;
// NOLINTEND(misc-unused-using-decls)

// Collectives. T has 32 or 64 bits: the translator widens narrower values.

template <class T>
void scan_by(const Context& context, Combine op, T* result, const T* value,
             const std::int8_t* ends_segment);

/// Inclusive, for signed or floating T. A last segment that no PE ends is the head of the first.
template <Combine kOp, class T>
void scan(const Context& context, T* result, const T* value, const std::int8_t* ends_segment) {
  scan_by(context, kOp, result, value, ends_segment);
}

template <class T>
void send_by(const Context& context, Combine op, T* result, const T* value, const int* destination);

/// Combines what each PE is sent in the order of the senders; 0 if it is sent nothing.
template <Combine kOp, class T>
void send_with(const Context& context, T* result, const T* value, const int* destination) {
  send_by(context, kOp, result, value, destination);
}

/// Whether a PE is the highest that names its destination.
void connected(const Context& context, int* result, const int* destination);

/// Ascending, with ties in the order of the PEs.
template <class T>
void rank(const Context& context, int* result, const T* value);
template <class T>
void sort(const Context& context, T* result, const T* value);

// A send over xnetc, towards one step `east` and `south`. These results hold on all PEs.

/// Not 0 on the PEs that get a copy.
void xnet_copy_reach(const Context& context, int* result, int east, int south, int distance);

void xnet_copy_bytes(const Context& context, int bytes, void* result, const void* value, int east,
                     int south, int distance);

/// The copy that each of those PEs gets.
template <class T>
void xnet_copy(const Context& context, T* result, const T* value, int east, int south,
               int distance) {
  xnet_copy_bytes(context, sizeof(T), result, value, east, south, distance);
}

// Blocks of bytes. All are read before any is written, and the highest PE wins a collision.

void fetch_block(const Context& context, const int* other_pe, const std::uint32_t* from,
                 const std::uint32_t* to, int bytes);
void send_block(const Context& context, const int* other_pe, const std::uint32_t* from,
                const std::uint32_t* to, int bytes);
/// The blocks are packed by a type of `lane_size` bytes, and start at an element; 4 also serves for
/// any block that is packed by words.
void transfer(const Context& context, bool to_pe, const std::uint32_t* pe_address,
              const Address* uniform_address, std::uint32_t bytes, int lane_size = 4);
/// The same with all PEs active, where PE p has its block at `first + p * stride`.
void transfer_strided(const Context& context, bool to_pe, PeAddress pe_address, Address first,
                      std::int64_t stride, std::uint32_t bytes, int lane_size);

/// Transfers are complete when they return, so there is no cache to flush.
inline void dcache_flush(const Context& /*context*/) {}

// The heap in PE memory, which has the same blocks on every PE.

PeAddress pe_malloc(const Context& context, std::uint64_t bytes);
PeAddress pe_calloc(const Context& context, std::uint64_t count, std::uint64_t size);
PeAddress pe_realloc(const Context& context, PeAddress block, std::uint64_t bytes);
void pe_free(const Context& context, PeAddress block);

// Arrays of variable length, and alloca. Where there is no room, the program stops.

/// A block in a chain, which is freed as a whole. `before` is 0 for the first.
Address local_block(const Context& context, Address before, std::int64_t bytes);
void free_local_blocks(const Context& context, Address last);
/// A block for pe_free.
PeAddress local_pe_block(const Context& context, std::int64_t bytes);

// Input and output, once for each active PE in their order.

using Arguments = std::initializer_list<Argument>;

void print(const Context& context, int* length, Address format, Arguments arguments = {});
void print_to_file(const Context& context, int* length, Address file, Address format,
                   Arguments arguments = {});
void print_to_memory(const Context& context, int* length, const std::uint32_t* text, Address format,
                     Arguments arguments = {});

/// scanf, fscanf and sscanf, for a program whose `long` has `long_bytes`.
void parse_input(const Context& context, int* assigned, int long_bytes, Address format,
                 Arguments pointers = {});
void parse_file(const Context& context, int* assigned, int long_bytes, Address file, Address format,
                Arguments pointers = {});
void parse_memory(const Context& context, int* assigned, int long_bytes, const std::uint32_t* text,
                  Address format, Arguments pointers = {});

/// strtol or its kin, as T says. `end` may be null.
template <class T>
void parse_number(const Context& context, T* result, const std::uint32_t* text,
                  const std::uint32_t* end, const int* base);

void read_blocks(const Context& context, int* moved, int descriptor, const std::uint32_t* block,
                 const int* bytes);
void write_blocks(const Context& context, int* moved, int descriptor, const std::uint32_t* block,
                  const int* bytes);

/// A line of hexadecimal words.
void dump_mono_memory(const Context& context, Address block, int bytes);
void dump_poly_memory(const Context& context, const std::uint32_t* block, int bytes);

/// Stops the program if a pointer that goes into an `int` or a `long` would not come back.
void check_narrowing(const Context& context, bool loses_bits);

// Clocks, all of which follow the wall clock.

void start_timer(const Context& context);
double read_timer(const Context& context);
std::uint32_t get_cycles(const Context& context);

}  // namespace lockstep::runtime
