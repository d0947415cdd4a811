#include "study/level_test.hpp"
#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <set>

namespace ferretsim {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> levelsBelow(const fs::path& folder) {
    std::vector<fs::path> levels;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (equalIgnoringCase(entry->path().extension().string(), ".json") && !entry->is_directory())
            levels.push_back(folder == "." ? entry->path().lexically_normal() : entry->path());
    }
    if (levels.empty())
        throw InputError("there is no .json file in or below " + folder.string());
    std::ranges::sort(levels);
    return levels;
}

} // namespace

std::vector<fs::path> findLevels(std::span<const std::string> paths) {
    std::vector<fs::path> levels;
    std::set<fs::path> seen;
    try {
        for (const fs::path path : paths) {
            if (path == "-")
                throw InputError("a level to test must be a file, since its golden file lies beside it");
            if (!fs::exists(path))
                throw InputError("there is no file or folder " + path.string());
            // Two links to one level are two tests, each with its own golden file.
            for (const fs::path& level : fs::is_directory(path) ? levelsBelow(path) : std::vector{path})
                if (seen.insert(fs::canonical(fs::absolute(level).parent_path()) / level.filename()).second)
                    levels.push_back(level);
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(std::string("cannot search for levels: ") + error.what());
    }
    return levels;
}

std::vector<fs::path> goldenFilesOf(const fs::path& level) {
    std::vector<fs::path> files;
    for (const char* ending : {".golden.h5", ".golden.csv"})
        if (const fs::path file = fs::path(level).replace_extension(ending);
            fs::exists(fs::symlink_status(file)))
            files.push_back(file);
    return files;
}

} // namespace ferretsim
