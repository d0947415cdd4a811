#include "files/output_reader.hpp"

#include "files/sweep_table.hpp"
#include "support/text.hpp"
#include "tables/csv/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ferretsim {
namespace {

std::vector<std::string_view> columnsAfterTime(const TableLayout& layout) {
    std::vector<std::string_view> names = layout.keys;
    for (const auto& more : {layout.numberColumns(), layout.notes})
        names.insert(names.end(), more.begin(), more.end());
    return names;
}

CsvReader::ColumnTest anyColumnOf(KnownTables known) {
    std::vector<std::string_view> names{"time", "case", "error"};
    for (const TableLayout* layout : known)
        for (const std::string_view name : columnsAfterTime(*layout))
            names.push_back(name);
    return [names](std::string_view cell) {
        return std::ranges::any_of(names, [&](auto name) { return equalIgnoringCase(name, cell); });
    };
}

/// Of those whose keys it has, the one that explains most of the header.
const TableLayout& tableIn(const CsvReader& csv, KnownTables known) {
    const auto has = [&](std::string_view name) { return csv.findColumn(name).has_value(); };
    if (!has("time"))
        throw csv.formError("this is not an output of ferretsim: no header has a column time or case");
    const TableLayout* best = nullptr;
    std::ptrdiff_t most = 0;
    for (const TableLayout* layout : known) {
        const std::ptrdiff_t count = std::ranges::count_if(columnsAfterTime(*layout), has);
        if (count > most && count > std::ssize(layout->keys) && std::ranges::all_of(layout->keys, has)) {
            best = layout;
            most = count;
        }
    }
    if (best == nullptr)
        throw csv.formError("the header fits no table: expected columns such as time, body and x");
    return *best;
}

/// Counts the rows of each sample, since a table of fixed rows that ends with fewer was cut.
class SampleSizes {
public:
    void add(double time) {
        if (time != time_)
            previous_ = std::exchange(latest_, 0);
        time_ = time;
        ++latest_;
    }

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] std::size_t latest() const { return latest_; }
    [[nodiscard]] std::size_t previous() const { return previous_; }

private:
    double time_ = -std::numeric_limits<double>::infinity();
    std::size_t latest_ = 0;
    std::size_t previous_ = 0;
};

class CsvTableReader final : public TableReader {
public:
    CsvTableReader(CsvReader& csv, SampleSizes& sizes, const TableLayout& layout)
        : csv_(&csv), sizes_(&sizes), time_(csv.findColumn("time").value_or(0)), keys_(find(layout.keys)),
          numbers_(find(layout.numberColumns())), notes_(find(layout.notes)) {}

    [[nodiscard]] bool has(std::string_view column) const override {
        return csv_->findColumn(column).has_value();
    }

    bool next(StoredRow& row) override {
        if (!csv_->next())
            return false;
        row.time = csv_->number(time_);
        if (!std::isfinite(row.time))
            throw csv_->error("this row has no time");
        if (row.time < sizes_->time())
            throw csv_->error(
                fmt::format("time goes back from {} to {}; sort the rows by time", sizes_->time(), row.time));
        sizes_->add(row.time);
        readTexts(keys_, row.keys);
        readTexts(notes_, row.notes);
        readNumbers(row);
        return true;
    }

private:
    using Columns = std::vector<std::optional<std::size_t>>;

    [[nodiscard]] Columns find(std::span<const std::string_view> names) const {
        Columns columns;
        for (const std::string_view name : names)
            columns.push_back(csv_->findColumn(name));
        return columns;
    }

    void readTexts(const Columns& columns, std::vector<std::string>& texts) const {
        texts.clear();
        for (const std::optional<std::size_t>& column : columns)
            texts.emplace_back(column ? csv_->name(*column) : "");
    }

    void readNumbers(StoredRow& row) const {
        row.numbers.clear();
        row.openCell.reset();
        for (const std::optional<std::size_t>& column : numbers_) {
            if (column && !csv_->lineEnded() && *column + 1 == csv_->header().size())
                row.openCell = {row.numbers.size(), std::string(csv_->text(*column))};
            row.numbers.push_back(column ? csv_->number(*column) : std::numeric_limits<double>::quiet_NaN());
        }
    }

    CsvReader* csv_;
    SampleSizes* sizes_;
    std::size_t time_;
    Columns keys_;
    Columns numbers_;
    Columns notes_;
};

