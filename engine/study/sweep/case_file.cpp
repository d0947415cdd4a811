#include "study/sweep/case_file.hpp"

#include "level/keys/slot.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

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

CsvReader openCaseFile(const std::string& file, Level& level) {
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        throw errorIn(file, "the cases are read twice, so they must be in a plain file");
    return {file, [&](std::string_view cell) { return pathFault(level, cell).empty(); }};
}

} // namespace

CaseFile::CaseFile(const std::string& file, Level level) : name_(file), reader_(openCaseFile(file, level)) {
    for (std::size_t column = 0; column < reader_.header().size(); ++column) {
        const std::string& name = reader_.header()[column];
        if (name.empty() || equalIgnoringCase(name, "case"))
            continue;
        // To pass over it would hide a mistyped path.
        if (const std::string fault = pathFault(level, reader_.name(column)); !fault.empty())
            throw reader_.formError("the column " + inQuotes(name) + " is not a path: " + fault);
        paths_.push_back(name);
        columns_.push_back(column);
    }
    if (paths_.empty())
        throw error("expected a header of paths, such as friction.scale");
}

bool CaseFile::next() {
    ++row_;
    return reader_.next();
}

std::string CaseFile::value(std::size_t path) const {
    std::string cell = reader_.value(columns_[path]);
    if (cell.empty())
        throw error("there is no value for " + paths_[path] + "; write null for its default");
    return cell;
}

void CaseFile::fill(std::int64_t row, const SweepLayout& layout, CaseRow& target) {
    while (row_ < row)
        if (!next())
            throw error("it was changed while the sweep ran");
    target.fit(layout);
    for (std::size_t i = 0; i < paths_.size(); ++i)
        if (layout.paths[i].isText)
            target.texts[i] = value(i);
        else
            target.numbers[i] = withoutSignedZero(parseNumber(value(i)).value_or(0));
}

} // namespace ferretsim
