#include "tables/csv/reader.hpp"

#include "support/error_in.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"
#include "tables/csv/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <limits>
#include <system_error>
#include <tuple>
#include <utility>

namespace ferretsim {
namespace {

constexpr std::size_t csvBlockSize = std::size_t{256} * 1024;
constexpr std::size_t longestCsvRow = std::size_t{1024} * 1024;
constexpr int rowsSearchedForHeader = 50;

/// Takes one row off the front of a text.
class RowScanner {
public:
    RowScanner(std::string_view text, char separator) : text_(text), separator_(separator) {}

    /// Overwrites the cells, so that their memory serves row after row.
    void scan(std::vector<std::string>& cells) {
        std::size_t count = 0;
        do {
            if (count == cells.size())
                cells.emplace_back();
            scanCell(cells[count++]);
        } while (skip(separator_));
        cells.resize(count);
        lineEnded_ = skip('\r');
        lineEnded_ = skip('\n') || lineEnded_;
    }

    [[nodiscard]] std::size_t length() const { return at_; }
    [[nodiscard]] std::uint32_t lines() const { return lines_; }
    [[nodiscard]] bool lineEnded() const { return lineEnded_; }
    [[nodiscard]] bool quoteIsOpen() const { return quoteIsOpen_; }

private:
    bool skip(char c) {
        const bool found = at_ < text_.size() && text_[at_] == c;
        at_ += found ? 1 : 0;
        return found;
    }

    void scanCell(std::string& cell) {
        cell.clear();
        while (skip(' ') || (separator_ != '\t' && skip('\t'))) {
        }
        if (skip('"'))
            scanQuoted(cell);
        const std::size_t start = at_;
        while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n' && text_[at_] != '\r')
            ++at_;
        cell += trimmed(text_.substr(start, at_ - start));
    }

