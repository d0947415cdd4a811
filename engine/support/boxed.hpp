#pragma once

#include <memory>
#include <utility>

namespace ferretsim {

/// Like std::optional, but the value lies on the heap, so one that is seldom given costs only a pointer.
template <class T>
class Boxed {
public:
    Boxed() = default;
    Boxed(T value) : value_(std::make_unique<T>(std::move(value))) {}
    Boxed(const Boxed& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed& other) {
        if (this != &other)
            value_ = Boxed(other).value_;
        return *this;
    }
    Boxed& operator=(Boxed&&) noexcept = default;
    ~Boxed() = default;

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }

    T& emplace() { return *(value_ = std::make_unique<T>()); }
    [[nodiscard]] T valueOr(T fallback) const { return value_ ? *value_ : std::move(fallback); }

private:
    std::unique_ptr<T> value_;
};

} // namespace ferretsim
