// The files of one sweep, which appear together and only when they are whole.
#pragma once

#include "files/pending_file.hpp"
#include "files/sweep_table.hpp"

namespace ferretsim {

class SweepFiles final : public SweepWriter {
public:
    /// The layout must outlive it. Throws InputError or WriteError.
    SweepFiles(std::span<const std::filesystem::path> names, const SweepLayout& layout,
               const SweepPart& part);

    void write(std::span<const CaseRow> rows) override;

    /// Gives the files their names or, if the part is not whole, their partial names.
    void finish() override;

private:
    struct File {
        std::unique_ptr<PendingFile> pending;
        std::unique_ptr<SweepWriter> writer;
    };

    Completeness completeness_;
    std::vector<File> files_;
};

} // namespace ferretsim