    void scanQuoted(std::string& cell) {
        while (at_ < text_.size()) {
            const char c = text_[at_++];
            if (c == '"' && !skip('"'))
                return;
            lines_ += c == '\n' ? 1 : 0;
            cell += c;
        }
        quoteIsOpen_ = true;
    }

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    std::uint32_t lines_ = 1;
    bool lineEnded_ = false;
    bool quoteIsOpen_ = false;
};

bool allEmpty(std::span<const std::string> cells) {
    return std::ranges::all_of(cells, &std::string::empty);
}

/// Unlike parseNumber, it takes nan and inf.
std::optional<double> anyDouble(std::string_view text) {
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Such as 1,250 or -12,000.
bool mayBeThousands(std::string_view cell) {
    const std::string_view digits = cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
    const std::size_t comma = digits.find(',');
    return comma >= 1 && comma <= 3 && digits.size() == comma + 4 && !digits.starts_with('0');
}

/// A first line such as sep=; tells a spreadsheet which it is.
std::string_view possibleSeparators(std::string_view text) {
    constexpr std::string_view all = ",;\t";
    const std::size_t named = text.starts_with("sep=") && text.size() > 4 ? all.find(text[4]) : all.size();
    return named < all.size() ? all.substr(named, 1) : all;
}

} // namespace

CsvReader::CsvReader(const std::filesystem::path& file, const ColumnTest& isColumn)
    : fileName_(file.string()), file_(std::fopen(file.c_str(), "rb")) {
    if (!file_)
        throw error("cannot read it: " + std::generic_category().message(errno));
    fill();
    readHeader(isColumn);
}

CsvReader::CsvReader(std::string fileName, std::string text, const ColumnTest& isColumn)
    : fileName_(std::move(fileName)), buffer_(std::move(text)), drained_(true) {
    readHeader(isColumn);
}

void CsvReader::readHeader(const ColumnTest& isColumn) {
    if (buffer_.find('\0') != std::string::npos)
        throw error(zeroByteFault);
    taken_ = buffer_.size() - withoutByteOrderMark(buffer_).size();

    findHeader(isColumn);
    if (!takeRow())
        throw errorIn(fileName_, "it is empty");
    for (std::size_t column = 0; column < cells_.size(); ++column) {
        // What pandas calls its index column once it has read it back.
        header_.emplace_back(text(column).starts_with("Unnamed: ") ? "" : unguardedName(text(column)));
        if (!header_.back().empty())
            namedWidth_ = header_.size();
    }
}

/// Chooses the separator, and passes over what is above the header.
void CsvReader::findHeader(const ColumnTest& isColumn) {
    const std::size_t start = taken_;
    // Known columns; their letters, since a title such as Friction may be a path too; cells.
    std::tuple<std::size_t, std::size_t, std::size_t> best;
    for (const char separator : possibleSeparators(std::string_view(buffer_).substr(start))) {
        std::size_t at = start;
        std::uint32_t line = 1;
        bool first = true;
        for (int row = 0; row < rowsSearchedForHeader && at < buffer_.size(); ++row) {
            RowScanner scanner(std::string_view(buffer_).substr(at), separator);
            scanner.scan(cells_);
            std::size_t known = 0;
            std::size_t letters = 0;
            for (const std::string& cell : cells_) {
                if (!cell.empty() && isColumn(cell)) {
                    ++known;
                    letters += cell.size();
                }
            }
            const std::tuple score(known, letters, first && !allEmpty(cells_) ? cells_.size() : 0);
            if (score > best) {
                best = score;
                separator_ = separator;
                taken_ = at;
                nextLine_ = line;
            }
            first = first && allEmpty(cells_);
            at += scanner.length();
            line += scanner.lines();
        }
    }
}

void CsvReader::fill() {
    buffer_.erase(0, std::exchange(taken_, 0));
    const std::size_t held = buffer_.size();
    buffer_.resize(held + csvBlockSize);
    const std::size_t count = std::fread(buffer_.data() + held, 1, csvBlockSize, file_.get());
    if (std::ferror(file_.get()) != 0)
        throw error("cannot read it: " + std::generic_category().message(errno));
    buffer_.resize(held + count);
    drained_ = count < csvBlockSize;
}

/// The next that is not blank.
bool CsvReader::takeRow() {
    while (taken_ < buffer_.size() || !drained_) {
        RowScanner scanner(std::string_view(buffer_).substr(taken_), separator_);
        scanner.scan(cells_);
        line_ = nextLine_;
        if (scanner.length() > longestCsvRow)
            throw error("this row is longer than 1 MiB; is a closing quote missing?");
        if (taken_ + scanner.length() == buffer_.size() && !drained_) {
            fill(); // the row may go on
            continue;
        }
        if (scanner.quoteIsOpen())
            throw error("the file ends inside quotes: it was cut short, or a closing quote is missing");
        taken_ += scanner.length();
        nextLine_ += scanner.lines();
        if (!allEmpty(cells_)) {
            lineEnded_ = scanner.lineEnded();
            return true;
        }
    }
    return false;
}

bool CsvReader::next() {
    if (!takeRow())
        return false;
    if (cells_.size() < namedWidth_ && !lineEnded_)
        throw error("the file was cut short in the middle of this row");
    const bool tooWide =
        cells_.size() > header_.size() && !allEmpty(std::span(cells_).subspan(header_.size()));
    if (cells_.size() < namedWidth_ || tooWide)
        throw formError(
            fmt::format("this row has {} cells, but the header has {}{}", cells_.size(), header_.size(),
                        tooWide && separator_ == ',' ? "; a list or a decimal comma needs quotes" : ""));
    cells_.resize(header_.size());
    return true;
}

std::optional<std::size_t> CsvReader::findColumn(std::string_view name) const {
    const auto matches = [&](const std::string& column) { return equalIgnoringCase(column, name); };
    const auto found = std::ranges::find_if(header_, matches);
    if (found == header_.end())
        return std::nullopt;
    if (std::any_of(found + 1, header_.end(), matches))
        throw error("two columns are called " + inQuotes(name));
    return static_cast<std::size_t>(found - header_.begin());
}

std::string_view CsvReader::name(std::size_t column) const {
    if (!isUtf8(text(column)))
        throw error(encodingFault);
    return unguardedName(text(column));
}

std::optional<double> numberInCell(std::string_view cell) {
    cell = trimmed(cell);
    if (const std::optional<double> value = anyDouble(cell))
        return value;
    if (cell.empty())
        return std::numeric_limits<double>::quiet_NaN();
    if (equalIgnoringCase(cell, "true"))
        return 1;
    if (equalIgnoringCase(cell, "false"))
        return 0;
    return std::nullopt;
}

std::optional<double> CsvReader::tryNumber(std::size_t column) const {
    const std::optional<double> value = numberInCell(text(column));
    if (value || (separator_ == ',' && mayBeThousands(text(column))))
        return value;
    return anyDouble(withDecimalPoint(text(column)));
}

double CsvReader::number(std::size_t column) const {
    if (const std::optional<double> value = tryNumber(column))
        return *value;
    const std::string_view cell = name(column);
    const bool hasComma = cell.find(',') != std::string_view::npos;
    throw error(fmt::format(
        "expected a number in the column {}, not {}{}", inQuotes(header_[column]), inQuotes(cell),
        hasComma && lookalikeHint(cell).empty() ? "; write it with a decimal point and no thousands separator"
                                                : lookalikeHint(cell)));
}

std::string CsvReader::value(std::size_t column) const {
    const std::string_view cell = text(column);
    const bool hasDecimalComma = std::ranges::count(cell, ',') == 1 &&
                                 cell.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
    return hasDecimalComma ? numberCell(number(column)) : std::string(name(column));
}

InputError CsvReader::error(const std::string& message) const {
    return errorIn(fileName_, message, {line_, 0});
}

InputError CsvReader::formError(const std::string& message) const {
    const std::string row = fmt::to_string(fmt::join(cells_, ","));
    return error(message + (isUtf8(row) ? lookalikeHint(row) : std::string("; ") + encodingFault));
}

} // namespace ferretsim
