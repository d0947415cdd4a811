#include "files/sweep/csv.hpp"

#include "support/text.hpp"
#include "tables/csv/cells.hpp"
#include "tables/csv/reader.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

namespace ferretsim {
namespace {

class SweepCsvWriter final : public SweepWriter {
public:
    SweepCsvWriter(TextOutput output, const SweepLayout& layout, const SweepPart& part)
        : output_(std::move(output)), layout_(layout), text_("case") {
        for (const std::string& name : layout.columnNames())
            text_ += ',' + nameCell(name);
        text_ += ",error";
        if (const std::optional<ShardMark> mark = part.mark(layout)) {
            text_ += ',' + mark->text();
            lineEnd_ = ",\n";
        }
        text_ += '\n';
    }

    void write(std::span<const CaseRow> rows) override {
        for (const CaseRow& row : rows) {
            if (row.line.empty())
                appendCsvRow(text_, layout_, row);
            else
                text_ += row.line;
            text_ += lineEnd_;
        }
        output_.write(text_);
        text_.clear();
    }

    void finish() override {
        output_.write(text_);
        output_.close();
    }

private:
    TextOutput output_;
    const SweepLayout& layout_;
    std::string text_;
    std::string_view lineEnd_ = "\n";
};

class ShardCsvReader final : public ShardReader {
public:
    /// Its columns are `case`, `error`, the mark, and those of the layout.
    ShardCsvReader(CsvReader reader, const ShardMark& mark, std::size_t caseColumn, std::size_t errorColumn)
        : ShardReader(mark), reader_(std::move(reader)), left_(mark.shard.of(mark.cases)), case_(caseColumn),
          error_(errorColumn) {
        layout_.cases = mark.cases;
        for (std::size_t column = 0; column < reader_.header().size(); ++column) {
            const std::string& name = reader_.header()[column];
            if (column == case_ || column == error_ || name.empty() || ShardMark::parse(name))
                continue;
            layout_.paths.push_back({std::string(reader_.name(column)), true});
            columns_.push_back(column);
        }
        if (mark.measures > columns_.size() || mark.labels > columns_.size() - mark.measures)
            throw reader_.error("this shard has lost some of its columns");
        const std::size_t paths = columns_.size() - mark.measures;
        for (const PathColumn& measure : std::span(layout_.paths).subspan(paths))
            layout_.measures.push_back(measure.name);
        layout_.paths.resize(paths);
        layout_.labels = mark.labels;
    }

    [[nodiscard]] const SweepLayout& layout() const override { return layout_; }

    bool read(std::vector<CaseRow>& rows) override {
        constexpr std::int64_t rowsAtOnce = 1024;
        rows.resize(static_cast<std::size_t>(std::min(left_.size(), rowsAtOnce)));
        if (rows.empty() && reader_.next())
            throw reader_.error("this row is past the shard's last case");
        for (CaseRow& row : rows)
            readRow(row);
        return !rows.empty();
    }

private:
    void readRow(CaseRow& row) {
        row.index = left_.begin++;
        if (!reader_.next())
            throw reader_.error(fmt::format("the shard was cut short: it ends before case {}", row.index));
        if (reader_.tryNumber(case_) != static_cast<double>(row.index))
            throw reader_.error(
                fmt::format("expected case {}, found {}", row.index, inQuotes(reader_.text(case_))));
        row.fit(layout_);
        for (std::size_t i = 0; i < layout_.paths.size(); ++i)
            row.texts[i] =
                i < layout_.labels ? std::string(reader_.name(columns_[i])) : reader_.value(columns_[i]);
        for (std::size_t i = layout_.paths.size(); i < columns_.size(); ++i)
            row.numbers[i] = reader_.number(columns_[i]);
        row.error = reader_.name(error_);
    }

    CsvReader reader_;
    CaseRange left_;
    std::size_t case_;
    std::size_t error_;
    std::vector<std::size_t> columns_; ///< of the layout
    SweepLayout layout_;
};

} // namespace

std::unique_ptr<ShardReader> shardCsvReader(const std::filesystem::path& file) {
    CsvReader reader(file, [](std::string_view cell) {
        return equalIgnoringCase(cell, "case") || equalIgnoringCase(cell, "error");
    });
    const std::optional<std::size_t> caseColumn = reader.findColumn("case");
    const std::optional<std::size_t> errorColumn = reader.findColumn("error");
    for (const std::string& name : reader.header())
        if (const std::optional<ShardMark> mark = ShardMark::parse(name); mark && caseColumn && errorColumn)
            return std::make_unique<ShardCsvReader>(std::move(reader), *mark, *caseColumn, *errorColumn);
    return nullptr;
}

void appendCsvRow(std::string& text, const SweepLayout& layout, const CaseRow& row) {
    std::array<char, longestNumber> digits{};
    const auto appendDigits = [&](const char* end) {
        text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
    };
    appendDigits(std::to_chars(digits.data(), digits.data() + digits.size(), row.index).ptr);
    for (std::size_t i = 0; i < row.numbers.size(); ++i) {
        text += ',';
        if (i >= layout.paths.size() || !layout.paths[i].isText) {
            if (!std::isnan(row.numbers[i]))
                appendDigits(writeNumber(digits.data(), row.numbers[i]));
        } else if (parseNumber(row.texts[i])) {
            text += row.texts[i]; // a minus sign does not make it a formula
        } else {
            text += nameCell(row.texts[i]);
        }
    }
    text += ',';
    if (!row.error.empty())
        text += nameCell(row.error);
}

std::unique_ptr<SweepWriter> sweepCsvWriter(TextOutput output, const SweepLayout& layout,
                                            const SweepPart& part) {
    return std::make_unique<SweepCsvWriter>(std::move(output), layout, part);
}

} // namespace ferretsim
