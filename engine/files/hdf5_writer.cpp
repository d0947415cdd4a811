#include "files/hdf5_writer.hpp"

#include "files/hdf5_table.hpp"
#include "files/program_version.hpp"
#include "files/write_error.hpp"

#include <algorithm>
#include <array>

namespace ferretsim {
namespace {

template <class Action>
auto withFileName(const std::string& name, Action action) {
    try {
        return action();
    } catch (const hdf5::Error& error) {
        throw WriteError(name, error.what());
    }
}

class Hdf5Writer final : public SampleWriter {
public:
    Hdf5Writer(const std::filesystem::path& file, std::string name, const Sample& example,
               const Hdf5Contents& contents)
        : name_(std::move(name)), file_(hdf5::createFile(file)) {
        hdf5::setAttribute(file_, "format", "ferretsim");
        hdf5::setAttribute(file_, "formatVersion", hdf5FormatVersion);
        hdf5::setAttribute(file_, "programVersion", std::string(programVersion()));
        writeLevel(contents.level);
        writeLevelFiles(contents.levelFiles);
        const auto samples = static_cast<hsize_t>(contents.expectedSamples);
        times_ = std::make_unique<hdf5::Series<double>>(hdf5::createTimeScale(file_, samples));
        for (const Rows& rows : example.tables)
            groups_.emplace_back(file_, times_->dataset(), rows, samples);
    }

    void write(const Sample& sample) override {
        withFileName(name_, [&] {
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
        withFileName(name_, [&] {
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
    void writeLevel(const std::string& level) {
        const hdf5::Handle type = hdf5::textType();
        const hdf5::Handle dataset = hdf5::createDataset(file_, "level", type.id(), {}, {});
        const char* text = level.c_str();
        hdf5::check(H5Dwrite(dataset.id(), type.id(), H5S_ALL, H5S_ALL, H5P_DEFAULT,
                             static_cast<const void*>(&text)));
    }

    /// As bytes, since they need not be text. Their names may hold slashes, so they are numbered.
    void writeLevelFiles(const std::vector<NamedFile>& files) {
        if (files.empty())
            return;
        const hdf5::Handle group = hdf5::createGroup(file_, "levelFiles");
        for (std::size_t i = 0; i < files.size(); ++i) {
            const std::string& bytes = files[i].contents;
            const std::array<hsize_t, 1> size{bytes.size()};
            const std::array<hsize_t, 1> chunk{std::clamp<hsize_t>(bytes.size(), 1, 1 << 20)};
            const hdf5::Handle dataset =
                hdf5::createDataset(group, std::to_string(i), H5T_STD_U8LE, size, chunk);
            hdf5::setAttribute(dataset, "name", files[i].name);
            hdf5::check(
                H5Dwrite(dataset.id(), H5T_NATIVE_UCHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()));
        }
    }

    std::string name_;
    hdf5::Handle file_;
    std::unique_ptr<hdf5::Series<double>> times_;
    std::vector<hdf5::TableGroup> groups_;
};

} // namespace

std::unique_ptr<SampleWriter> hdf5Writer(const std::filesystem::path& file, const std::string& name,
                                         const Sample& example, const Hdf5Contents& contents) {
    return withFileName(name, [&] { return std::make_unique<Hdf5Writer>(file, name, example, contents); });
}

} // namespace ferretsim
