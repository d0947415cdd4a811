#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace ferretsim {
namespace {

constexpr std::size_t longestShown = 60;

char lowercaseLetter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Insertions, deletions, replacements and swaps of neighbours, for words of up to longestShown letters.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::array<std::array<std::size_t, longestShown + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        const auto& twoAbove = rows[(i + 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
        }
    }
    return rows[a.size() % 3][b.size()];
}

} // namespace

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lowercaseLetter, lowercaseLetter);
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowercaseLetter);
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string numberText(double value) {
    return fmt::to_string(value);
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string jsonQuoted(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\')
            quoted += {'\\', c};
        else if (c == '\n')
            quoted += "\\n";
        else if (byte < 0x20)
            quoted += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
        else
            quoted += c;
    }
    return quoted + '"';
}

std::string shellQuoted(std::string_view text) {
    constexpr std::string_view plain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=@:,./";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    std::string quoted = "'";
    for (const char c : text)
        quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    return quoted + '\'';
}

std::string inQuotes(std::string_view text) {
    if (text.size() <= longestShown)
        return jsonQuoted(text);
    std::size_t end = longestShown;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) // inside a UTF-8 character
        --end;
    return jsonQuoted(std::string(text.substr(0, end)) + "...");
}

std::string alternatives(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0)
            list += i + 1 == words.size() ? " or " : ", ";
        list += words[i];
    }
    return list;
}

NearMiss::NearMiss(std::string_view typed)
    : typed_(lowercase(typed)), distance_(std::min<std::size_t>((typed.size() + 1) / 3, 3) + 1) {}

void NearMiss::offer(std::string_view candidate) {
    if (std::max(typed_.size(), candidate.size()) > longestShown)
        return;
    const std::string lower = lowercase(candidate);
    const bool abbreviated = typed_.size() >= 3 && lower.starts_with(typed_);
    const std::size_t distance =
        std::min(editDistance(typed_, lower), abbreviated ? std::size_t{1} : longestShown);
    if (distance < distance_) {
        distance_ = distance;
        best_ = candidate;
    }
}

std::string NearMiss::hint() const {
    return best_.empty() ? "" : "; did you mean " + inQuotes(best_) + "?";
}

} // namespace ferretsim
