#include "cli/terminal/table.hpp"

#include "cli/command.hpp"
#include "cli/terminal/terminal.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace ferretsim::cli {
namespace {

constexpr std::size_t mostRows = 40;
constexpr std::size_t gap = 2;

/// How many character cells it takes, which fmt knows but tells only through its padding.
std::size_t displayWidth(const std::string& text) {
    const std::size_t ample = 2 * text.size();
    return ample - (fmt::formatted_size("{:{}}", text, ample) - text.size());
}

/// A name must not be able to move the cursor.
std::string printable(std::string_view name) {
    const auto isControl = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    return std::ranges::any_of(name, isControl) ? fmt::format("{:?}", name) : std::string(name);
}

/// Some columns, side by side: the heading and then a line for each row.
struct Block {
    std::vector<std::string> lines;
    std::size_t width = 0;

    void append(const Block& right) {
        const std::size_t space = width > 0 ? gap : 0;
        lines.resize(right.lines.size());
        for (std::size_t i = 0; i < lines.size(); ++i)
            lines[i].append(space, ' ').append(right.lines[i]);
        width += space + right.width;
    }
};

enum class Align : std::uint8_t { Left, Right };

template <class CellAt>
Block column(std::string_view heading, std::size_t rows, Align align, CellAt cellAt) {
    Block block{{std::string(heading)}};
    for (std::size_t row = 0; row < rows; ++row)
        block.lines.push_back(cellAt(row));
    for (const std::string& cell : block.lines)
        block.width = std::max(block.width, displayWidth(cell));
    for (std::string& cell : block.lines)
        cell.insert(align == Align::Left ? cell.size() : 0, block.width - displayWidth(cell), ' ');
    return block;
}

/// Quantities that do not fit go below, with the keys again.
std::vector<Block> layOut(const Rows& rows, std::size_t shown, std::size_t width) {
    const TableLayout& layout = rows.layout();
    Block keys;
    if (rows.timed())
        keys.append(column("time", shown, Align::Right,
                           [&](std::size_t row) { return fmt::format("{:.6g}", rows.time(row)); }));
    for (std::size_t key = 0; key < layout.keys.size(); ++key)
        keys.append(column(layout.keys[key], shown, Align::Left,
                           [&](std::size_t row) { return printable(rows.keys(row)[key]); }));

    std::vector<Block> blocks;
    std::size_t index = 0;
    const auto add = [&](const Block& together) {
        if (blocks.empty() || blocks.back().width + gap + together.width > width)
            blocks.push_back(keys);
        blocks.back().append(together);
    };
    for (const Quantity& quantity : layout.quantities) {
        Block together;
        for (const std::string_view heading : quantity.columns()) {
            together.append(column(heading, shown, Align::Right, [&](std::size_t row) {
                return fmt::format("{:.6g}", rows.numbers(row)[index]);
            }));
            ++index;
        }
        add(together);
    }
    for (std::size_t note = 0; note < layout.notes.size(); ++note)
        add(column(layout.notes[note], shown, Align::Left,
                   [&](std::size_t row) { return printable(rows.notes(row)[note]); }));
    return blocks;
}

/// Timed rows are gathered from the whole run and shown at its end.
class TerminalTable final : public SampleWriter {
public:
    void write(const Sample& sample) override {
        const Rows& rows = sample.tables.front();
        if (!rows.timed()) {
            show(rows, rows.size(), fmt::format("at {:.6g} s", sample.time));
            return;
        }
        if (!gathered_)
            gathered_.emplace(rows.layout());
        for (std::size_t row = 0; row < rows.size() && gathered_->size() < mostRows; ++row)
            gathered_->addAt(rows.time(row), rows.keys(row), rows.numbers(row));
        gatheredCount_ += rows.size();
        lastTime_ = sample.time;
    }

    void finish(Completeness /*completeness*/) override {
        if (gathered_)
            show(*gathered_, gatheredCount_, fmt::format("until {:.6g} s", lastTime_));
    }

private:
    /// `rows` has at least the first few of `count`.
    void show(const Rows& rows, std::size_t count, const std::string& when) {
        const std::size_t shown = std::min(count, mostRows);
        std::string text = fmt::format("{}{} {}{}\n", std::exchange(separator_, "\n"), rows.layout().name,
                                       when, shown == 0 ? ": none" : "");
        if (shown > 0)
            for (const Block& block : layOut(rows, shown, terminalWidth(STDOUT_FILENO)))
                text += fmt::format("\n{}\n", fmt::join(block.lines, "\n"));
        if (shown < count)
            text += fmt::format("\nand {} more; choose with --bodies, or write them all with -o FILE.csv\n",
                                count - shown);
        print(text);
    }

    std::string_view separator_;
    std::optional<Rows> gathered_;
    std::size_t gatheredCount_ = 0;
    double lastTime_ = 0;
};

} // namespace

std::unique_ptr<SampleWriter> terminalTable() {
    return std::make_unique<TerminalTable>();
}

} // namespace ferretsim::cli
