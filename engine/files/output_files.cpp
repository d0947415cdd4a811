#include "files/output_files.hpp"

#include "files/csv/writer.hpp"
#include "files/write_error.hpp"
#include "support/diagnostics.hpp"
#include "support/text.hpp"

namespace ferretsim {
namespace fs = std::filesystem;
namespace {

/// Through links, and whether or not they exist yet.
bool sameFile(const fs::path& a, const fs::path& b) {
    std::error_code error;
    if (fs::equivalent(a, b, error))
        return true;
    const fs::path whole = fs::weakly_canonical(fs::absolute(throughLinks(a)), error);
    return !error && whole == fs::weakly_canonical(fs::absolute(throughLinks(b)), error);
}

} // namespace

std::optional<FileFormat> formatIfAny(const fs::path& name) {
    const std::string ending = lowercase(name.extension().string());
    if (ending == ".csv")
        return FileFormat::Csv;
    if (ending == ".h5" || ending == ".hdf5")
        return FileFormat::Hdf5;
    return std::nullopt;
}

FileFormat formatOf(const fs::path& name) {
    if (const std::optional<FileFormat> format = formatIfAny(name))
        return *format;
    throw InputError("cannot write " + name.string() + ": expected a name that ends in .csv, .h5 or .hdf5" +
                     (lowercase(name.extension().string()) == ".html"
                          ? "; ferretsim view makes a page of a finished output"
                          : ""));
}

void refuseClashes(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const fs::path& output = outputs[i];
        for (const fs::path& input : inputs)
            if (sameFile(output, input) || sameFile(partialNameOf(throughLinks(output)), input))
                throw InputError("cannot write " + output.string() + ": it would overwrite the input " +
                                 input.string());
        for (const fs::path& earlier : outputs.first(i))
            if (sameFile(output, earlier))
                throw InputError("cannot write " + output.string() + ": it is given twice");
    }
}

OutputFiles::OutputFiles(std::span<const fs::path> names, const Sample& example,
                         const Hdf5Contents& contents) {
    for (const fs::path& name : names) {
        const FileFormat format = formatOf(name);
        File& file = files_.emplace_back(File{std::make_unique<PendingFile>(name), nullptr});
        const fs::path& scratch = file.pending->scratch();
        file.writer = format == FileFormat::Csv
                          ? csvWriter(TextOutput(scratch, name.string()), example.tables.front().layout())
                          : hdf5Writer(scratch, name.string(), example, contents);
    }
}

template <class Action>
void OutputFiles::File::dropOnError(Action action) {
    try {
        action();
    } catch (const WriteError&) {
        writer.reset();
        pending.reset();
        throw;
    }
}

void OutputFiles::File::finish(Completeness completeness) {
    if (writer)
        dropOnError([&] { writer->finish(completeness); });
    writer.reset();
}

void OutputFiles::write(const Sample& sample) {
    for (File& file : files_)
        file.dropOnError([&] { file.writer->write(sample); });
}

void OutputFiles::finish(Completeness completeness) {
    if (completeness == Completeness::Whole) {
        for (File& file : files_)
            file.finish(completeness);
        for (File& file : files_) {
            file.pending->keep();
            file.pending.reset();
        }
        return;
    }
    for (File& file : files_) {
        try {
            file.finish(completeness);
            if (file.pending)
                partialFiles_.push_back(file.pending->keepAsPartial());
        } catch (const WriteError&) {
            file.pending.reset(); // what stopped the run is the error to report
        }
    }
}

} // namespace ferretsim
