#include "study/sweep/values.hpp"

#include "files/sweep_table.hpp"
#include "math/draws.hpp"
#include "support/digest.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace ferretsim {
namespace {

constexpr double largestExactWhole = 0x1p53;

/// At the commas that are in no brackets or quotes.
std::vector<std::string_view> splitValues(std::string_view text) {
    std::vector<std::string_view> words;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            quoted = !quoted;
        } else if (quoted) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if (c == ')' || c == ']' || c == '}') {
            --depth;
        } else if (c == ',' && depth == 0) {
            words.push_back(trimmed(text.substr(start, i - start)));
            start = i + 1;
        }
    }
    if (quoted || depth != 0)
        throw InputError(quoted ? "a quote is not closed" : "the brackets do not match");
    words.push_back(trimmed(text.substr(start)));
    return words;
}

bool isCall(std::string_view word) {
    return word.ends_with(')') && word.find('(') != std::string_view::npos;
}

/// The least power of ten that makes all these whole, as they were typed; 0 if there is none. Counting in
/// such units gives 0.3, where adding tenths gives 0.30000000000000004.
double decimalScale(std::initializer_list<double> numbers) {
    double scale = 1;
    for (int digits = 0; digits <= 15; ++digits) {
        if (std::ranges::all_of(numbers, [&](double x) {
                return std::abs(x * scale) < largestExactWhole / 4 && std::round(x * scale) / scale == x;
            }))
            return scale;
        scale *= 10;
    }
    return 0;
}

/// A number of six digits, if only rounding parts x from it. x is positive.
double nearbyDecimal(double x) {
    if (x < 1e-16 || x > 1e22)
        return x;
    double up = 1;
    double down = 1;
    while (x * up < 1e5)
        up *= 10;
    while (x / down >= 1e6)
        down *= 10;
    const double decimal = std::round(x * up / down) * down / up;
    return std::abs(decimal - x) < 2e-14 * x ? decimal : x;
}

std::int64_t countOfValues(double count) {
    if (count < 1 || count != std::floor(count))
        throw InputError("expected a whole number of values from 1, found " + numberText(count));
    if (count > static_cast<double>(mostCases))
        throw InputError("this is past the limit of " + std::to_string(mostCases) + " cases");
    return static_cast<std::int64_t>(count);
}

} // namespace

Values::Values(std::string_view text) {
    const std::vector<std::string_view> words = splitValues(text);
    if (words.size() > 1 || !isCall(words.front())) {
        readList(words);
        return;
    }
    const std::string_view call = words.front();
    const std::size_t opening = call.find('(');
    readFunction(trimmed(call.substr(0, opening)), call.substr(opening + 1, call.size() - opening - 2));
}

void Values::readList(const std::vector<std::string_view>& words) {
    for (const std::string_view word : words) {
        if (word.empty())
            throw InputError("a value is missing; expected a list such as 0.1,0.2,0.5");
        if (isCall(word))
            throw InputError(inQuotes(word) + " cannot be part of a list; if it is a name, put it in quotes");
        const std::optional<double> number = parseNumber(word);
        items_.push_back({std::string(word),
                          word.starts_with('"') ? parseJson(word, "").text : std::string(word),
                          number.value_or(NAN)});
    }
    count_ = std::ssize(items_);
}

void Values::readFunction(std::string_view name, std::string_view arguments) {
    constexpr std::array<std::string_view, 5> forms{"linspace(low,high,n)", "logspace(low,high,n)",
                                                    "range(low,high,step)", "uniform(low,high)",
                                                    "normal(mean,sd)"};
    const std::string known = lowercase(name);
    const auto* form =
        std::ranges::find_if(forms, [&](std::string_view f) { return f.starts_with(known + '('); });
    if (form == forms.end())
        throw InputError("there is no function " + inQuotes(name) + "; expected " + alternatives(forms));
    std::vector<double> numbers;
    for (const std::string_view word : splitValues(arguments)) {
        const std::optional<double> number = parseNumber(word);
        if (!number)
            throw InputError("expected a number in " + std::string(*form) + ", found " + inQuotes(word));
        numbers.push_back(*number);
    }
    if (std::ssize(numbers) != std::ranges::count(*form, ',') + 1)
        throw InputError("expected " + std::string(*form));
    first_ = numbers[0];
    last_ = numbers[1];
    if (std::max(std::abs(first_), std::abs(last_)) > 1e300)
        throw InputError("these numbers are too large to compute with");

    if (known == "linspace") {
        spaceEvenly(numbers[2]);
    } else if (known == "logspace") {
        spaceLogarithmically(numbers[2]);
    } else if (known == "range") {
        spaceBySteps(numbers[2]);
    } else {
        kind_ = known == "uniform" ? Kind::Uniform : Kind::Normal;
        if (kind_ == Kind::Uniform ? last_ < first_ : last_ < 0)
            throw InputError(kind_ == Kind::Uniform ? "expected low first, and then high"
                                                    : "a standard deviation cannot be negative");
    }
}

void Values::spaceEvenly(double count) {
    kind_ = Kind::Even;
    count_ = countOfValues(count);
    const double gaps = std::max(count - 1, 1.0);
    const double scale = decimalScale({first_, last_});
    if (scale > 0 &&
        std::max({std::abs(first_), std::abs(last_), 1.0}) * scale * gaps < largestExactWhole / 2) {
        start_ = std::round(first_ * scale) * gaps;
        step_ = std::round(last_ * scale) - std::round(first_ * scale);
        divisor_ = scale * gaps;
    } else {
        start_ = first_;
        step_ = (last_ - first_) / gaps;
    }
}

void Values::spaceLogarithmically(double count) {
    if (first_ <= 0 || last_ <= 0)
        throw InputError("logspace takes the end values themselves, not exponents, so both must be above 0");
    kind_ = Kind::Logarithmic;
    count_ = countOfValues(count);
    start_ = portable::log(first_);
    step_ = (portable::log(last_) - start_) / std::max(count - 1, 1.0);
}

void Values::spaceBySteps(double step) {
    if (step == 0 || first_ == last_ || (step > 0) != (last_ > first_))
        throw InputError("this range is empty: its step must lead from low towards high");
    kind_ = Kind::Even;
    const double scale = decimalScale({first_, last_, step});
    const auto inUnits = [&](double x) { return scale > 0 ? std::round(x * scale) : x; };
    start_ = inUnits(first_);
    step_ = inUnits(step);
    divisor_ = std::max(scale, 1.0);
    const double slack = scale > 0 ? 0 : 1e-9; // so that rounding does not let `high` in
    count_ = countOfValues(std::max(std::ceil((inUnits(last_) - start_) / step_ - slack), 1.0));
    last_ = (start_ + static_cast<double>(count_ - 1) * step_) / divisor_;
}

double Values::at(std::int64_t position) const {
    if (kind_ == Kind::List)
        return items_[static_cast<std::size_t>(position)].number;
    if (position == 0 || position == count_ - 1)
        return position == 0 ? first_ : last_;
    const double even = (start_ + static_cast<double>(position) * step_) / divisor_;
    const double value = kind_ == Kind::Even ? even : nearbyDecimal(portable::exp(even));
    // Where the ends are close, rounding can take it past one.
    return std::clamp(value, std::min(first_, last_), std::max(first_, last_));
}

double Values::draw(std::uint64_t key) const {
    return (kind_ == Kind::Uniform ? uniformDraw : normalDraw)(first_, last_, key);
}

} // namespace ferretsim
