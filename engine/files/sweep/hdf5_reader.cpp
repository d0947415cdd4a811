#include "files/hdf5/input.hpp"
#include "files/sweep/hdf5.hpp"

#include <algorithm>
#include <map>

namespace ferretsim {
namespace {

class ShardHdf5Reader final : public ShardReader {
public:
    ShardHdf5Reader(std::string name, hdf5::Handle file, const ShardMark& mark, const TableLayout& bodies)
        : ShardReader(mark), name_(std::move(name)), file_(std::move(file)),
          range_(mark.shard.of(mark.cases)) {
        readColumnNames();
        layout_.level = hdf5::readLevelText(file_);
        layout_.levelFiles = hdf5::readLevelFiles(file_);
        if (hdf5::hasMember(file_, "bodies") &&
            std::ranges::count(layout_.paths, "bodies", &PathColumn::name) == 0) {
            std::vector<double> times = cellsOf<double>("time");
            layout_.trajectories = {std::move(times), cellsOf<std::string>("bodies/name"), &bodies};
        }
    }

    [[nodiscard]] const SweepLayout& layout() const override { return layout_; }

    bool read(std::vector<CaseRow>& rows) override {
        constexpr std::size_t mostNumbers = 1 << 19;
        const std::size_t numbers = std::max<std::size_t>(layout_.numbersInRow(), 64);
        rows.resize(std::min(static_cast<std::size_t>(range_.size() - taken_),
                             std::max<std::size_t>(mostNumbers / numbers, 1)));
        if (rows.empty())
            return false;
        box_ = {{static_cast<hsize_t>(taken_)}, {rows.size()}};
        for (CaseRow& row : rows) {
            row.index = range_.begin + taken_++;
            row.fit(layout_);
        }
        hdf5::reading(name_, [&] {
            readColumns(rows);
            if (layout_.trajectories)
                readTrajectories(*layout_.trajectories, rows);
        });
        return true;
    }

private:
    const hdf5::Handle& dataset(const std::string& name) {
        if (!datasets_.contains(name))
            datasets_.emplace(name, hdf5::openMember(file_, name));
        return datasets_.at(name);
    }

    template <class Cell>
    std::vector<Cell> cellsOf(const std::string& name, const hdf5::Box& box = {}) {
        std::vector<Cell> cells;
        hdf5::readCells(dataset(name), box, cells);
        return cells;
    }

    /// For the rows in hand.
    template <class Cell>
    std::vector<Cell> blockOf(const std::string& name, std::size_t cellsInRow = 1) {
        std::vector<Cell> cells = cellsOf<Cell>(name, box_);
        if (cells.size() != box_.size.front() * cellsInRow)
            throw hdf5::Error(name + " has the wrong shape");
        return cells;
    }

    void readColumnNames() {
        const std::optional<hdf5::SweepColumns> columns = hdf5::readSweepColumns(file_);
        if (!columns)
            throw hdf5::Error(hdf5::damagedSweep);
        for (const std::string& path : columns->paths)
            layout_.paths.push_back({path, hdf5::holdsText(dataset(hdf5::datasetNameOf(path)))});
        layout_.measures = columns->measures;
        layout_.labels = mark().labels;
        layout_.cases = mark().cases;
        layout_.fingerprint = mark().fingerprint;
        double cases = 1;
        for (const double count : columns->grid) {
            layout_.grid.push_back(static_cast<std::int64_t>(std::clamp<double>(count, 1, mostCases)));
            cases *= static_cast<double>(layout_.grid.back());
        }
        if (!layout_.grid.empty() &&
            (layout_.grid.size() != layout_.paths.size() || cases != static_cast<double>(layout_.cases)))
            throw hdf5::Error(hdf5::damagedSweep);
    }

    void readColumns(std::vector<CaseRow>& rows) {
        const auto spread = [&](auto cells, auto place) {
            for (std::size_t i = 0; i < rows.size(); ++i)
                place(rows[i]) = std::move(cells[i]);
        };
        const std::size_t paths = layout_.paths.size();
        for (std::size_t i = 0; i < paths + layout_.measures.size(); ++i) {
            const std::string name =
                hdf5::datasetNameOf(i < paths ? layout_.paths[i].name : layout_.measures[i - paths]);
            if (i < paths && layout_.paths[i].isText)
                spread(
                    blockOf<std::string>(name), [&](CaseRow & row) -> auto& { return row.texts[i]; });
            else
                spread(
                    blockOf<double>(name), [&](CaseRow & row) -> auto& { return row.numbers[i]; });
        }
        spread(
            blockOf<std::string>("error"), [](CaseRow & row) -> auto& { return row.error; });
    }

    void readTrajectories(const TrajectoryLayout& layout, std::vector<CaseRow>& rows) {
        const std::size_t poses = layout.times.size() * layout.bodies.size();
        const std::size_t columns = layout.table->numberColumns().size();
        std::size_t firstColumn = 0;
        for (const Quantity& quantity : layout.table->quantities) {
            const std::size_t width = quantity.components.size();
            const std::vector<double> cells =
                blockOf<double>("bodies/" + std::string(quantity.name), poses * width);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                rows[i].trajectory.resize(poses * columns);
                for (std::size_t pose = 0; pose < poses; ++pose)
                    std::copy_n(&cells[(i * poses + pose) * width], width,
                                &rows[i].trajectory[pose * columns + firstColumn]);
            }
            firstColumn += width;
        }
    }

    std::string name_;
    hdf5::Handle file_;
    std::map<std::string, hdf5::Handle> datasets_; ///< kept open, since opening one checks all of it
    CaseRange range_;
    SweepLayout layout_;
    std::int64_t taken_ = 0; ///< rows
    hdf5::Box box_;          ///< the rows in hand
};

} // namespace

std::unique_ptr<ShardReader> shardHdf5Reader(const std::filesystem::path& file, const TableLayout& bodies) {
    return hdf5::reading(file.string(), [&]() -> std::unique_ptr<ShardReader> {
        hdf5::Handle root = hdf5::openOwnFile(file);
        const std::optional<ShardMark> mark =
            ShardMark::parse(hdf5::textAttribute(root, "shard").value_or(""));
        if (!mark)
            return nullptr;
        return std::make_unique<ShardHdf5Reader>(file.string(), std::move(root), *mark, bodies);
    });
}

} // namespace ferretsim
