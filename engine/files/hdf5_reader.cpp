#include "files/hdf5_input.hpp"
#include "files/output_reader.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ferretsim {
namespace {

constexpr hsize_t rowsReadAtOnce = 4096;

/// A text for each of a table's fixed rows. They lie end to end, since there may be a million.
class EntityTexts {
public:
    EntityTexts(const hdf5::Handle& dataset, hsize_t count) {
        const bool numbered = H5Tget_class(hdf5::Handle(H5Dget_type(dataset.id())).id()) != H5T_STRING;
        for (hsize_t first = 0; first < count; first += rowsReadAtOnce) {
            const hdf5::Box box{{first}, {std::min(rowsReadAtOnce, count - first)}};
            std::vector<double> numbers;
            std::vector<std::string> texts;
            if (numbered)
                hdf5::readCells(dataset, box, numbers);
            else
                hdf5::readCells(dataset, box, texts);
            for (const double number : numbers)
                texts.push_back(numberText(number));
            for (const std::string& text : texts)
                starts_.push_back(all_.append(text).size());
        }
    }

    std::string_view operator[](std::size_t entity) const {
        return std::string_view(all_).substr(starts_[entity], starts_[entity + 1] - starts_[entity]);
    }

private:
    std::string all_;
    std::vector<std::size_t> starts_{0};
};

/// A dataset, and the cells of it that have been read.
template <class Cell>
struct HeldCells {
    hdf5::Handle dataset;
    std::size_t width = 1; ///< cells in a row
    std::vector<Cell> cells = {};
};

/// A table is `slices_` × `entities_` rows. Unless its rows are fixed, a slice is one row.
class Hdf5TableReader final : public TableReader {
public:
    Hdf5TableReader(std::string file, const hdf5::Handle& root, const TableLayout& layout)
        : file_(std::move(file)), layout_(&layout), fixed_(layout.rowSet == RowSet::Fixed),
          group_(hdf5::openMember(root, std::string(layout.name))), slices_(lengthOf("time")),
          entities_(fixed_ ? lengthOf("name") : 1), times_{open("time", {slices_})} {
        for (const std::string_view key : layout.keys) {
            if (fixed_)
                entityKeys_.emplace_back(open(layout.keys.size() == 1 ? "name" : key, {entities_}),
                                         entities_);
            else
                rowKeys_.push_back({open(key, {slices_})});
        }
        for (const std::string_view note : layout.notes)
            notes_.emplace_back(open(note, {entities_}), entities_);
        for (const Quantity& quantity : layout.quantities) {
            hdf5::Shape shape{slices_};
            if (fixed_)
                shape.push_back(entities_);
            if (!quantity.components.empty())
                shape.push_back(quantity.components.size());
            quantities_.push_back({open(quantity.name, shape), quantity.columns().size()});
        }
    }

    [[nodiscard]] bool has(std::string_view /*column*/) const override { return true; }

    bool next(StoredRow& row) override {
        if (row_ == slices_ * entities_)
            return false;
        if (row_ == heldEnd_)
            hdf5::reading(file_, [&] { readBlock(); });
        const std::size_t held = row_ - heldStart_;
        const std::size_t entity = row_++ % entities_;
        row.time = times_.cells[held / entities_];
        row.keys.clear();
        for (const EntityTexts& key : entityKeys_)
            row.keys.emplace_back(key[entity]);
        for (const HeldCells<std::string>& key : rowKeys_)
            row.keys.push_back(key.cells[held]);
        row.notes.clear();
        for (const EntityTexts& note : notes_)
            row.notes.emplace_back(note[entity]);
        row.numbers.clear();
        for (const HeldCells<double>& quantity : quantities_)
            for (std::size_t i = 0; i < quantity.width; ++i)
                row.numbers.push_back(quantity.cells[held * quantity.width + i]);
        return true;
    }

private:
    [[nodiscard]] hdf5::Handle open(std::string_view name) const {
        if (!hdf5::hasMember(group_, std::string(name)))
            throw hdf5::Error(fmt::format("/{}/{} is missing", layout_->name, name));
        return hdf5::openMember(group_, std::string(name));
    }

    [[nodiscard]] hdf5::Handle open(std::string_view name, const hdf5::Shape& expected) const {
        hdf5::Handle dataset = open(name);
        if (const hdf5::Shape shape = hdf5::shapeOf(dataset); shape != expected)
            throw hdf5::Error(fmt::format("/{}/{} has the shape {}, where {} is expected", layout_->name,
                                          name, shape, expected));
        return dataset;
    }

