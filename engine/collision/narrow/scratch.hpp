#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace ferretsim {

/// A list of at most N values on the stack. Unlike an array of them, it costs nothing to create.
template <class T, std::size_t N>
class Scratch {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Scratch() {} // NOLINT(modernize-use-equals-default): the default would be deleted, for the union

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t room() const { return N - size_; }
    T& operator[](std::size_t index) { return values[index]; }
    const T& operator[](std::size_t index) const { return values[index]; }
    T* begin() { return values.data(); }
    T* end() { return values.data() + size_; }
    [[nodiscard]] const T* begin() const { return values.data(); }
    [[nodiscard]] const T* end() const { return values.data() + size_; }

    /// There must be room.
    void add(const T& value) { std::construct_at(values.data() + size_++, value); }

    /// Keeps the first so many.
    void truncate(std::size_t count) { size_ = count; }

    /// The last value takes its place.
    void remove(std::size_t index) { values[index] = values[--size_]; }

private:
    union {
        std::array<T, N> values;
    };
    std::size_t size_ = 0;
};

} // namespace ferretsim
