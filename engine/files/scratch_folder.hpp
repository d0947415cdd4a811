#pragma once

#include "files/write_error.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace ferretsim {

/// A new folder among the system's temporary files. It goes, with all that it holds, when this does.
class ScratchFolder {
public:
    /// Throws WriteError, or filesystem_error if $TMPDIR is not a folder.
    ScratchFolder() {
        const std::filesystem::path parent = std::filesystem::temp_directory_path();
        std::string name = parent / "ferretsim-XXXXXX";
        if (mkdtemp(name.data()) == nullptr)
            throw WriteError(parent.string(), errno);
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
        return path_ / name;
    }

private:
    std::filesystem::path path_;
};

} // namespace ferretsim
