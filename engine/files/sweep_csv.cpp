#include "files/sweep_csv.hpp"

#include "files/csv_cells.hpp"
#include "support/text.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace ferretsim {
namespace {

void appendNameCell(std::string& text, std::string_view name) {
    const std::size_t start = text.size();
    text.resize(start + longestCell(name));
    text.resize(static_cast<std::size_t>(writeName(&text[start], name) - text.data()));
}

class SweepCsvWriter final : public SweepWriter {
public:
    SweepCsvWriter(TextOutput output, const SweepLayout& layout, const SweepPart& part)
        : output_(std::move(output)), layout_(layout), text_("case") {
        for (const PathColumn& path : layout.paths)
            appendNameCell(text_ += ',', path.name);
        for (const std::string& measure : layout.measures)
            appendNameCell(text_ += ',', measure);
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

} // namespace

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
            appendNameCell(text, row.texts[i]);
        }
    }
    text += ',';
    if (!row.error.empty())
        appendNameCell(text, row.error);
}

std::unique_ptr<SweepWriter> sweepCsvWriter(TextOutput output, const SweepLayout& layout,
                                            const SweepPart& part) {
    return std::make_unique<SweepCsvWriter>(std::move(output), layout, part);
}

} // namespace ferretsim
