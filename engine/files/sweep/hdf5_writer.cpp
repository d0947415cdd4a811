#include "files/hdf5/array.hpp"
#include "files/hdf5/heading.hpp"
#include "files/hdf5/table.hpp"
#include "files/json_list.hpp"
#include "files/sweep/hdf5.hpp"
#include "support/text.hpp"

#include <limits>
#include <variant>

namespace ferretsim {
namespace {

using NumberArray = hdf5::Array<double>;
using TextArray = hdf5::Array<std::string>;

/// For readers, and for merging, which must rebuild the whole sweep's file from shards alone.
std::string columnsJson(const SweepLayout& layout) {
    JsonText all('{');
    all.add("paths", jsonListOf(layout.paths, [](const PathColumn& path) { return jsonQuoted(path.name); }));
    all.add("measures", jsonListOf(layout.measures, jsonQuoted));
    all.add("grid", jsonListOf(layout.grid, [](std::int64_t count) { return std::to_string(count); }));
    return all.finish();
}

class SweepHdf5Writer final : public SweepWriter {
public:
    SweepHdf5Writer(const std::filesystem::path& file, std::string name, const SweepLayout& layout,
                    const SweepPart& part)
        : name_(std::move(name)), layout_(layout), file_(hdf5::createFile(file)),
          isGrid_(!layout.grid.empty() && layout.grid.size() + trajectoryAxes <= H5S_MAX_RANK &&
                  !part.shard && part.completeness == Completeness::Whole) {
        hdf5::writeHeading(file_, layout.level, layout.levelFiles);
        hdf5::setAttribute(file_, "sweep", columnsJson(layout));
        hdf5::setAttribute(file_, "complete", part.completeness == Completeness::Whole ? 1 : 0);
        if (const std::optional<ShardMark> mark = part.mark(layout))
            hdf5::setAttribute(file_, "shard", mark->text());
        if (isGrid_)
            shape_.assign(layout.grid.begin(), layout.grid.end());
        else
            shape_ = {static_cast<hsize_t>(part.range.size())};
        createColumns();
        if (layout.trajectories)
            createTrajectories(*layout.trajectories);
        else
            attachCaseScales();
    }

    void write(std::span<const CaseRow> rows) override {
        hdf5::writing(name_, [&] {
            for (const CaseRow& row : rows) {
                numbers_.front().add(static_cast<double>(row.index));
                for (std::size_t i = 0; i < layout_.measures.size(); ++i)
                    numbers_[i + 1].add(row.numbers[paths_.size() + i]);
                errors_->add(row.error);
                addPaths(row);
                if (layout_.trajectories)
                    addTrajectory(*layout_.trajectories, row.trajectory);
            }
        });
    }

    void finish() override {
        hdf5::writing(name_, [&] {
            hdf5::check(H5Fflush(file_.id(), H5F_SCOPE_LOCAL));
            numbers_.clear();
            paths_.clear();
            errors_.reset();
            quantities_.clear();
            file_.close();
        });
    }

private:
    static constexpr std::size_t trajectoryAxes = 3; ///< time, body and component

    [[nodiscard]] std::string scaleName(std::size_t axis) const {
        return isGrid_ ? hdf5::datasetNameOf(layout_.paths[axis].name) : "case";
    }

    [[nodiscard]] const hdf5::Handle& pathDataset(std::size_t path) const {
        return std::visit([](const auto& array) -> const hdf5::Handle& { return array.dataset(); },
                          paths_[path]);
    }

    [[nodiscard]] const hdf5::Handle& scale(std::size_t axis) const {
        return isGrid_ ? pathDataset(axis) : numbers_.front().dataset();
    }

    /// To all that has the cases' shape. The trajectories' other axes must come afterwards.
    void attachCaseScales() const {
        std::vector<const hdf5::Handle*> datasets{&errors_->dataset()};
        for (const NumberArray& array : std::span(numbers_).subspan(isGrid_ ? 0 : 1))
            datasets.push_back(&array.dataset());
        for (std::size_t path = 0; !isGrid_ && path < paths_.size(); ++path)
            datasets.push_back(&pathDataset(path));
        for (const NumberArray& array : quantities_)
            datasets.push_back(&array.dataset());
        std::vector<const hdf5::Handle*> scales(shape_.size());
        for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
            scales[axis] = &scale(axis);
            hdf5::makeScale(scale(axis), scaleName(axis));
        }
        hdf5::attachScales(datasets, scales);
    }

