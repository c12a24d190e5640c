// Scans within a strip: each upper half takes the total of its lower half (Sklansky's network).

/// Results so far. `is_closed` is all ones where a segment starts among the PEs that they cover.
template <class T, int N>
struct Partial {
  Lanes<T, N> value;
  Lanes<Signed<sizeof(T)>, N> is_closed;
};

/// Gives each group of 2 * kHalf lanes of one vector the last lane of its lower half.
template <int kHalf, class T, int N>
HWY_INLINE Lanes<T, N> end_of_lower_half(Lanes<T, N> lanes) {
  if constexpr (N == 1) {
    return lanes;
  } else {
    using Index = Signed<sizeof(T)>;
    const auto source = (iota<Index, N>() & Index{-2 * kHalf}) | Index{kHalf - 1};
    return {hn::TableLookupLanes(lanes.vector, hn::IndicesFromVec(Tag<T, N>(), source.vector))};
  }
}

template <class T, int N>
HWY_INLINE Lanes<T, N> spread_last(Lanes<T, N> lanes) {
  if constexpr (kIsSplit<T, N>) {
    const auto half = spread_last(lanes.high);
    return {half, half};
  } else {
    return end_of_lower_half<N>(lanes);
  }
}

template <Combine kOp, bool kHasSegments, class T, int N>
HWY_INLINE Partial<T, N> continued(Partial<T, N> before, Partial<T, N> own) {
  const auto combined = combine<kOp>(before.value, own.value);
  if constexpr (!kHasSegments) return {combined, own.is_closed};
  return {select(mask_of(own.is_closed), own.value, combined), own.is_closed | before.is_closed};
}

template <Combine kOp, bool kHasSegments, int kHalf = 1, class T, int N>
HWY_INLINE Partial<T, N> scan_lanes(Partial<T, N> own) {
  if constexpr (kIsSplit<T, N>) {
    using Half = Partial<T, N / 2>;
    const Half lower = scan_lanes<kOp, kHasSegments>(Half{own.value.low, own.is_closed.low});
    const Half upper = continued<kOp, kHasSegments>(
        Half{spread_last(lower.value), spread_last(lower.is_closed)},
        scan_lanes<kOp, kHasSegments>(Half{own.value.high, own.is_closed.high}));
    return {{lower.value, upper.value}, {lower.is_closed, upper.is_closed}};
  } else if constexpr (kHalf < N) {
    using Index = Signed<sizeof(T)>;
    const auto is_upper = (iota<Index, N>() & Index{kHalf}) == Index{kHalf};
    const Partial<T, N> lower = {end_of_lower_half<kHalf>(own.value),
                                 or_zero(is_upper, end_of_lower_half<kHalf>(own.is_closed))};
    const Partial<T, N> next = continued<kOp, kHasSegments>(lower, own);
    return scan_lanes<kOp, kHasSegments, 2 * kHalf>(
        Partial<T, N>{select(is_upper, next.value, own.value), next.is_closed});
  } else {
    return own;
  }
}

/// One scan of a region, which sees its strips in order. It has one segment, and T is an integer.
template <Combine kOp, class T>
class Scanner {
 public:
  template <int N, int kBytes>
  HWY_INLINE Lanes<T, N> add(Lanes<T, N> values, Mask<kBytes, N> active) {
    return continue_with(select(active, values, splat<T, N>(neutral<kOp, T>())));
  }

  /// Numbers the active PEs from 0.
  template <int N, int kBytes>
  HWY_INLINE Lanes<int, N> count(Mask<kBytes, N> active) {
    return enumerate(total_, active);
  }

 private:
  template <int N>
  HWY_INLINE Lanes<T, N> continue_with(Lanes<T, N> values) {
    if constexpr (kIsSplit<T, N>) {
      const auto first_half = continue_with(values.low);
      return {first_half, continue_with(values.high)};
    } else {
      const auto own =
          scan_lanes<kOp, false>(Partial<T, N>{values, splat<Signed<sizeof(T)>, N>(0)}).value;
      const auto before = splat<T, N>(total_);
      total_ = combine<kOp>(total_, first_lane(spread_last(own)));
      return combine<kOp>(before, own);
    }
  }

  T total_ = neutral<kOp, T>();
};