class CsvCaseReader final : public TableReader {
public:
    CsvCaseReader(CsvReader& csv, std::span<const std::string> names, SampleSizes& sizes,
                  const TableLayout& layout)
        : csv_(&csv), sizes_(&sizes), names_(names), case_(csv.findColumn("case").value_or(0)) {
        for (const std::string_view name : layout.notes)
            columns_.push_back(columnOf(name));
    }

    [[nodiscard]] bool has(std::string_view column) const override {
        return columnOf(column) < names_.size();
    }

    bool next(StoredRow& row) override {
        if (!csv_->next())
            return false;
        row.startCase(csv_->number(case_));
        if (!std::isfinite(row.time) || row.time <= sizes_->time())
            throw csv_->error("expected a higher case than in the row before; sort the rows by case");
        sizes_->add(row.time);
        for (const std::size_t column : columns_)
            if (column < names_.size())
                row.addCaseCell(csv_->tryNumber(column), csv_->name(column));
            else
                row.addCaseCell(std::nullopt, "");
        return true;
    }

private:
    [[nodiscard]] std::size_t columnOf(std::string_view name) const {
        return static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
    }

    CsvReader* csv_;
    SampleSizes* sizes_;
    std::span<const std::string> names_;
    std::size_t case_;
    std::vector<std::size_t> columns_;
};

class CsvSweepReader final : public OutputReader {
public:
    explicit CsvSweepReader(CsvReader csv) : csv_(std::move(csv)), names_(csv_.header()) {
        // Letter case counts in the others, since they hold the names of bodies.
        for (std::size_t column = 0; column < names_.size(); ++column) {
            std::string& name = names_[column];
            if (equalIgnoringCase(csv_.name(column), "case") || ShardMark::parse(name))
                name.clear();
            if (equalIgnoringCase(name, "error"))
                name = "error";
        }
    }

    [[nodiscard]] std::vector<const TableLayout*> tables() const override { return {}; }

    [[nodiscard]] std::vector<std::string> sweepColumns() const override {
        std::vector<std::string> columns = names_;
        std::erase(columns, "");
        return columns;
    }

    std::unique_ptr<TableReader> read(const TableLayout& layout) override {
        return std::make_unique<CsvCaseReader>(csv_, names_, sizes_, layout);
    }

    [[nodiscard]] std::optional<Provenance> provenance() const override { return std::nullopt; }
    [[nodiscard]] std::string signOfCut() const override {
        return sizes_.latest() == 0 ? "it has a header and no rows" : "";
    }
    [[nodiscard]] bool endsInMidLine() const override { return !csv_.lineEnded(); }
    [[nodiscard]] bool isText() const override { return true; }

private:
    CsvReader csv_;
    std::vector<std::string> names_; ///< of each column; empty if it holds no result
    SampleSizes sizes_;
};

class CsvOutputReader final : public OutputReader {
public:
    CsvOutputReader(CsvReader csv, KnownTables known)
        : csv_(std::move(csv)), layout_(&tableIn(csv_, known)) {}

    [[nodiscard]] std::vector<std::string> sweepColumns() const override { return {}; }
    [[nodiscard]] std::vector<const TableLayout*> tables() const override { return {layout_}; }
    [[nodiscard]] bool hasFurther(const TableLayout& /*layout*/, std::string_view column) const override {
        return csv_.findColumn(column).has_value();
    }

    std::unique_ptr<TableReader> read(const TableLayout& layout) override {
        return std::make_unique<CsvTableReader>(csv_, sizes_, layout);
    }

    [[nodiscard]] std::optional<Provenance> provenance() const override { return std::nullopt; }

    [[nodiscard]] std::string signOfCut() const override {
        if (layout_->rowSet == RowSet::Fixed && sizes_.latest() < sizes_.previous())
            return fmt::format("its last sample has {} of {} rows", sizes_.latest(), sizes_.previous());
        // It is common for a level to have no joints, contacts or events.
        if (sizes_.latest() == 0 && (layout_->rowSet == RowSet::One || layout_->name == "bodies"))
            return "it has a header and no rows";
        return "";
    }

    [[nodiscard]] bool endsInMidLine() const override { return !csv_.lineEnded(); }
    [[nodiscard]] bool isText() const override { return true; }

private:
    CsvReader csv_;
    const TableLayout* layout_;
    SampleSizes sizes_;
};

} // namespace

std::unique_ptr<OutputReader> openCsvOutput(const std::filesystem::path& file, KnownTables known) {
    CsvReader csv(file, anyColumnOf(known));
    if (csv.findColumn("case") && !csv.findColumn("time"))
        return std::make_unique<CsvSweepReader>(std::move(csv));
    return std::make_unique<CsvOutputReader>(std::move(csv), known);
}

} // namespace ferretsim
