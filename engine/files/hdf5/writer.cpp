#include "files/hdf5/writer.hpp"

#include "files/hdf5/heading.hpp"
#include "files/hdf5/table.hpp"

namespace ferretsim {
namespace {

class Hdf5Writer final : public SampleWriter {
public:
    Hdf5Writer(const std::filesystem::path& file, std::string name, const Sample& example,
               const Hdf5Contents& contents)
        : name_(std::move(name)), file_(hdf5::createFile(file)) {
        hdf5::writeHeading(file_, contents.level, contents.levelFiles);
        const auto samples = static_cast<hsize_t>(contents.expectedSamples);
        times_ = std::make_unique<hdf5::Series<double>>(hdf5::createTimeScale(file_, samples));
        for (const Rows& rows : example.tables)
            groups_.emplace_back(file_, times_->dataset(), rows, samples);
    }

    void write(const Sample& sample) override {
        hdf5::writing(name_, [&] {
            if (!sample.onlyTimed) {
                times_->add(sample.time);
                times_->endSlice();
            }
            for (std::size_t i = 0; i < groups_.size(); ++i)
                if (!sample.onlyTimed || sample.tables[i].timed())
                    groups_[i].write(sample.time, sample.tables[i]);
        });
    }

    void finish(Completeness completeness) override {
        hdf5::writing(name_, [&] {
            times_->flush();
            for (hdf5::TableGroup& group : groups_)
                group.flush();
            hdf5::setAttribute(file_, "complete", completeness == Completeness::Whole ? 1 : 0);
            hdf5::check(H5Fflush(file_.id(), H5F_SCOPE_LOCAL));
            groups_.clear();
            times_.reset();
            file_.close();
        });
    }

private:
    std::string name_;
    hdf5::Handle file_;
    std::unique_ptr<hdf5::Series<double>> times_;
    std::vector<hdf5::TableGroup> groups_;
};

} // namespace

std::unique_ptr<SampleWriter> hdf5Writer(const std::filesystem::path& file, const std::string& name,
                                         const Sample& example, const Hdf5Contents& contents) {
    return hdf5::writing(name, [&] { return std::make_unique<Hdf5Writer>(file, name, example, contents); });
}

} // namespace ferretsim
