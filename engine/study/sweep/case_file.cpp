#include "study/sweep/case_file.hpp"

#include "level/keys/fields.hpp"
#include "level/keys/slot.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Why the text is not a path into the level; empty if it is one. Looking it up can change the level.
std::string pathFault(Level& level, std::string_view text) {
    try {
        const Slot slot(level, std::string(text), "");
        return "";
    } catch (const InputError& error) {
        return error.first().message;
    }
}

std::string_view firstKeyOf(std::string_view name) {
    return trimmed(name.substr(0, name.find_first_of(".[")));
}

/// A letter more, a letter less, a wrong one, or two swapped.
bool isOneSlipFrom(std::string_view typed, std::string_view word) {
    for (; !typed.empty() && !word.empty() && typed.front() == word.front(); word.remove_prefix(1))
        typed.remove_prefix(1);
    for (; !typed.empty() && !word.empty() && typed.back() == word.back(); word.remove_suffix(1))
        typed.remove_suffix(1);
    return (typed.size() <= 1 && word.size() <= 1) ||
           (typed.size() == 2 && word.size() == 2 && typed[0] == word[1] && typed[1] == word[0]);
}

CsvReader openCaseFile(const std::string& file, Level& level) {
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        throw errorIn(file, "the cases are read twice, so they must be in a plain file");
    return {file, [&](std::string_view cell) { return pathFault(level, cell).empty(); }};
}

} // namespace

bool startsWithLevelKey(std::string_view name) {
    return levelType().find(firstKeyOf(name)) != noIndex;
}

CaseFile::CaseFile(const std::string& file, Level level) : name_(file), reader_(openCaseFile(file, level)) {
    for (std::size_t column = 0; column < reader_.header().size(); ++column) {
        const std::string& name = reader_.header()[column];
        if (name.empty() || equalIgnoringCase(name, "case"))
            continue;
        const bool isLabel = !startsWithLevelKey(reader_.name(column));
        // To pass over it would hide a mistyped path.
        if (const std::string fault = isLabel ? "" : pathFault(level, name); !fault.empty())
            throw reader_.formError("the column " + inQuotes(name) + " is not a path: " + fault);
        const auto place = static_cast<std::ptrdiff_t>(isLabel ? labels_++ : names_.size());
        names_.insert(names_.begin() + place, name);
        columns_.insert(columns_.begin() + place, column);
    }
    if (std::ranges::all_of(names_, [](const std::string& name) { return parseNumber(name).has_value(); }))
        throw error("expected a header of paths, such as friction.scale");
}

void CaseFile::warnOfSlips(Diagnostics& diagnostics) const {
    const auto warn = [&](const std::string& message) {
        diagnostics.add({Severity::Warning, name_.string(), {reader_.line(), 0}, {}, message});
    };
    for (const std::string& label : std::span(names_).first(labels_))
        for (const Field& field : levelType().fields())
            if (isOneSlipFrom(lowercase(firstKeyOf(label)), lowercase(field.key)))
                warn("the column " + inQuotes(label) +
                     " is only a label, and changes nothing; did you mean " + inQuotes(field.key) + "?");
    if (labels_ == names_.size())
        warn("every column is only a label; a path starts with a key of the level, as friction.scale does");
}

bool CaseFile::next() {
    ++row_;
    return reader_.next();
}

std::string CaseFile::value(std::size_t place) const {
    if (place < labels_)
        return std::string(reader_.name(columns_[place]));
    std::string cell = reader_.value(columns_[place]);
    if (cell.empty())
        throw error("there is no value for " + names_[place] + "; write null for its default");
    return cell;
}

void CaseFile::fill(std::int64_t row, const SweepLayout& layout, CaseRow& target) {
    while (row_ < row)
        if (!next())
            throw error("it was changed while the sweep ran");
    target.fit(layout);
    for (std::size_t i = 0; i < names_.size(); ++i)
        if (layout.paths[i].isText)
            target.texts[i] = value(i);
        else
            target.numbers[i] = withoutSignedZero(parseNumber(value(i)).value_or(0));
}

} // namespace ferretsim