    void createColumns() {
        const hdf5::Handle text = hdf5::textType();
        numbers_.emplace_back(file_, "case", H5T_STD_I64LE, shape_);
        for (const PathColumn& path : layout_.paths) {
            const std::vector<hsize_t> shape{shape_[isGrid_ ? paths_.size() : 0]};
            if (path.isText)
                paths_.emplace_back(TextArray(file_, hdf5::datasetNameOf(path.name), text.id(), shape));
            else
                paths_.emplace_back(
                    NumberArray(file_, hdf5::datasetNameOf(path.name), H5T_IEEE_F64LE, shape));
        }
        for (const std::string& measure : layout_.measures)
            numbers_.emplace_back(file_, hdf5::datasetNameOf(measure), H5T_IEEE_F64LE, shape_);
        errors_ = std::make_unique<TextArray>(file_, "error", text.id(), shape_);
    }

    void createTrajectories(const TrajectoryLayout& layout) {
        hdf5::Series<double> times = hdf5::createTimeScale(file_, layout.times.size());
        for (const double time : layout.times) {
            times.add(time);
            times.endSlice();
        }
        times.flush();
        const hdf5::Handle group = hdf5::createGroup(file_, std::string(layout.table->name));
        TextArray names(group, "name", hdf5::textType().id(), {layout.bodies.size()});
        for (const std::string& body : layout.bodies)
            names.add(body);
        hdf5::makeScale(names.dataset(), "name");

        // xarray looks for a group's coordinates in that group.
        const auto link = [&](const hdf5::Handle& dataset, const std::string& name) {
            hdf5::check(H5Olink(dataset.id(), group.id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
        };
        link(times.dataset(), "time");
        for (std::size_t axis = 0; axis < shape_.size(); ++axis)
            link(scale(axis), scaleName(axis));

        for (const Quantity& quantity : layout.table->quantities) {
            std::vector<hsize_t> shape = shape_;
            shape.insert(shape.end(),
                         {layout.times.size(), layout.bodies.size(), quantity.components.size()});
            const hdf5::Handle& dataset =
                quantities_.emplace_back(group, std::string(quantity.name), H5T_IEEE_F64LE, shape).dataset();
            hdf5::setAttribute(dataset, "units", std::string(quantity.units));
        }
        attachCaseScales();
        for (std::size_t i = 0; i < quantities_.size(); ++i) {
            const hdf5::Handle& dataset = quantities_[i].dataset();
            hdf5::attachScale(dataset, shape_.size(), times.dataset());
            hdf5::attachScale(dataset, shape_.size() + 1, names.dataset());
            hdf5::attachScale(dataset, shape_.size() + 2,
                              hdf5::componentScale(group, layout.table->quantities[i].components.size()));
        }
    }

    /// A grid's coordinates are taken from the cases in which all other paths have their first values.
    void addPaths(const CaseRow& row) {
        std::int64_t stride = 1;
        for (std::size_t i = paths_.size(); i-- > 0;) {
            if (isGrid_) {
                const std::int64_t step = std::exchange(stride, stride * layout_.grid[i]);
                if (row.index >= stride || row.index % step != 0)
                    continue;
            }
            if (auto* texts = std::get_if<TextArray>(&paths_[i]))
                texts->add(row.texts[i]);
            else
                std::get<NumberArray>(paths_[i]).add(row.numbers[i]);
        }
    }

    void addTrajectory(const TrajectoryLayout& layout, const std::vector<double>& numbers) {
        std::size_t next = 0;
        for (std::size_t row = 0; row < layout.times.size() * layout.bodies.size(); ++row)
            for (std::size_t i = 0; i < quantities_.size(); ++i)
                for (std::size_t k = 0; k < layout.table->quantities[i].components.size(); ++k, ++next)
                    quantities_[i].add(next < numbers.size() ? numbers[next]
                                                             : std::numeric_limits<double>::quiet_NaN());
    }

    std::string name_;
    const SweepLayout& layout_;
    hdf5::Handle file_;
    bool isGrid_;
    std::vector<hsize_t> shape_;       ///< of the cases
    std::vector<NumberArray> numbers_; ///< `case`, and then the measures
    std::vector<std::variant<NumberArray, TextArray>> paths_;
    std::unique_ptr<TextArray> errors_;
    std::vector<NumberArray> quantities_;
};

} // namespace

void refuseTakenDatasetNames(const SweepLayout& layout) {
    const std::vector<std::string> names = layout.columnNames();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool isPath = i >= layout.labels && i < layout.paths.size();
        if (!isPath &&
            (names[i] == "level" || names[i] == "levelFiles" || names[i] == "bodies" || names[i] == "."))
            throw InputError("an HDF5 file needs the name " + inQuotes(names[i]) +
                             " for itself; rename that " + (i < layout.labels ? "label" : "measure"));
    }
}

std::unique_ptr<SweepWriter> sweepHdf5Writer(const std::filesystem::path& file, const std::string& name,
                                             const SweepLayout& layout, const SweepPart& part) {
    return hdf5::writing(name, [&] { return std::make_unique<SweepHdf5Writer>(file, name, layout, part); });
}

} // namespace ferretsim
