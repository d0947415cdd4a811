#include "files/csv/writer.hpp"

#include "tables/csv/cells.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace ferretsim {
namespace {

class CsvWriter final : public SampleWriter {
public:
    CsvWriter(TextOutput output, const TableLayout& layout)
        : output_(std::move(output)), buffer_("time"), appended_(layout.appended) {
        std::vector<std::string_view> numbers = layout.numberColumns();
        numbers.insert(numbers.end() - static_cast<std::ptrdiff_t>(appended_), layout.notes.begin(),
                       layout.notes.end());
        for (const auto& columns : {layout.keys, numbers})
            for (const std::string_view column : columns)
                buffer_.append(",").append(column);
        buffer_ += '\n';
        used_ = buffer_.size();
    }

    void write(const Sample& sample) override {
        std::string time = numberCell(sample.time);
        const Rows& rows = sample.tables.front();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rows.timed())
                time = numberCell(rows.time(row));
            writeRow(time, rows.keys(row), rows.numbers(row), rows.notes(row));
            if (used_ >= flushSize)
                flush();
        }
    }

    void finish(Completeness /*completeness*/) override {
        flush();
        output_.close();
    }

private:
    static constexpr std::size_t flushSize = std::size_t{256} * 1024;

    void writeRow(std::string_view time, std::span<const std::string_view> keys,
                  std::span<const double> numbers, std::span<const std::string_view> notes) {
        std::size_t room = (numbers.size() + 1) * (longestNumber + 1);
        for (const auto texts : {keys, notes})
            for (const std::string_view text : texts)
                room += longestCell(text) + 1;
        if (buffer_.size() < used_ + room)
            buffer_.resize(used_ + room);

        char* out = std::ranges::copy(time, buffer_.data() + used_).out;
        for (const std::string_view key : keys) {
            *out++ = ',';
            out = writeName(out, key);
        }
        for (const double number : numbers.first(numbers.size() - appended_)) {
            *out++ = ',';
            out = writeNumber(out, number);
        }
        for (const std::string_view note : notes) {
            *out++ = ',';
            out = writeName(out, note);
        }
        for (const double number : numbers.last(appended_)) {
            *out++ = ',';
            out = writeNumber(out, number);
        }
        *out++ = '\n';
        used_ = static_cast<std::size_t>(out - buffer_.data());
    }

    void flush() { output_.write({buffer_.data(), std::exchange(used_, 0)}); }

    TextOutput output_;
    std::string buffer_; ///< text up to `used_`, then room
    std::size_t appended_;
    std::size_t used_ = 0;
};

} // namespace

std::unique_ptr<SampleWriter> csvWriter(TextOutput output, const TableLayout& layout) {
    return std::make_unique<CsvWriter>(std::move(output), layout);
}

} // namespace ferretsim
