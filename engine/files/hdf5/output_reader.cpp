#include "files/output_reader.hpp"

#include "files/hdf5/input.hpp"
#include "support/text.hpp"
#include "tables/csv/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hdf5_hl.h>

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

/// A dataset of either numbers or text.
class AnyCells {
public:
    explicit AnyCells(hdf5::Handle dataset) {
        if (hdf5::holdsText(dataset))
            texts_.emplace(std::move(dataset));
        else
            numbers_.emplace(std::move(dataset));
    }

    void advance() {
        if (texts_)
            text_ = texts_->next();
        if (numbers_)
            number_ = numbers_->next();
    }

    [[nodiscard]] std::string text() const { return texts_ ? text_ : numberText(number_); }

    /// Unless it is text that is no number.
    [[nodiscard]] std::optional<double> number() const { return texts_ ? numberInCell(text_) : number_; }

private:
    std::optional<hdf5::CellStream<std::string>> texts_;
    std::optional<hdf5::CellStream<double>> numbers_;
    std::string text_;
    double number_ = 0;
};

/// A text for each of a table's fixed rows. They lie end to end, since there may be a million.
class EntityTexts {
public:
    EntityTexts(hdf5::Handle dataset, hsize_t count) {
        AnyCells cells(std::move(dataset));
        for (hsize_t entity = 0; entity < count; ++entity) {
            cells.advance();
            starts_.push_back(all_.append(cells.text()).size());
        }
    }

    std::string_view operator[](std::size_t entity) const {
        return std::string_view(all_).substr(starts_[entity], starts_[entity + 1] - starts_[entity]);
    }

private:
    std::string all_;
    std::vector<std::size_t> starts_{0};
};

/// A table is `slices_` × `entities_` rows. Unless its rows are fixed, a slice is one row.
/// In a sweep it has that many for each case, and `cases` is their shape.
class Hdf5TableReader final : public TableReader {
public:
    Hdf5TableReader(std::string file, const hdf5::Handle& root, const TableLayout& layout,
                    const hdf5::Shape& cases = {})
        : file_(std::move(file)), layout_(&layout), fixed_(layout.rowSet == RowSet::Fixed),
          group_(hdf5::openMember(root, std::string(layout.name))), slices_(lengthOf("time")),
          entities_(fixed_ ? lengthOf("name") : 1), rows_(hdf5::cellsIn(cases) * slices_ * entities_),
          times_(open("time", {slices_})) {
        for (const std::string_view key : layout.keys)
            if (fixed_)
                entityKeys_.emplace_back(open(layout.keys.size() == 1 ? "name" : key, {entities_}),
                                         entities_);
            else
                rowKeys_.emplace_back(open(key, {slices_}));
        for (const std::string_view note : layout.notes)
            notes_.emplace_back(open(note, {entities_}), entities_);
        for (const Quantity& quantity : layout.quantities) {
            hdf5::Shape shape = cases;
            shape.push_back(slices_);
            if (fixed_)
                shape.push_back(entities_);
            if (!quantity.components.empty())
                shape.push_back(quantity.components.size());
            quantities_.emplace_back(open(quantity.name, shape));
        }
    }

    [[nodiscard]] bool has(std::string_view /*column*/) const override { return true; }

    bool next(StoredRow& row) override {
        if (row_ == rows_)
            return false;
        hdf5::reading(file_, [&] { readRow(row); });
        return true;
    }

