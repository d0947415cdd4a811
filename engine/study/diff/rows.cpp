#include "study/diff/rows.hpp"

#include "math/elementary.hpp"
#include "support/text.hpp"
#include "tables/csv/cells.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ferretsim {
namespace {

constexpr double unboundedError = std::numeric_limits<double>::infinity();

std::string subjectOf(const StoredRow& row) {
    std::string subject;
    for (const std::string& key : row.keys)
        subject.append(subject.empty() || key.empty() ? "" : " ").append(key);
    return subject;
}

bool hasLostDigits(const StoredRow& row, const StoredRow& other) {
    if (!row.openCell)
        return false;
    const std::string whole = numberCell(other.numbers[row.openCell->column]);
    return whole.size() > row.openCell->text.size() && whole.starts_with(row.openCell->text);
}

} // namespace

bool explainedByRounding(double a, double b) {
    return std::abs(a - b) <= 1e-12 * std::abs(b) + 1e-15;
}

// For unit quaternions |a - b| = 2 sin(angle / 4) and |a + b| = 2 cos(angle / 4), which unlike their dot
// product is precise for small angles.
Turn turnBetween(std::span<const double> a, std::span<const double> b) {
    double apart = 0;
    double together = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        apart += (a[i] - b[i]) * (a[i] - b[i]);
        together += (a[i] + b[i]) * (a[i] + b[i]);
    }
    if (!std::isfinite(apart + together))
        return {1, unboundedError};
    const auto [least, most] = std::minmax(apart, together);
    return {apart <= together ? 1.0 : -1.0,
            least == 0 ? 0 : 4 * portable::atan2(std::sqrt(least), std::sqrt(most))};
}

RowComparison::RowComparison(const TableLayout& layout, Both<TableReader*> readers,
                             const DiffTolerances& tolerances, bool ofSweep)
    : relative_(tolerances.relative),
      eventTime_(tolerances.find({"time", layout.name}).value_or(tolerances.absolute)) {
    findings_.layout = &layout;
    findings_.ofSweep = ofSweep;
    std::vector<std::string_view>& names = findings_.quantities;
    for (const Quantity& quantity : layout.quantities) {
        const bool isRotation = quantity.components.size() == 4;
        if (isRotation)
            rotation_ = {numbers_.size(), tolerances.find({quantity.name})};
        for (const std::string_view column : quantity.columns()) {
            // An angle's tolerance takes the place of the components', unless those are named too.
            const double tolerance =
                isRotation && tolerances.find({quantity.name})
                    ? tolerances.find({column}).value_or(unboundedError)
                    : tolerances.find({column, quantity.name, layout.name}).value_or(tolerances.absolute);
            numbers_.push_back({column, names.size(), tolerance, inBoth(column, readers)});
        }
        names.push_back(quantity.name);
    }
    if (rotation_ &&
        !std::ranges::all_of(std::span(numbers_).subspan(rotation_->first, 4), &Column::inBoth)) {
        // Without all four there is no angle, so it bounds each of those that there are.
        for (Column& column : std::span(numbers_).subspan(rotation_->first, 4))
            column.tolerance = std::min(column.tolerance, rotation_->tolerance.value_or(unboundedError));
        rotation_.reset();
    }
    for (const std::string_view note : layout.notes) {
        if (const auto twin = std::ranges::find(numbers_, note, &Column::name); twin != numbers_.end()) {
            notes_.push_back(*twin); // a sweep's column
        } else {
            notes_.push_back({note, names.size(), 0, inBoth(note, readers)});
            names.push_back(note);
        }
    }
    if (layout.rowSet == RowSet::Timed)
        names.emplace_back("time");
    findings_.overall.worst.resize(names.size());
}

/// Notes a column that only one has.
bool RowComparison::inBoth(std::string_view column, Both<TableReader*> readers) {
    const Both<bool> has{readers[0]->has(column), readers[1]->has(column)};
    if (has[0] != has[1])
        findings_.unmatchedColumns[has[0] ? 0 : 1].push_back(column);
    return has[0] && has[1];
}

double RowComparison::eventTimeTolerance(double time) const {
    return std::max(sameTimeWithin, eventTime_ + relative_ * std::abs(time));
}

