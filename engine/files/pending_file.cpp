#include "files/pending_file.hpp"

#include "files/write_error.hpp"
#include "support/diagnostics.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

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
    if (!fs::exists(status))
        return name;
    if (!fs::is_regular_file(status))
        throw InputError(WriteError(name.string(), "it is not a plain file").what());
    if (access(name.c_str(), W_OK) != 0)
        refuseOutput(name, errno);
    return fs::is_symlink(name) ? fs::canonical(name) : name;
}

} // namespace

fs::path partialNameOf(const fs::path& name) {
    return fs::path(name).replace_extension(".partial" + name.extension().string());
}

PendingFile::PendingFile(const fs::path& name) : target_(replaceableTarget(name)) {
    // Machines that share a folder can share a process number too.
    for (long number = getpid();; ++number) {
        scratch_ = target_.string() + "." + std::to_string(number) + ".tmp";
        const int file = open(scratch_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            close(file);
            break;
        }
        if (errno != EEXIST)
            refuseOutput(name, errno);
    }
    std::error_code error;
    if (const fs::file_status earlier = fs::status(target_, error); fs::exists(earlier))
        fs::permissions(scratch_, earlier.permissions(), error);
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!scratch_.empty())
        fs::remove(scratch_, ignored);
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
    std::error_code error;
    fs::rename(scratch_, name, error);
    if (error)
        throw WriteError(name.string(), error.message());
    scratch_.clear();
}

} // namespace ferretsim