    [[nodiscard]] hsize_t rowsInCase() const { return slices_ * entities_; }

private:
    [[nodiscard]] hdf5::Handle open(std::string_view name) const {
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

    void readRow(StoredRow& row) {
        const std::size_t entity = row_ % entities_;
        if (entity == 0) {
            const double before = std::exchange(time_, times_.next());
            if (!std::isfinite(time_) || (time_ < before && row_ % rowsInCase() != 0))
                throw hdf5::Error(fmt::format("/{}/time is out of order at {}", layout_->name, time_));
        }
        ++row_;
        row.time = time_;
        row.keys.clear();
        for (const EntityTexts& key : entityKeys_)
            row.keys.emplace_back(key[entity]);
        for (hdf5::CellStream<std::string>& key : rowKeys_)
            row.keys.push_back(key.next());
        row.notes.clear();
        for (const EntityTexts& note : notes_)
            row.notes.emplace_back(note[entity]);
        row.numbers.clear();
        for (std::size_t i = 0; i < quantities_.size(); ++i)
            for (std::size_t left = layout_->quantities[i].columns().size(); left > 0; --left)
                row.numbers.push_back(quantities_[i].next());
    }

    std::string file_;
    const TableLayout* layout_;
    bool fixed_;
    hdf5::Handle group_;
    hsize_t slices_;
    hsize_t entities_;
    hsize_t rows_;
    hdf5::CellStream<double> times_;
    std::vector<EntityTexts> entityKeys_;
    std::vector<EntityTexts> notes_;
    std::vector<hdf5::CellStream<std::string>> rowKeys_;
    std::vector<hdf5::CellStream<double>> quantities_;
    hsize_t row_ = 0;
    double time_ = 0;
};

/// None for a run.
std::vector<std::string> sweepColumnsIn(const hdf5::Handle& root) {
    const std::optional<hdf5::SweepColumns> columns = hdf5::readSweepColumns(root);
    if (!columns)
        return {};
    std::vector<std::string> names = columns->paths;
    names.insert(names.end(), columns->measures.begin(), columns->measures.end());
    names.emplace_back("error");
    return names;
}

/// A sweep's cases, whose shape is that of its dataset `error`.
class Hdf5CaseReader final : public TableReader {
public:
    Hdf5CaseReader(std::string file, const hdf5::Handle& root, const TableLayout& layout)
        : file_(std::move(file)), errors_(hdf5::openMember(root, "error")), shape_(hdf5::shapeOf(errors_)),
          count_(hdf5::cellsIn(shape_)), present_(sweepColumnsIn(root)),
          numbers_(hdf5::openMember(root, "case")) {
        std::ranges::sort(present_);
        for (const std::string_view name : layout.notes)
            columns_.push_back(has(name) ? std::optional(open(root, hdf5::datasetNameOf(name)))
                                         : std::nullopt);
    }

    [[nodiscard]] bool has(std::string_view column) const override {
        return std::ranges::binary_search(present_, column);
    }

    bool next(StoredRow& row) override {
        if (case_ == count_)
            return false;
        hdf5::reading(file_, [&] { readRow(row); });
        ++case_;
        return true;
    }

    [[nodiscard]] const hdf5::Shape& shape() const { return shape_; }

private:
    struct Column {
        AnyCells cells;
        hsize_t casesInCell; ///< more than 1 for the values along any axis of a grid but the last
    };

    [[nodiscard]] Column open(const hdf5::Handle& root, const std::string& name) const {
        hdf5::Handle dataset = hdf5::openMember(root, name);
        const hdf5::Shape shape = hdf5::shapeOf(dataset);
        if (shape == shape_)
            return {AnyCells(std::move(dataset)), 1};
        for (unsigned axis = 0; axis < shape_.size(); ++axis)
            if (shape == hdf5::Shape{shape_[axis]} && H5DSis_attached(errors_.id(), dataset.id(), axis) > 0)
                return {AnyCells(std::move(dataset)), hdf5::cellsIn(std::span(shape_).subspan(axis + 1))};
        throw hdf5::Error(fmt::format("/{} has the shape {}, where {} is expected", name, shape, shape_));
    }

    void readRow(StoredRow& row) {
        const double before = std::exchange(number_, numbers_.next());
        if (!std::isfinite(number_) || number_ < before)
            throw hdf5::Error("/case is out of order");
        row.startCase(number_);
        for (std::optional<Column>& column : columns_) {
            if (column && case_ % column->casesInCell == 0)
                column->cells.advance();
            const std::optional<double> number = column ? column->cells.number() : std::nullopt;
            row.addCaseCell(number, column && !number ? column->cells.text() : "");
        }
    }

