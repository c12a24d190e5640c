// Loads and stores at an element number for each lane, in planes, where all can be reached.

/// plane[at[i]] for each lane. A shift or a butterfly, which programs often send through the
/// router, takes one load for each vector.
template <int N, class T>
HWY_INLINE Lanes<T, N> pick_routed(const T* plane, const unsigned* at) {
  if constexpr (kIsSplit<T, N>) {
    return {pick_routed<N / 2>(plane, at), pick_routed<N / 2>(plane, at + N / 2)};
  } else {
    if constexpr (N >= 4) {
      const unsigned first = at[0];
      const auto pes = load_lanes<N>(at);
      if (at[N - 1] == first + (N - 1) && all(pes - iota<unsigned, N>() == first)) {
        return load_lanes<N>(plane + first);
      }
      if constexpr (sizeof(T) >= 4) {
        if ((at[N - 1] ^ first) < N && all((pes ^ first) < unsigned{N})) {
          const auto lanes = resize<Signed<sizeof(T)>>(pes & (N - 1));
          return {hn::TableLookupLanes(load_lanes<N>(plane + (first & -N)).vector,
                                       hn::IndicesFromVec(Tag<T, N>(), lanes.vector))};
        }
      }
    }
    return pick<T, N>(address(plane), at);
  }
}

template <class T, int N>
HWY_NOINLINE void copy_routed(Spilled<T, N>& values, const T* plane, const unsigned* at) {
  store_lanes(values.at, pick_routed<N>(plane, at));
}

template <class T, int N>
HWY_INLINE Lanes<T, N> load_indexed(const T* plane, Lanes<unsigned, N> numbers) {
  const auto spilled = spill_for_picking(numbers);
  // Scattered numbers fail this test every time, so it is well predicted.
  const bool starts_with_neighbours = ((spilled.at[1] - spilled.at[0] + 1) | 2) == 2;
  if (!starts_with_neighbours) return pick<T, N>(address(plane), spilled.at);
  Spilled<T, N> values;
  copy_routed(values, plane, spilled.at);
  return load_lanes<N>(values.at);
}

/// Lane by lane, since the highest lane must win.
template <class T, int N>
HWY_INLINE void store_each(T* plane, const Spilled<unsigned, N>& numbers,
                           const Spilled<T, N>& values, std::uint64_t lanes) {
  if (lanes == ~std::uint64_t{0} >> (64 - N)) {
#pragma GCC unroll 8
    for (int i = 0; i < N; ++i) plane[numbers.at[i]] = values.at[i];
    return;
  }
  for (; lanes != 0; lanes &= lanes - 1)
    plane[numbers.at[__builtin_ctzll(lanes)]] = values.at[__builtin_ctzll(lanes)];
}

/// plane[numbers[i]] = values[i] for each active lane.
template <class T, int N, int kBytes>
HWY_INLINE void store_indexed(T* plane, Lanes<unsigned, N> numbers, Lanes<T, N> values,
                              Mask<kBytes, N> active) {
  if constexpr (N > 64) {
    const auto lanes = as_mask<4>(active);
    store_indexed(plane, numbers.low, low(values), lanes.low);
    store_indexed(plane, numbers.high, high(values), lanes.high);
  } else {
    store_each(plane, spill_for_picking(numbers), spill_for_picking(values), bits_of(active));
  }
}
