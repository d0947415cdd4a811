#include "study/diff/findings.hpp"

#include <algorithm>

namespace ferretsim {

std::vector<RankedSubject> worstSubjects(const TableFindings& table, std::size_t most) {
    std::vector<RankedSubject> ranked;
    ranked.reserve(table.subjects.size());
    for (const auto& subject : table.subjects)
        ranked.push_back(&subject);
    std::ranges::stable_sort(ranked, [](RankedSubject a, RankedSubject b) {
        if (a->second.unmatched != b->second.unmatched)
            return a->second.unmatched > b->second.unmatched;
        return std::ranges::lexicographical_compare(b->second.worst, a->second.worst, {}, &WorstError::error,
                                                    &WorstError::error);
    });
    ranked.resize(std::min(ranked.size(), most));
    return ranked;
}

const TableFindings* firstToPart(const DiffFindings& findings) {
    const TableFindings* first = nullptr;
    double time = 0;
    for (const TableFindings& table : findings.tables)
        if (table.first && (first == nullptr || table.first->time < time)) {
            first = &table;
            time = table.first->time;
        }
    return first;
}

bool allAgree(const DiffFindings& findings) {
    return findings.faults.empty() && std::ranges::all_of(findings.tables, &TableFindings::agree);
}

} // namespace ferretsim
