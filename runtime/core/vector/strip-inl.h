// A strip is a run of PEs that goes through a region together.

/// Whether a strip of `pes` holds a whole array in three of its quarters, as 128 hold a line of 96.
template <class Fixed>
constexpr bool leaves_quarter_idle([[maybe_unused]] int pes) {
  if constexpr (std::is_void_v<Fixed>) {
    return false;
  } else {
    return 4 * Fixed::kShape.count == 3 * pes;
  }
}

/// kPes PEs with masks for lanes of kLaneBytes, on an array of the FixedShape `Fixed`, or of any
/// shape. It also is the view of each PE on itself, beside the views of networks-inl.h.
template <int kLaneBytes, int kPes, class Fixed>
struct StripOf {
  using FixedAs = Fixed;
  /// What runs in its place on an array of another shape.
  using General =
      StripOf<kLaneBytes, (kPes > 2 * kPerVector<kLaneBytes> ? 2 : 1) * kPerVector<kLaneBytes>,
              void>;

  template <class Other>
  using FixedTo = StripOf<kLaneBytes, kPes, Other>;

  static constexpr int kLaneSize = kLaneBytes;
  static constexpr int kSize = HWY_MAX(kPes, 4);
  static_assert(kSize <= kLongestStrip);

  template <class T>
  using Of = Lanes<T, kSize>;
  using Predicate = Mask<kLaneBytes, kSize>;

  // Copies of the machine's, which the compiler can keep in registers across stores.
  Shape shape;
  std::uint32_t* words;
  std::uint32_t address_bits;

  int begin;  ///< This thread's share of the PEs.
  int end;
  int first;      ///< The strip's first PE.
  bool is_whole;  ///< No other thread has a share.

  [[nodiscard]] HWY_INLINE bool has_pes() const { return first < end; }
  HWY_INLINE void advance() { first += kSize; }
  /// Leaves out the strips that have no PE from `least` to `most`.
  HWY_INLINE void confine(std::int64_t least, std::int64_t most) {
    first = static_cast<int>(min<std::int64_t>(max<std::int64_t>(first, least & -kSize), end));
    end = static_cast<int>(max<std::int64_t>(min<std::int64_t>(end, most + 1), first));
  }
  /// The column at which a row's strips stop, and the PEs from there to the next row's first.
  struct Columns {
    int stop;
    int gap;
  };
  /// Likewise for columns, where advance() is given the result.
  HWY_INLINE Columns confine_columns(int least, int most) {
    if (least > most) end = first;
    if (shape.columns <= kSize || least > most) return {0, 0};
    const int start = least & -kSize;
    const int stop = (most | (kSize - 1)) + 1;
    const int column = first_column();
    first += column < stop ? max(start - column, 0) : shape.columns - column + start;
    return {stop & (shape.columns - 1), shape.columns - (stop - start)};
  }
  HWY_INLINE void advance(Columns columns) {
    advance();
    if (first_column() == columns.stop) first += columns.gap;
  }
  /// The same columns of the next row, and after the last row the next columns of the first.
  HWY_INLINE void go_down() {
    const int stride = max(shape.columns, kSize);
    first += stride;
    const int next_column = ((first - begin) & (stride - 1)) + kSize;
    if (first >= end && next_column < stride) first = begin + next_column;
  }
  [[nodiscard]] HWY_INLINE bool is_shared() const { return !is_whole; }

  /// The lanes that stand for PEs: not all, in a last strip that the array does not fill.
  [[nodiscard]] HWY_INLINE Predicate present() const {
    if constexpr (!std::is_void_v<Fixed>) {
      if (Fixed::kShape.count % kSize == 0) return predicate(true);
    }
    if constexpr (leaves_quarter_idle<Fixed>(kSize))
      return first_lanes<kLaneBytes, kSize>(kSize / 4 * 3);
    return first_lanes<kLaneBytes, kSize>(shape.count - first);
  }

  /// On a torus whose rows are no shorter than the strip.
  [[nodiscard]] HWY_INLINE int first_column() const { return first & (shape.columns - kSize); }

  [[nodiscard]] HWY_INLINE Of<int> index() const { return iota<int, kSize>() + first; }
  [[nodiscard]] HWY_INLINE Of<int> column() const {
    if constexpr (!std::is_void_v<Fixed>) {
      if (Fixed::kShape.columns >= kSize) return iota<int, kSize>() + first_column();
    }
    return index() & (shape.columns - 1);
  }
  [[nodiscard]] HWY_INLINE Of<int> row() const {
    if constexpr (!std::is_void_v<Fixed>) {
      if (Fixed::kShape.columns >= kSize) return spread(first >> shape.log_columns);
    }
    return shift_right(index(), shape.log_columns);
  }

  template <class T>
  [[nodiscard]] HWY_INLINE Of<T> spread(T value) const {
    return splat<T, kSize>(value);
  }
  [[nodiscard]] HWY_INLINE Predicate predicate(bool value) const {
    return splat_mask<kLaneBytes, kSize>(value);
  }
  template <int kBytes>
  [[nodiscard]] HWY_INLINE Predicate predicate(Mask<kBytes, kSize> mask) const {
    return as_mask<kLaneBytes>(mask);
  }

  template <class T>
  [[nodiscard]] HWY_INLINE Of<T> load(const T* plane) const {
    return load_lanes<kSize>(plane + first);
  }
  [[nodiscard]] HWY_INLINE Predicate load_predicate(const Flag* plane) const {
    return load_mask<kLaneBytes, kSize>(plane + first);
  }