    std::string file_;
    hdf5::Handle errors_;
    hdf5::Shape shape_;
    hsize_t count_;
    std::vector<std::string> present_;
    hdf5::CellStream<double> numbers_; ///< of the cases
    std::vector<std::optional<Column>> columns_;
    hsize_t case_ = 0;
    double number_ = 0;
};

class Hdf5TrajectoryReader final : public TableReader {
public:
    Hdf5TrajectoryReader(const std::string& file, const hdf5::Handle& root, const TableLayout& layout)
        : cases_(file, root, TableLayout{}), rows_(file, root, layout, cases_.shape()) {}

    [[nodiscard]] bool has(std::string_view /*column*/) const override { return true; }

    bool next(StoredRow& row) override {
        if (!rows_.next(row))
            return false;
        if (taken_++ % rows_.rowsInCase() == 0)
            cases_.next(case_);
        row.keys.push_back(fmt::format("at {:.6f} s", std::exchange(row.time, case_.time)));
        return true;
    }

private:
    Hdf5CaseReader cases_;
    Hdf5TableReader rows_;
    StoredRow case_;
    hsize_t taken_ = 0;
};

Provenance provenanceIn(const hdf5::Handle& root) {
    Provenance provenance;
    provenance.programVersion = hdf5::textAttribute(root, "programVersion").value_or("");
    provenance.level = hdf5::readLevelText(root);
    provenance.levelFiles = hdf5::readLevelFiles(root);
    return provenance;
}

class Hdf5OutputReader final : public OutputReader {
public:
    Hdf5OutputReader(const std::filesystem::path& file, KnownTables known)
        : file_(file.string()), root_(hdf5::openOwnFile(file)),
          complete_(hdf5::integerAttribute(root_, "complete") == 1), sweepColumns_(sweepColumnsIn(root_)) {
        for (const TableLayout* layout : known)
            if (hdf5::hasMember(root_, std::string(layout->name)))
                tables_.push_back(layout);
    }

    [[nodiscard]] std::vector<const TableLayout*> tables() const override { return tables_; }

    [[nodiscard]] bool hasFurther(const TableLayout& layout, std::string_view column) const override {
        return hdf5::reading(file_, [&] {
            return hdf5::hasMember(hdf5::openMember(root_, std::string(layout.name)), std::string(column));
        });
    }

    std::unique_ptr<TableReader> read(const TableLayout& layout) override {
        return hdf5::reading(file_, [&]() -> std::unique_ptr<TableReader> {
            if (sweepColumns_.empty())
                return std::make_unique<Hdf5TableReader>(file_, root_, layout);
            if (layout.name == casesTableName)
                return std::make_unique<Hdf5CaseReader>(file_, root_, layout);
            return std::make_unique<Hdf5TrajectoryReader>(file_, root_, layout);
        });
    }

    [[nodiscard]] std::vector<std::string> sweepColumns() const override { return sweepColumns_; }

    [[nodiscard]] std::optional<std::size_t> sweepPathCount() const override {
        const auto description = hdf5::reading(file_, [&] { return hdf5::textAttribute(root_, "sweep"); });
        const Json columns = parseJson(description.value_or("{}"), "the attribute sweep");
        const Json* paths = columns.member("paths");
        return paths != nullptr ? paths->items.size() : 0;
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
    std::vector<std::string> sweepColumns_;
    std::vector<const TableLayout*> tables_;
};

} // namespace

std::unique_ptr<OutputReader> openHdf5Output(const std::filesystem::path& file, KnownTables known) {
    return hdf5::reading(file.string(), [&] { return std::make_unique<Hdf5OutputReader>(file, known); });
}

} // namespace ferretsim
