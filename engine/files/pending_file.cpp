#include "files/pending_file.hpp"

#include "files/text_output.hpp"
#include "files/write_error.hpp"
#include "support/diagnostics.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <limits>

namespace ferretsim {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuseOutput(const fs::path& name, int errorNumber) {
    if (errorNumber == ENOSPC || errorNumber == EDQUOT || errorNumber == EIO)
        throw WriteError(name.string(), errorNumber);
    throw InputError(WriteError(name.string(), errorNumber).what());
}

/// Renaming needs only the folder's permission, and would replace a device or a read-only file as well.
fs::path replaceableTarget(const fs::path& name) {
    std::error_code error;
    const fs::file_status status = fs::status(name, error);
    if (error == std::errc::too_many_symbolic_link_levels)
        refuseOutput(name, error.value());
    if (!fs::exists(status))
        return throughLinks(name);
    if (!fs::is_regular_file(status))
        throw InputError(WriteError(name.string(), "it is not a plain file").what());
    if (access(name.c_str(), W_OK) != 0)
        refuseOutput(name, errno);
    return throughLinks(name);
}

/// Numbered from 0, so that those of killed writers are found without reading the whole folder.
fs::path scratchName(const fs::path& target, int number) {
    return target.string() + ".ferretsim" + std::to_string(number) + ".tmp";
}

enum class Lock : std::uint8_t { Taken, Busy, Unsupported };

/// A writer holds this for as long as it lives, which other hosts can see too. It covers one byte far past
/// the end, because SMB refuses writes to locked bytes through any other descriptor.
Lock lockScratch(int file) {
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_whence = SEEK_SET;
    range.l_start = std::numeric_limits<off_t>::max() - 1;
    range.l_len = 1;
    if (fcntl(file, F_OFD_SETLK, &range) == 0)
        return Lock::Taken;
    return errno == EAGAIN || errno == EACCES ? Lock::Busy : Lock::Unsupported;
}

bool stillNamed(int file, const fs::path& name) {
    struct stat opened {};
    struct stat named {};
    return fstat(file, &opened) == 0 && stat(name.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

void removeAbandonedScratch(const fs::path& target) {
    constexpr int longestGap = 8; // writers that finished have left gaps in the numbers
    for (int number = 0, gap = 0; gap < longestGap; ++number) {
        const fs::path name = scratchName(target, number);
        const int file = open(name.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        gap = file < 0 ? gap + 1 : 0;
        if (file < 0)
            continue;
        if (lockScratch(file) == Lock::Taken && stillNamed(file, name))
            unlink(name.c_str());
        close(file);
    }
}

} // namespace

fs::path throughLinks(fs::path name) {
    constexpr int mostLinks = 40; // as in Linux
    std::error_code ignored;
    for (int links = 0; links < mostLinks && fs::is_symlink(name, ignored); ++links)
        name = name.parent_path() / fs::read_symlink(name);
    return name;
}

fs::path partialNameOf(const fs::path& name) {
    return fs::path(name).replace_extension(".partial" + name.extension().string());
}

PendingFile::PendingFile(const fs::path& name) : name_(name.string()), target_(replaceableTarget(name)) {
    removeAbandonedScratch(target_);
    for (int number = 0;; ++number) {
        scratch_ = scratchName(target_, number);
        descriptor_ = open(scratch_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) {
            if (errno != EEXIST)
                refuseOutput(name, errno);
            continue;
        }
        // Until it is locked, another writer may take it for abandoned.
        if (lockScratch(descriptor_) != Lock::Busy && stillNamed(descriptor_, scratch_))
            break;
        close(descriptor_);
    }
    std::error_code error;
    if (const fs::file_status earlier = fs::status(target_, error); fs::exists(earlier))
        fs::permissions(scratch_, earlier.permissions(), error);
}

PendingFile::~PendingFile() {
    if (stillNamed(descriptor_, scratch_))
        unlink(scratch_.c_str());
    close(descriptor_);
}

void PendingFile::write(std::string_view contents) const {
    TextOutput output(scratch_, name_);
    output.write(contents);
    output.close();
}

void PendingFile::keep() {
    moveTo(target_);
}

fs::path PendingFile::keepAsPartial() {
    fs::path name = partialNameOf(target_);
    moveTo(name);
    return name;
}

void PendingFile::moveTo(const fs::path& name) {
    // Another writer may have the scratch name by now, if ours was deleted or hosts do not share locks.
    if (!stillNamed(descriptor_, scratch_))
        throw WriteError(name.string(), scratch_.string() + " was removed while it was being written");
    std::error_code error;
    fs::rename(scratch_, name, error);
    if (error)
        throw WriteError(name.string(), error.message());
    scratch_.clear();
}

void writeWholeFile(const fs::path& name, std::string_view contents) {
    PendingFile file(name);
    file.write(contents);
    file.keep();
}

} // namespace ferretsim