  template <class T>
  HWY_INLINE void store(T* plane, Of<T> value) const {
    if constexpr (leaves_quarter_idle<Fixed>(kSize)) {
      // What is never stored is not worked out either.
      store_lanes(plane + first, low(value));
      store_lanes(plane + first + kSize / 2, low(high(value)));
    } else {
      store_lanes(plane + first, value);
    }
  }
  template <class T, int kBytes>
  HWY_INLINE void store(T* plane, Of<T> value, Mask<kBytes, kSize> active) const {
    store(plane, select(active, value, load(plane)));
  }
  HWY_INLINE void store(Flag* plane, Predicate predicate) const {
    store(plane, flags_of(predicate));
  }
};

inline constexpr bool kHasManyRegisters = LOCKSTEP_HAVE_AVX512 != 0 || HWY_ARCH_ARM != 0;

/// The vectors of a strip on this target, given those for 32 vector registers and for 16.
constexpr int vectors(int with_many, int with_few) {
  return kHasManyRegisters ? with_many : with_few;
}

/// As many PEs of `wanted` as suit an array's shape.
template <int kLaneBytes, class Fixed>
constexpr int fitting_strip(int wanted) {
  int pes = HWY_MIN(wanted, kLongestStrip);
  if constexpr (!std::is_void_v<Fixed>) {
    if (2 * pes <= kLongestStrip && leaves_quarter_idle<Fixed>(2 * pes) &&
        (kHasManyRegisters || pes <= 2 * kPerVector<kLaneBytes>)) {
      return 2 * pes;
    }
    if (leaves_quarter_idle<Fixed>(pes) && kHasManyRegisters) return pes;
    const int row = Fixed::kShape.columns;
    while (pes > 2 * kPerVector<kLaneBytes> && row % pes != 0) pes /= 2;
  }
  return pes;
}

template <int kLaneBytes, int kVectors, class Fixed = void>
using Strip =
    StripOf<kLaneBytes, fitting_strip<kLaneBytes, Fixed>(kVectors* kPerVector<kLaneBytes>), Fixed>;

/// A strip that goes down the columns takes whole cache lines, or it would fetch each several
/// times.
template <int kLaneBytes, int kVectors, class Fixed = void>
using ColumnStrip = Strip<kLaneBytes, HWY_MAX(kVectors, HWY_MAX_BYTES == 32 ? 2 : 1), Fixed>;

template <class S, class T>
using Of = typename S::template Of<T>;
template <class S>
using Predicate = typename S::Predicate;

template <class S>
HWY_INLINE S first_strip(const Machine& machine, int begin, int end) {
  Shape shape = machine.shape;
  if constexpr (!std::is_void_v<typename S::FixedAs>) shape = S::FixedAs::kShape;
  if (leaves_quarter_idle<typename S::FixedAs>(S::kSize)) {
    // Shows the compiler that there is one strip.
    begin = 0;
    end = shape.count;
  }
  return {shape, machine.words, machine.memory_bytes - 1,  begin,
          end,   begin,         end - begin == shape.count};
}

template <class S, class Body>
void run_strips(const void* body, const Machine& machine, int begin, int end) {
  // A copy that no store can reach, so that the captures stay in registers.
  const Body local = *static_cast<const Body*>(body);
  local(first_strip<S>(machine, begin, end));
}

template <class S, class Body>
HWY_NOINLINE void run_all_strips(const Body body, const Machine& machine) {
  body(first_strip<S>(machine, 0, machine.shape.count));
}

template <class S, class Body>
HWY_INLINE Schedule::Work work_for(const Machine& machine) {
  if constexpr (std::is_void_v<typename S::FixedAs>) {
    return run_strips<S, Body>;
  } else {
    return S::FixedAs::is(machine.shape) ? run_strips<S, Body>
                                         : run_strips<typename S::General, Body>;
  }
}

/// Calls `body` with the first strip of the array.
template <class S, class Body>
HWY_INLINE void in_order(const Machine& machine, const Body& body) {
  work_for<S, Body>(machine)(&body, machine, 0, machine.shape.count);
}

/// The same for an array of a few strips, where a call would cost as much as the work.
template <class S, class Body>
HWY_INLINE void in_line(const Machine& machine, const Body& body) {
  if (HWY_LIKELY(S::FixedAs::is(machine.shape))) {
    body(first_strip<S>(machine, 0, S::FixedAs::kShape.count));
  } else {
    run_all_strips<typename S::General>(body, machine);
  }
}

/// Calls `body` with the first strip of each thread's share of the array.
template <class S, class Body>
HWY_INLINE void in_any_order(const Machine& machine, const Body& body) {
  static Schedule schedule;
  schedule.run(machine, work_for<S, Body>(machine), &body);
}

/// Has `tiles` call a copy of `body`, by the time that their loop ends.
template <class S, class Body>
HWY_INLINE void in_skewed_tiles(const Machine& machine, SkewedTiles& tiles, const Body& body) {
  static_assert(std::is_trivially_copyable_v<Body>);
  tiles.add(work_for<S, Body>(machine), &body, sizeof body);
}

/// Marks the lambda that is a region's body.
#undef LOCKSTEP_REGION
#define LOCKSTEP_REGION HWY_ATTR __attribute__((always_inline))
