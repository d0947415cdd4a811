#include "level/spec/named_files.hpp"

#include "support/read_file.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <filesystem>

namespace ferretsim {

std::string pathOfNamedFile(const Level& level, const std::string& name) {
    return (std::filesystem::path(level.file).parent_path() / name).string();
}

std::string readNamedFile(const Level& level, const std::string& name, const std::vector<NamedFile>& given) {
    const auto found = std::ranges::find(given, name, &NamedFile::name);
    return found != given.end() ? found->contents : readFile(pathOfNamedFile(level, name), mostLevelBytes);
}

std::string causeOf(const std::error_code& code) {
    if (code == std::errc::file_too_large)
        return "it is past the limit of " + std::to_string(mostLevelBytes >> 20) + " MiB";
    return code.message();
}

std::string explainUnreadable(const Level& level, const std::string& name, const std::error_code& code) {
    return "cannot read " + jsonQuoted(pathOfNamedFile(level, name)) + ": " + causeOf(code) +
           (name.find('\\') != std::string::npos ? "; use / between folders" : "");
}

} // namespace ferretsim
