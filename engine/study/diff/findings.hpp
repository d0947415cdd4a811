// What a comparison found, before it is put into words.
#pragma once

#include "tables/layout.hpp"

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>

namespace ferretsim {

/// Something for each of the two files: A, then B.
template <class T>
using Both = std::array<T, 2>;

/// The first place at which a table differs.
struct Parting {
    double time = 0;
    std::string subject;           ///< the row's keys; empty where it has none, or a whole sample is missing
    std::string column = {};       ///< empty if the row or sample is missing from one file
    Both<std::string> values = {}; ///< as they are shown
    std::size_t onlyIn = 0;        ///< the file that has what the other lacks
};

/// The largest error, beyond its tolerance, of one quantity.
struct WorstError {
    double error = 0; ///< 0 if there is none; infinite for a NaN, and for text that differs
    double time = 0;
};

/// How the rows about one body, joint or pair differ.
struct SubjectErrors {
    std::vector<WorstError> worst;    ///< for each of TableFindings::quantities
    Both<std::size_t> unmatched = {}; ///< rows that the other file lacks
};

struct UnmatchedTimes {
    std::size_t count = 0;
    double first = 0;
    double last = 0;
};

/// How to compare two tables, as follows from their files.
struct DiffManner {
    bool looseNames = false; ///< names are the same if pandas or a spreadsheet could make one of the other
    bool ofSweep = false;    ///< NaN stands for an empty cell, and equals itself
};

struct TableFindings {
    /// Beyond this many, the subjects that part later count only in `overall`.
    static constexpr std::size_t mostSubjects = 100'000;

    const TableLayout* layout = nullptr;
    bool ofSweep = false;                     ///< its times are the numbers of cases
    std::vector<std::string_view> quantities; ///< the layout's, its notes, and for events their time
    std::size_t rows = 0;                     ///< that both have
    std::size_t differingRows = 0;            ///< of those
    std::optional<Parting> first;
    std::map<std::string, SubjectErrors> subjects;
    SubjectErrors overall;
    Both<UnmatchedTimes> unmatchedTimes;
    Both<std::vector<std::string_view>> unmatchedColumns;
    Both<bool> lostDigits = {};  ///< the file's last number is the start of the other's
    bool beyondRounding = false; ///< whether anything differs that saving with fewer digits cannot explain

    [[nodiscard]] bool agree() const {
        return !first && unmatchedColumns[0].empty() && unmatchedColumns[1].empty();
    }
};

struct LevelChange {
    std::string path;
    Both<std::optional<std::string>> values; ///< as JSON, perhaps shortened
};

struct LevelChanges {
    std::vector<LevelChange> listed;
    bool more = false;
};

struct DiffFindings {
    std::deque<TableLayout> layouts; ///< that the tables refer to
    Both<std::string> labels;
    std::vector<std::string> faults;  ///< why the files cannot agree whatever their numbers
    std::vector<std::string> remarks; ///< which do not count against them
    std::vector<TableFindings> tables;
    std::optional<LevelChanges> level; ///< if both files hold one
};

using RankedSubject = const std::pair<const std::string, SubjectErrors>*;

/// By missing rows, and then by the error of each quantity in turn, so bodies go by position.
std::vector<RankedSubject> worstSubjects(const TableFindings& table, std::size_t most);

/// Null if none parts. Of several at once, the first table.
const TableFindings* firstToPart(const DiffFindings& findings);

bool allAgree(const DiffFindings& findings);

/// As in DiffResult.
std::string textOfFindings(const DiffFindings& findings);
std::string gistOfFindings(const DiffFindings& findings);
std::string jsonOfFindings(const DiffFindings& findings);

} // namespace ferretsim
