// Comparing and quoting the words that users type.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ferretsim {

/// Folds ASCII letters only, which is all that keys and built-in words hold.
bool equalIgnoringCase(std::string_view a, std::string_view b);
std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The shortest text that reads back to the same double.
std::string numberText(double value);

/// The whole text as a finite number: 2, +2, .5 or 1e-3.
std::optional<double> parseNumber(std::string_view text);

/// The text as a JSON string.
std::string jsonQuoted(std::string_view text);

/// For a message: in double quotes, on one line, and cut short if it is long.
std::string inQuotes(std::string_view text);

/// As one word for a POSIX shell, in quotes only if it needs them.
std::string shellQuoted(std::string_view text);

/// "a, b or c"
std::string alternatives(std::span<const std::string_view> words);

/// Finds, among the candidates offered, the one that a mistyped word most likely meant.
class NearMiss {
public:
    explicit NearMiss(std::string_view typed);

    void offer(std::string_view candidate);

    /// `; did you mean "radius"?`, or nothing if no candidate was near.
    [[nodiscard]] std::string hint() const;

private:
    std::string typed_;
    std::string best_;
    std::size_t distance_; ///< a candidate must be nearer than this
};

} // namespace ferretsim
