#pragma once

#include "study/case_runner.hpp"
#include "study/sweep/plan.hpp"
#include "study/sweep/totals.hpp"

#include <atomic>

namespace ferretsim {

/// The cases that are being run. Each row is written by the one driver that has its case.
struct CaseBlock {
    std::int64_t begin = 0;
    std::vector<CaseRow> rows;           ///< kept from block to block, so that they keep their memory
    std::vector<std::string> warnings;   ///< for each row, one that the unchanged level does not have
    std::vector<std::string> shortfalls; ///< for each row, where a solve ended far from its tolerance
    bool wantsLines = false;             ///< CaseRow::line, which is quicker made on many threads
    SweepTotals* totals = nullptr;       ///< if they are wanted
    std::atomic<std::int64_t> finished = 0;
};

/// The plan and the block must outlive it.
std::unique_ptr<CaseDriver> sweepDriver(const SweepPlan& plan, CaseBlock& block);

} // namespace ferretsim
