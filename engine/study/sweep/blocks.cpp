#include "study/sweep/blocks.hpp"

#include "study/sweep/case_driver.hpp"
#include "study/sweep/case_file.hpp"
#include "support/stopwatch.hpp"

#include <algorithm>
#include <thread>

namespace ferretsim {
namespace {

/// Finds how many cases take a quarter of a second. The sizes never show in a result.
class BlockSizer {
public:
    BlockSizer(const SweepLayout& layout, int threads) {
        const double fitting =
            std::floor(mostNumbers / static_cast<double>(layout.numbersInRow() + numbersInOverhead));
        most_ = std::clamp(fitting, 1.0, mostForThread * threads);
    }

    [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(size_); }

    /// Fewer cases than `least` would leave threads idle.
    void learn(double seconds, double least) {
        const double wanted = size_ * wantedSeconds / std::max(seconds, wantedSeconds / mostGrowth);
        size_ = std::min(least * std::ceil(wanted / least), most_);
    }

private:
    static constexpr double wantedSeconds = 0.25;
    static constexpr double mostGrowth = 8;

    static constexpr double mostForThread = 1024; ///< more would leave the cache
    static constexpr double mostNumbers = 1 << 22;
    static constexpr std::size_t numbersInOverhead = 64; ///< the size of a row besides its numbers

    double most_ = 1;
    double size_ = 1;
};

/// A file is read in order, so this cannot be left to the drivers.
void fillFromFile(CaseFile& file, const SweepPlan& plan, CaseBlock& block) {
    std::int64_t index = block.begin;
    for (CaseRow& row : block.rows)
        file.fill(plan.axes.front().positionOf(index++), plan.layout, row);
    if (file.changedAt() != plan.caseFileTime)
        throw file.error("it was changed while the sweep ran");
}

} // namespace

bool runCases(const SweepPlan& plan, CaseRange range, const Execution& execution,
              const SweepListener& listener) {
    CaseBlock block;
    block.wantsLines = listener.wantsLines;
    block.totals = listener.totals;
    CaseRunner runner([&] { return sweepDriver(plan, block); }, execution);
    const CaseRunner::KeepGoing keepGoing = [&, home = std::this_thread::get_id()] {
        if (std::this_thread::get_id() == home)
            listener.progress(static_cast<double>(block.finished.load(std::memory_order_relaxed)) /
                              static_cast<double>(range.size()));
        return !listener.stopped();
    };

    std::optional<CaseFile> caseFile;
    if (plan.request.caseFile)
        caseFile.emplace(*plan.request.caseFile, plan.level);
    BlockSizer sizer(plan.layout, execution.threads);
    for (block.begin = range.begin; block.begin < range.end; block.begin += std::ssize(block.rows)) {
        block.rows.resize(static_cast<std::size_t>(std::min(sizer.size(), range.end - block.begin)));
        block.warnings.assign(block.rows.size(), {});
        block.shortfalls.assign(block.rows.size(), {});
        if (caseFile)
            fillFromFile(*caseFile, plan, block);

        Stopwatch stopwatch;
        bool whole = false;
        stopwatch.time([&] {
            whole = keepGoing() && runner.run(block.begin, block.begin + std::ssize(block.rows), keepGoing);
        });
        if (block.totals != nullptr)
            block.totals->stepSeconds += stopwatch.seconds();
        if (!whole)
            return false;
        sizer.learn(stopwatch.seconds(), runner.casesAtOnce());
        for (std::size_t i = 0; i < block.rows.size(); ++i) {
            if (!block.warnings[i].empty())
                listener.warning(block.rows[i].index, block.warnings[i]);
            if (!block.shortfalls[i].empty())
                listener.shortfall(block.rows[i].index, block.shortfalls[i]);
        }
        listener.rows(block.rows);
    }
    return true;
}

} // namespace ferretsim
