#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace ferretsim {

/// What a symbolic link leads to, even if that does not exist yet. Any other name is returned as it is.
std::filesystem::path throughLinks(std::filesystem::path name);

/// out.csv gives out.partial.csv.
std::filesystem::path partialNameOf(const std::filesystem::path& name);

/// A file that is written under a scratch name beside its own, so that its own name never shows half of it.
/// Unless it is kept, the scratch file goes when this does or, if the process is killed, when the name is
/// next written.
class PendingFile {
public:
    /// Makes the scratch file. Throws InputError if the name cannot be written to, and WriteError if the
    /// disk is at fault.
    explicit PendingFile(const std::filesystem::path& name);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_; }

    /// For a file that is written in one piece. Throws WriteError.
    void write(std::string_view contents) const;

    /// Gives it its name, replacing any earlier file in one step. Throws WriteError.
    void keep();

    /// Gives it its partial name, which is returned. Throws WriteError.
    std::filesystem::path keepAsPartial();

private:
    void moveTo(const std::filesystem::path& name);

    std::string name_;
    std::filesystem::path target_; ///< the name, or what that is a link to
    std::filesystem::path scratch_;
    int descriptor_ = -1; ///< of the scratch file, whose lock it holds
};

/// In one step, as a PendingFile that is written and kept.
void writeWholeFile(const std::filesystem::path& name, std::string_view contents);

/// Throws as PendingFile does, so that a name that cannot be written need not wait for the end of a long job.
inline void refuseUnwritable(std::span<const std::filesystem::path> names) {
    for (const std::filesystem::path& name : names)
        const PendingFile trial(name);
}

} // namespace ferretsim
