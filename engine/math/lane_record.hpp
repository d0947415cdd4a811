// A record is a struct template made of nothing but its number type, such as Vector3<T>. These
// functions turn several records of numbers into one record of lanes and back, and work on all the
// fields of a record at once.
#pragma once

#include "math/lane.hpp"

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

namespace ferretsim {
namespace detail {

/// Calls step(0), …, step(Count - 1), unrolled so that the fields stay in registers.
template <int Count, class Step>
FERRETSIM_INLINE void unrolled(const Step& step) {
#pragma GCC unroll 64
    for (int i = 0; i < Count; ++i)
        step(i);
}

template <class T>
FERRETSIM_INLINE T read(const void* source, std::size_t offset) {
    T value;
    std::memcpy(static_cast<void*>(&value), static_cast<const std::byte*>(source) + offset, sizeof value);
    return value;
}

template <class T>
FERRETSIM_INLINE void write(void* target, std::size_t offset, const T& value) {
    std::memcpy(static_cast<std::byte*>(target) + offset, &value, sizeof value);
}

/// The numbers at these places in a and b, laid end to end.
template <int... Place, class Vector>
FERRETSIM_INLINE auto shuffled(Vector a, Vector b) {
#if __has_builtin(__builtin_shufflevector)
    return __builtin_shufflevector(a, b, Place...);
#else // GCC 11
    constexpr int width = sizeof a / sizeof a[0];
    return Native<std::remove_reference_t<decltype(a[0])>, sizeof...(Place)>{
        (Place < width ? a : b)[Place % width]...};
#endif
}

/// Processors shuffle cheaply within 16 bytes, so records are transposed in square tiles of that size.
template <class L>
struct Tiles {
    using T = typename L::Number;
    using Vector = typename L::Vector;
    static constexpr int side = 16 / sizeof(T);
    using Row = Native<T, side>;
    using Square = std::array<L, side>;

    /// In each 16 bytes, takes turns between a and b, `Run` numbers at a time, from the low or high half.
    template <int Run, int Half, int... I>
    FERRETSIM_INLINE static L interleave(L a, L b, std::integer_sequence<int, I...> /*lanes*/) {
        return L::of(shuffled<(I / side * side + Half * side / 2 + I % side / (2 * Run) * Run + I % Run +
                               I % side / Run % 2 * L::width)...>(a.values, b.values));
    }

    template <int Run, int Half>
    FERRETSIM_INLINE static L interleave(L a, L b) {
        return interleave<Run, Half>(a, b, std::make_integer_sequence<int, L::width>{});
    }

    FERRETSIM_INLINE static Square transposed(const Square& in) {
        if constexpr (side == 2) {
            return {interleave<1, 0>(in[0], in[1]), interleave<1, 1>(in[0], in[1])};
        } else {
            const Square half{interleave<1, 0>(in[0], in[1]), interleave<1, 0>(in[2], in[3]),
                              interleave<1, 1>(in[0], in[1]), interleave<1, 1>(in[2], in[3])};
            return {interleave<2, 0>(half[0], half[1]), interleave<2, 1>(half[0], half[1]),
                    interleave<2, 0>(half[2], half[3]), interleave<2, 1>(half[2], half[3])};
        }
    }

    template <class Half, int... I>
    FERRETSIM_INLINE static auto joined(Half low, Half high, std::integer_sequence<int, I...> /*lanes*/) {
        return shuffled<I...>(low, high);
    }

    /// Rows `first`, `first + side`, … of `Width` lanes, end to end.
    template <class Stored, int Width, class Records>
    FERRETSIM_INLINE static Native<T, Width> load(const Records& records, int first, std::size_t offset) {
        if constexpr (Width == side) {
            Native<Stored, side> stored;
            std::memcpy(&stored, reinterpret_cast<const std::byte*>(records[first]) + offset, sizeof stored);
            return __builtin_convertvector(stored, Row);
        } else {
            return joined(load<Stored, Width / 2>(records, first, offset),
                          load<Stored, Width / 2>(records, first + Width / 2, offset),
                          std::make_integer_sequence<int, Width>{});
        }
    }

    template <int First, int... I>
    FERRETSIM_INLINE static Row rowAt(Vector vector, std::integer_sequence<int, I...> /*row*/) {
        return shuffled<(First + I)...>(vector, vector);
    }

