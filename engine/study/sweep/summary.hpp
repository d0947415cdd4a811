#pragma once

#include "files/pending_file.hpp"
#include "files/sweep_table.hpp"
#include "study/sweep/quantiles.hpp"

namespace ferretsim {

/// The file of --summary, with a row of statistics for each measure. Nothing is written before finish().
class Summary final : public SweepWriter {
public:
    /// Throws InputError if the file cannot be written.
    Summary(const std::filesystem::path& file, const SweepLayout& layout);

    /// Throws InputError unless it is named as a CSV file.
    static void requireCsv(const std::filesystem::path& file);

    void write(std::span<const CaseRow> rows) override;
    void finish() override;

private:
    struct Statistics {
        std::string measure;
        std::int64_t count = 0;
        std::int64_t empty = 0;
        double mean = 0;
        double squares = 0; ///< of the distances from the mean, summed
        double sum = 0, lostFromSum = 0;
        double lowest = 0;
        double highest = 0;
        Quantiles quantiles{};

        void add(double value);
        [[nodiscard]] std::string line() const;
    };

    std::filesystem::path file_;
    std::vector<Statistics> measures_;
};

} // namespace ferretsim
