#include "study/sweep/case_file.hpp"

#include "files/csv_cells.hpp"
#include "level/slot.hpp"
#include "support/text.hpp"

namespace ferretsim {
namespace {

CsvReader openCaseFile(const std::string& file, Level level) {
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored))
        throw InputError(Diagnostic{
            Severity::Error, file, {}, {}, "the cases are read twice, so they must be in a plain file"});
    return {file, [&](std::string_view cell) {
                try {
                    const Slot slot(level, std::string(cell), "");
                    return true;
                } catch (const InputError&) {
                    return false;
                }
            }};
}

} // namespace

CaseFile::CaseFile(const std::string& file, const Level& level)
    : name_(file), reader_(openCaseFile(file, level)) {
    for (std::size_t column = 0; column < reader_.header().size(); ++column) {
        const std::string& name = reader_.header()[column];
        if (!name.empty() && !equalIgnoringCase(name, "case")) {
            paths_.push_back(name);
            columns_.push_back(column);
        }
    }
    if (paths_.empty())
        throw error("expected a header of paths, such as friction.scale");
}

bool CaseFile::next() {
    ++row_;
    return reader_.next();
}

std::string_view CaseFile::value(std::size_t path) {
    const std::string_view cell = reader_.name(columns_[path]);
    if (cell.empty())
        throw error("there is no value for " + paths_[path] + "; write null for its default");
    if (cell.find(',') != std::string_view::npos)
        if (const std::optional<double> number = reader_.tryNumber(columns_[path]))
            return pointed_ = numberCell(*number);
    return cell;
}

void CaseFile::fill(std::int64_t row, const SweepLayout& layout, CaseRow& target) {
    while (row_ < row)
        if (!next())
            throw error("it was changed while the sweep ran");
    target.fit(layout);
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        if (layout.paths[i].isText)
            target.texts[i] = value(i);
        else
            target.numbers[i] = withoutSignedZero(parseNumber(value(i)).value_or(0));
    }
}

} // namespace ferretsim