    template <class Stored, int First = 0, class Records>
    FERRETSIM_INLINE static void store(const Records& records, int first, std::size_t offset, Vector vector) {
        if constexpr (First < L::width) {
            const Row row = rowAt<First>(vector, std::make_integer_sequence<int, side>{});
            write(records[first + First], offset, __builtin_convertvector(row, Native<Stored, side>));
            store<Stored, First + side>(records, first, offset, vector);
        }
    }
};

/// A record's last tile overlaps the one before it if the fields do not divide evenly.
template <int Fields, int Side>
FERRETSIM_INLINE int firstFieldOf(int tile) {
    static_assert(Fields >= Side);
    return tile * Side + Side <= Fields ? tile * Side : Fields - Side;
}

} // namespace detail

/// Where each lane's record is. The pointee may be the record itself or an aligned struct derived from it.
template <class L, class Stored>
using LanePointers = std::array<Stored*, L::width>;

/// The records as lanes, converted to L's precision.
template <class L, template <class> class Record, class S, class Stored>
FERRETSIM_INLINE Record<L> gatherAs(const LanePointers<L, Stored>& records) {
    constexpr int fields = sizeof(Record<L>) / sizeof(L);
    Record<L> result;
    if constexpr (L::width == 1) {
        detail::unrolled<fields>([&](int field) {
            detail::write(&result, field * sizeof(L), L(detail::read<S>(records[0], field * sizeof(S))));
        });
    } else {
        using Tiles = detail::Tiles<L>;
#pragma GCC unroll 64
        for (int tile = 0; tile < (fields + Tiles::side - 1) / Tiles::side; ++tile) {
            const int first = detail::firstFieldOf<sizeof(Stored) / sizeof(S), Tiles::side>(tile);
            typename Tiles::Square square;
#pragma GCC unroll 4
            for (int row = 0; row < Tiles::side; ++row)
                square[row] = L::of(Tiles::template load<S, L::width>(records, row, first * sizeof(S)));
            square = Tiles::transposed(square);
#pragma GCC unroll 4
            for (int row = 0; row < Tiles::side; ++row)
                if (first + row < fields)
                    detail::write(&result, (first + row) * sizeof(L), square[row]);
        }
    }
    return result;
}

template <class L, template <class> class Record, class S, std::size_t Width>
FERRETSIM_INLINE Record<L> gather(const std::array<const Record<S>*, Width>& records) {
    return gatherAs<L, Record, S>(records);
}

/// The reverse of gatherAs. Lanes that nobody wants point at a spare record.
template <class S, class L, template <class> class Record, class Stored>
FERRETSIM_INLINE void scatterAs(const LanePointers<L, Stored>& records, const Record<L>& lanes) {
    constexpr int fields = sizeof(Record<L>) / sizeof(L);
    if constexpr (L::width == 1) {
        detail::unrolled<fields>([&](int field) {
            detail::write(records[0], field * sizeof(S),
                          static_cast<S>(detail::read<L>(&lanes, field * sizeof(L))[0]));
        });
    } else {
        using Tiles = detail::Tiles<L>;
#pragma GCC unroll 64
        for (int tile = 0; tile < (fields + Tiles::side - 1) / Tiles::side; ++tile) {
            const int first = detail::firstFieldOf<sizeof(Stored) / sizeof(S), Tiles::side>(tile);
            typename Tiles::Square square;
#pragma GCC unroll 4
            for (int row = 0; row < Tiles::side; ++row)
                if (first + row < fields)
                    square[row] = detail::read<L>(&lanes, (first + row) * sizeof(L));
            square = Tiles::transposed(square);
#pragma GCC unroll 4
            for (int row = 0; row < Tiles::side; ++row)
                Tiles::template store<S>(records, row, first * sizeof(S), square[row].values);
        }
    }
}

template <class L, template <class> class Record, class S, std::size_t Width>
FERRETSIM_INLINE void scatter(const std::array<Record<S>*, Width>& records, const Record<L>& lanes) {
    scatterAs<S>(records, lanes);
}

/// A pointer for each lane: pointerTo(0), pointerTo(1), …
template <class L, class PointerTo>
FERRETSIM_INLINE auto eachLane(const PointerTo& pointerTo) {
    std::array<decltype(pointerTo(0)), L::width> pointers{};
#pragma GCC unroll 16
    for (int lane = 0; lane < L::width; ++lane)
        pointers[lane] = pointerTo(lane);
    return pointers;
}

/// One lane's record.
template <class L, template <class> class Record>
FERRETSIM_INLINE Record<double> laneOf(const Record<L>& lanes, int lane) {
    using T = typename L::Number;
    Record<double> record;
#pragma GCC unroll 64
    for (std::size_t field = 0; field < sizeof(Record<L>) / sizeof(L); ++field)
        detail::write(&record, field * sizeof(double),
                      double{detail::read<T>(&lanes, field * sizeof(L) + lane * sizeof(T))});
    return record;
}

template <class L, template <class> class Record>
FERRETSIM_INLINE void setLane(Record<L>& lanes, int lane, const Record<double>& record) {
    using T = typename L::Number;
#pragma GCC unroll 64
    for (std::size_t field = 0; field < sizeof(Record<L>) / sizeof(L); ++field)
        detail::write(&lanes, field * sizeof(L) + lane * sizeof(T),
                      static_cast<T>(detail::read<double>(&record, field * sizeof(double))));
}

/// A record of numbers in another precision.
template <class To, class From, template <class> class Record>
FERRETSIM_INLINE Record<To> converted(const Record<From>& record) {
    Record<To> result;
#pragma GCC unroll 64
    for (std::size_t field = 0; field < sizeof record / sizeof(From); ++field)
        detail::write(&result, field * sizeof(To),
                      static_cast<To>(detail::read<From>(&record, field * sizeof(From))));
    return result;
}

/// The record whose every field is combine(that field of a, that field of b).
template <class L, template <class> class Record, class Combine>
FERRETSIM_INLINE Record<L> fieldwise(const Record<L>& a, const Record<L>& b, const Combine& combine) {
    Record<L> result;
#pragma GCC unroll 64
    for (std::size_t offset = 0; offset < sizeof(Record<L>); offset += sizeof(L))
        detail::write(&result, offset, L(combine(detail::read<L>(&a, offset), detail::read<L>(&b, offset))));
    return result;
}

template <class T, int Width, template <class> class Record>
FERRETSIM_INLINE Record<Lane<T, Width>> select(LaneMask<T, Width> mask, const Record<Lane<T, Width>>& ifTrue,
                                               const Like<Record<Lane<T, Width>>>& ifFalse) {
    return fieldwise(ifTrue, ifFalse, [mask](auto a, auto b) { return select(mask, a, b); });
}

} // namespace ferretsim
