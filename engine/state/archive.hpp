// Values as bytes and back, for the same version of the library. Plain data is copied as it lies in memory.
#pragma once

#include "state/state.hpp"
#include "support/diagnostics.hpp"

#include <cstring>
#include <span>
#include <type_traits>

namespace ferretsim {

/// Goes in either direction, so that one list of a struct's members serves both. For a struct that is not
/// plain data, that list is a function `transfer(Archive&, Struct&)`.
class Archive {
public:
    /// For writing.
    Archive() = default;

    /// For reading what finish() gave, which must outlive it. Throws InputError if that has been damaged.
    explicit Archive(std::string_view bytes);

    [[nodiscard]] bool isReading() const { return isReading_; }

    /// Throws InputError if what is read has another layout.
    void operator()(auto&... values) { (pass(values), ...); }

    /// All that has been written, and a digest of it.
    [[nodiscard]] std::string finish();

private:
    template <class T>
    void pass(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>)
            passBytes(&value, sizeof value);
        else
            transfer(*this, value);
    }

    template <class T>
    void pass(std::vector<T>& list) {
        list.resize(passCount(list.size()));
        if constexpr (std::is_trivially_copyable_v<T>)
            passBytes(list.data(), list.size() * sizeof(T));
        else
            for (T& item : list)
                pass(item);
    }

    template <class T>
    void pass(std::optional<T>& value) {
        if (passCount(value ? 1 : 0) == 0)
            value.reset();
        else
            pass(value ? *value : value.emplace());
    }

    void pass(std::vector<bool>& flags);
    void pass(std::string& text);

    /// Returns the one that is read or written.
    std::size_t passCount(std::size_t count);

    /// With their number, which shows a change of layout.
    void passBytes(void* bytes, std::size_t count);
    void copyBytes(void* bytes, std::size_t count);

    bool isReading_ = false;
    std::string written_;
    std::string_view unread_;
};

void transfer(Archive& archive, State& state);

} // namespace ferretsim
