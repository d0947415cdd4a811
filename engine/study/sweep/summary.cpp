#include "study/sweep/summary.hpp"

#include "files/output_files.hpp"
#include "support/error_in.hpp"
#include "tables/csv/cells.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

namespace ferretsim {

Summary::Summary(const std::filesystem::path& file, const SweepLayout& layout) : file_(file) {
    requireCsv(file);
    refuseUnwritable({&file, 1});
    for (const std::string& measure : layout.measures)
        measures_.push_back({measure});
}

void Summary::requireCsv(const std::filesystem::path& file) {
    if (formatIfAny(file) != FileFormat::Csv)
        throw errorIn("--summary " + file.string(), "expected a name that ends in .csv");
}

void Summary::write(std::span<const CaseRow> rows) {
    for (const CaseRow& row : rows)
        for (std::size_t i = 0; i < measures_.size(); ++i)
            measures_[i].add(row.numbers[row.numbers.size() - measures_.size() + i]);
}

void Summary::finish() {
    std::string text = "measure,count,empty,mean,sd,min,p5,p50,p95,max\n";
    for (const Statistics& measure : measures_)
        text += measure.line();
    writeWholeFile(file_, text);
}

/// By Welford's method, which keeps its digits when the spread is small beside the mean.
void Summary::Statistics::add(double value) {
    if (std::isnan(value)) {
        ++empty;
        return;
    }
    lowest = count == 0 ? value : std::min(lowest, value);
    highest = count == 0 ? value : std::max(highest, value);
    const double offset = value - mean;
    mean += offset / static_cast<double>(++count);
    squares += offset * (value - mean);
    // Knuth's error-free sum, so that the mean of hits and misses is their exact share.
    const double before = std::exchange(sum, sum + value);
    const double taken = sum - before;
    lostFromSum += (before - (sum - taken)) + (value - taken);
    quantiles.add(value);
}

std::string Summary::Statistics::line() const {
    const std::string start = fmt::format("{},{},{},", nameCell(measure), count, empty);
    if (count == 0)
        return start + ",,,,,,\n";
    const std::string sd = count > 1 ? numberCell(std::sqrt(squares / static_cast<double>(count - 1))) : "";
    const std::vector<double> percentiles = quantiles.at(std::array{0.05, 0.5, 0.95});
    return start +
           fmt::format(
               "{},{},{},{},{},{},{}\n",
               numberCell(std::isfinite(sum) ? (sum + lostFromSum) / static_cast<double>(count) : mean), sd,
               numberCell(lowest), numberCell(percentiles[0]), numberCell(percentiles[1]),
               numberCell(percentiles[2]), numberCell(highest));
}

} // namespace ferretsim
