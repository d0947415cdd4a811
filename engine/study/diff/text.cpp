// The findings of a comparison, for people.
#include "study/diff/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ferretsim {
namespace {

constexpr std::size_t subjectsInText = 10;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class DiffText {
public:
    explicit DiffText(const DiffFindings& findings)
        : findings_(findings), labels_(findings.labels), ofSweep_(findings.tables.front().ofSweep) {}

    std::string whole() {
        addVerdict();
        for (const std::string& fault : findings_.faults)
            addLine(fault);
        for (const TableFindings& table : findings_.tables)
            if (!table.agree())
                addTable(table);
        if (findings_.level && !findings_.level->listed.empty())
            addLevel(*findings_.level);
        else if (findings_.level && !allAgree(findings_))
            addLine("\nThe levels are the same.");
        for (const std::string& remark : findings_.remarks)
            addLine(remark);
        return std::move(text_);
    }

    std::string gist() {
        constexpr std::size_t mostChanges = 3;
        for (const std::string& fault : findings_.faults)
            addLine(fault);
        if (findings_.level && findings_.level->listed.empty())
            addLine("The level has not changed.");
        for (std::size_t i = 0; findings_.level && i < std::min(findings_.level->listed.size(), mostChanges);
             ++i)
            addLine("The level has changed: " + changeText(findings_.level->listed[i]));
        if (const TableFindings* table = firstToPart(findings_); table != nullptr && table->first)
            addLine(fmt::format("The first difference is at {}, in {}: {}", at(table->first->time),
                                table->layout->name, partingText(*table->first)));
        else if (findings_.faults.empty())
            addLine("The files have different columns.");
        return std::move(text_);
    }

private:
    void addLine(std::string_view line) { text_.append(line).append("\n"); }

    [[nodiscard]] std::string at(double time) const {
        return ofSweep_ ? fmt::format("case {:.0f}", time) : fmt::format("{:.9g} s", time);
    }

    void addVerdict() {
        const std::string files = labels_[0] + " and " + labels_[1];
        const TableFindings* first = firstToPart(findings_);
        if (allAgree(findings_)) {
            std::vector<std::string> sizes;
            sizes.reserve(findings_.tables.size());
            for (const TableFindings& table : findings_.tables)
                sizes.push_back(fmt::format("{} ({})", table.layout->name, counted(table.rows, "row")));
            addLine(fmt::format("{} agree in {}.", files, fmt::join(sizes, ", ")));
        } else if (first != nullptr && first->first) {
            addLine(fmt::format("{} differ, first at {} in {}.", files, at(first->first->time),
                                first->layout->name));
        } else {
            addLine(files + " do not agree.");
        }
    }

    void addTable(const TableFindings& table) {
        addLine(fmt::format("\n{}: {} in both files, {} different", table.layout->name,
                            counted(table.rows, "row"), table.differingRows));
        if (table.first)
            addLine(fmt::format("  first {}at {}: {}", table.layout->rowSet == RowSet::Timed ? "event " : "",
                                at(table.first->time), partingText(*table.first)));
        for (const std::size_t side : {0, 1}) {
            if (!table.unmatchedColumns[side].empty())
                addLine(fmt::format("  columns only in {}: {}", labels_[side],
                                    fmt::join(table.unmatchedColumns[side], ", ")));
            if (const UnmatchedTimes& times = table.unmatchedTimes[side]; times.count > 0)
                addLine(fmt::format("  {} only in {}, from {} to {}",
                                    counted(times.count, ofSweep_ ? "case" : "sample"), labels_[side],
                                    at(times.first), at(times.last)));
        }
        if (table.subjects.empty())
            return;
        if (table.subjects.size() > 1 || table.layout->keys.empty())
            addLine("  worst: " + errorsText(table, table.overall));
        if (table.layout->keys.empty())
            return;
        for (const RankedSubject subject : worstSubjects(table, subjectsInText))
            addLine(fmt::format("  worst for {}: {}", subject->first, errorsText(table, subject->second)));
        if (table.subjects.size() > subjectsInText)
            addLine(fmt::format("  and {}{} more",
                                table.subjects.size() == TableFindings::mostSubjects ? "at least " : "",
                                table.subjects.size() - subjectsInText));
    }

    [[nodiscard]] std::string partingText(const Parting& parting) const {
        if (parting.column.empty())
            return fmt::format("{} is only in {}", parting.subject.empty() ? "it" : parting.subject,
                               labels_[parting.onlyIn]);
        return fmt::format("{}{}{} is {}", parting.column, parting.subject.empty() ? "" : " of ",
                           parting.subject, valuesText(parting.values[0], parting.values[1]));
    }

    [[nodiscard]] std::string valuesText(const std::string& a, const std::string& b) const {
        return fmt::format("{} in {} and {} in {}", a, labels_[0], b, labels_[1]);
    }

    [[nodiscard]] std::string errorsText(const TableFindings& table, const SubjectErrors& errors) const {
        std::vector<std::string> parts;
        for (const std::size_t side : {0, 1})
            if (errors.unmatched[side] > 0)
                parts.push_back(counted(errors.unmatched[side], "row") + " only in " + labels_[side]);
        for (std::size_t i = 0; i < errors.worst.size(); ++i) {
            const WorstError& worst = errors.worst[i];
            if (worst.error > 0)
                parts.push_back(fmt::format(
                    "{} {} at {}", table.quantities[i],
                    std::isinf(worst.error) ? "unlike" : fmt::format("{:.3g}", worst.error), at(worst.time)));
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    [[nodiscard]] std::string changeText(const LevelChange& change) const {
        return change.path + " is " +
               valuesText(change.values[0].value_or("absent"), change.values[1].value_or("absent"));
    }

    void addLevel(const LevelChanges& changes) {
        addLine("\nThe levels differ:");
        for (const LevelChange& change : changes.listed)
            addLine("  " + changeText(change));
        if (changes.more)
            addLine("  and more");
    }

    const DiffFindings& findings_;
    Both<std::string> labels_;
    bool ofSweep_;
    std::string text_;
};

} // namespace

std::string textOfFindings(const DiffFindings& findings) {
    return DiffText(findings).whole();
}

std::string gistOfFindings(const DiffFindings& findings) {
    return DiffText(findings).gist();
}

} // namespace ferretsim