void RowComparison::compare(const StoredRow& a, const StoredRow& b) {
    rowDiffers_ = false;
    const double delay = std::abs(a.time - b.time);
    if (findings_.layout->rowSet == RowSet::Timed && delay > eventTimeTolerance(b.time)) {
        const StoredRow& earlier = a.time < b.time ? a : b;
        addError(earlier, findings_.quantities.size() - 1, delay);
        findings_.beyondRounding = true;
        if (isFirst(earlier.time))
            findings_.first = {earlier.time, subjectOf(b), "time", {numberCell(a.time), numberCell(b.time)}};
    }
    if (a.numbers != b.numbers)
        compareNumbers(a, b);
    compareNotes(a, b);
    ++findings_.rows;
    findings_.differingRows += rowDiffers_ ? 1 : 0;
    findings_.lostDigits[0] |= hasLostDigits(a, b);
    findings_.lostDigits[1] |= hasLostDigits(b, a);
}

void RowComparison::compareNumbers(const StoredRow& a, const StoredRow& b) {
    const std::size_t first = rotation_ ? rotation_->first : numbers_.size();
    const Turn turn =
        rotation_ ? turnBetween(std::span(a.numbers).subspan(first), std::span(b.numbers).subspan(first))
                  : Turn{};
    const bool turnedTooFar =
        rotation_ && turn.angle > rotation_->tolerance.value_or(unboundedError) + relative_;

    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        const Column& column = numbers_[i];
        const bool turned = i >= first && i < first + 4;
        const double mine = turned ? turn.sign * a.numbers[i] : a.numbers[i];
        const double theirs = b.numbers[i];
        if (!column.inBoth || mine == theirs || (findings_.ofSweep && std::isnan(mine) && std::isnan(theirs)))
            continue;
        const double error = std::isnan(mine - theirs) ? unboundedError : std::abs(mine - theirs);
        const bool within =
            error < unboundedError && error <= column.tolerance + relative_ * std::abs(theirs);
        if (within && !(turned && turnedTooFar))
            continue;
        addError(b, column.quantity, turned ? std::max(turn.angle, error) : error);
        findings_.beyondRounding |= !explainedByRounding(mine, theirs);
        if (isFirst(b.time))
            findings_.first = {b.time,
                               subjectOf(b),
                               std::string(column.name),
                               {numberCell(a.numbers[i]), numberCell(theirs)}};
    }
}

void RowComparison::compareNotes(const StoredRow& a, const StoredRow& b) {
    for (std::size_t i = 0; i < notes_.size(); ++i) {
        if (!notes_[i].inBoth || trimmed(a.notes[i]) == trimmed(b.notes[i]))
            continue;
        addError(b, notes_[i].quantity, unboundedError);
        findings_.beyondRounding = true;
        if (isFirst(b.time))
            findings_.first = {b.time,
                               subjectOf(b),
                               std::string(notes_[i].name),
                               {jsonQuoted(a.notes[i]), jsonQuoted(b.notes[i])}};
    }
}

void RowComparison::addUnmatchedRow(std::size_t side, const StoredRow& row) {
    for (SubjectErrors* errors : {&findings_.overall, errorsOf(row)})
        if (errors != nullptr)
            ++errors->unmatched[side];
    findings_.beyondRounding = true;
    if (isFirst(row.time))
        findings_.first = {.time = row.time, .subject = subjectOf(row), .onlyIn = side};
}

void RowComparison::addUnmatchedTime(std::size_t side, double time) {
    UnmatchedTimes& times = findings_.unmatchedTimes[side];
    if (times.count++ == 0)
        times.first = time;
    times.last = time;
    findings_.beyondRounding = true;
    if (isFirst(time))
        findings_.first = {.time = time, .subject = "", .onlyIn = side};
}

void RowComparison::addError(const StoredRow& row, std::size_t quantity, double error) {
    rowDiffers_ = true;
    for (SubjectErrors* errors : {&findings_.overall, errorsOf(row)})
        if (errors != nullptr && error > errors->worst[quantity].error)
            errors->worst[quantity] = {error, row.time};
}

bool RowComparison::isFirst(double time) const {
    return !findings_.first || time < findings_.first->time;
}

/// Null if there is no room for another subject.
SubjectErrors* RowComparison::errorsOf(const StoredRow& row) {
    std::string subject = subjectOf(row);
    if (const auto found = findings_.subjects.find(subject); found != findings_.subjects.end())
        return &found->second;
    if (findings_.subjects.size() == TableFindings::mostSubjects)
        return nullptr;
    SubjectErrors& errors = findings_.subjects[std::move(subject)];
    errors.worst.resize(findings_.quantities.size());
    return &errors;
}

} // namespace ferretsim