    [[nodiscard]] hsize_t lengthOf(std::string_view name) const {
        const hdf5::Shape shape = hdf5::shapeOf(open(name));
        return shape.empty() ? 0 : shape.front();
    }

    /// Several whole slices, or a part of a large one.
    void readBlock() {
        const hsize_t slice = row_ / entities_;
        const hsize_t entity = row_ % entities_;
        const hsize_t sliceCount = std::clamp<hsize_t>(rowsReadAtOnce / entities_, 1, slices_ - slice);
        const hsize_t entityCount = std::min(rowsReadAtOnce, entities_ - entity);
        const hdf5::Box slices{{slice}, {sliceCount}};
        const hdf5::Box rows = fixed_ ? hdf5::Box{{slice, entity}, {sliceCount, entityCount}} : slices;

        hdf5::readCells(times_.dataset, slices, times_.cells);
        for (const double time : times_.cells)
            if (!std::isfinite(time) || time < std::exchange(latestTime_, time))
                throw hdf5::Error(fmt::format("/{}/time is out of order at {}", layout_->name, time));
        for (HeldCells<std::string>& key : rowKeys_)
            hdf5::readCells(key.dataset, rows, key.cells);
        for (HeldCells<double>& quantity : quantities_)
            hdf5::readCells(quantity.dataset, rows, quantity.cells);
        heldStart_ = row_;
        heldEnd_ = row_ + sliceCount * entityCount;
    }

    std::string file_;
    const TableLayout* layout_;
    bool fixed_;
    hdf5::Handle group_;
    hsize_t slices_;
    hsize_t entities_;
    HeldCells<double> times_;
    std::vector<EntityTexts> entityKeys_;
    std::vector<EntityTexts> notes_;
    std::vector<HeldCells<std::string>> rowKeys_;
    std::vector<HeldCells<double>> quantities_;
    hsize_t row_ = 0;
    hsize_t heldStart_ = 0;
    hsize_t heldEnd_ = 0;
    double latestTime_ = -std::numeric_limits<double>::infinity();
};

Provenance provenanceIn(const hdf5::Handle& root) {
    std::vector<std::string> level;
    hdf5::readCells(hdf5::openMember(root, "level"), {}, level);
    if (level.size() != 1)
        throw hdf5::Error("/level is not one string");
    Provenance provenance{hdf5::textAttribute(root, "programVersion").value_or(""), std::move(level[0]), {}};
    if (!hdf5::hasMember(root, "levelFiles"))
        return provenance;
    const hdf5::Handle files = hdf5::openMember(root, "levelFiles");
    for (int i = 0; hdf5::hasMember(files, std::to_string(i)); ++i) {
        const hdf5::Handle file = hdf5::openMember(files, std::to_string(i));
        provenance.levelFiles.push_back(
            {hdf5::textAttribute(file, "name").value_or(""), hdf5::readBytes(file)});
    }
    return provenance;
}

class Hdf5OutputReader final : public OutputReader {
public:
    Hdf5OutputReader(const std::filesystem::path& file, KnownTables known)
        : file_(file.string()), root_(hdf5::openOwnFile(file)),
          complete_(hdf5::integerAttribute(root_, "complete") == 1) {
        for (const TableLayout* layout : known)
            if (hdf5::hasMember(root_, std::string(layout->name)))
                tables_.push_back(layout);
    }

    [[nodiscard]] std::vector<const TableLayout*> tables() const override { return tables_; }

    std::unique_ptr<TableReader> read(const TableLayout& layout) override {
        return hdf5::reading(file_, [&] { return std::make_unique<Hdf5TableReader>(file_, root_, layout); });
    }

    [[nodiscard]] std::optional<Provenance> provenance() const override {
        return hdf5::reading(file_, [&] { return provenanceIn(root_); });
    }

    [[nodiscard]] std::string signOfCut() const override { return complete_ ? "" : "its run stopped short"; }
    [[nodiscard]] bool endsInMidLine() const override { return false; }
    [[nodiscard]] bool isText() const override { return false; }

private:
    std::string file_;
    hdf5::Handle root_;
    bool complete_;
    std::vector<const TableLayout*> tables_;
};

} // namespace

std::unique_ptr<OutputReader> openHdf5Output(const std::filesystem::path& file, KnownTables known) {
    return hdf5::reading(file.string(), [&] { return std::make_unique<Hdf5OutputReader>(file, known); });
}

} // namespace ferretsim
