#include "files/sweep/files.hpp"

#include "files/output_files.hpp"
#include "files/sweep/csv.hpp"
#include "files/sweep/hdf5.hpp"

namespace ferretsim {

SweepFiles::SweepFiles(std::span<const std::filesystem::path> names, const SweepLayout& layout,
                       const SweepPart& part)
    : completeness_(part.completeness) {
    for (const std::filesystem::path& name : names) {
        const FileFormat format = formatOf(name);
        auto pending = std::make_unique<PendingFile>(name);
        auto writer = format == FileFormat::Csv
                          ? sweepCsvWriter(TextOutput(pending->scratch(), name.string()), layout, part)
                          : sweepHdf5Writer(pending->scratch(), name.string(), layout, part);
        files_.push_back({std::move(pending), std::move(writer)});
    }
}

void SweepFiles::write(std::span<const CaseRow> rows) {
    for (const File& file : files_)
        file.writer->write(rows);
}

void SweepFiles::finish() {
    for (const File& file : files_)
        file.writer->finish();
    for (const File& file : files_)
        if (completeness_ == Completeness::Whole)
            file.pending->keep();
        else
            file.pending->keepAsPartial();
}

} // namespace ferretsim
