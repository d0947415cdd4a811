// The files of one run, which appear together and only when they are whole.
#pragma once

#include "files/hdf5/writer.hpp"
#include "files/pending_file.hpp"

#include <optional>
#include <span>

namespace ferretsim {

enum class FileFormat : std::uint8_t { Csv, Hdf5 };

/// By the name's ending.
std::optional<FileFormat> formatIfAny(const std::filesystem::path& name);

/// The same, but throws InputError for any other ending.
FileFormat formatOf(const std::filesystem::path& name);

/// Throws InputError if writing these outputs, or their partial files, would overwrite an input or each
/// other.
void refuseClashes(std::span<const std::filesystem::path> outputs,
                   std::span<const std::filesystem::path> inputs);

class OutputFiles final : public SampleWriter {
public:
    /// `example` and `contents` are as for hdf5Writer. Throws InputError or WriteError.
    OutputFiles(std::span<const std::filesystem::path> names, const Sample& example,
                const Hdf5Contents& contents);

    void write(const Sample& sample) override;

    /// Whole files get their names. Partial ones get their partial names, except those that could not be
    /// written, which are dropped without a further error. Partial may follow a Whole that threw.
    void finish(Completeness completeness) override;

    [[nodiscard]] const std::vector<std::filesystem::path>& partialFiles() const { return partialFiles_; }

private:
    struct File {
        std::unique_ptr<PendingFile> pending; ///< null once it is kept or dropped
        std::unique_ptr<SampleWriter> writer; ///< null once it is finished

        template <class Action>
        void dropOnError(Action action);
        void finish(Completeness completeness);
    };

    std::vector<File> files_;
    std::vector<std::filesystem::path> partialFiles_;
};

} // namespace ferretsim
