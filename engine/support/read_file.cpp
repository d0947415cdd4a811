#include "support/read_file.hpp"

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

namespace ferretsim {
namespace {

struct CloseReadFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

void refuseIfOver(std::size_t bytes, std::size_t mostBytes) {
    if (bytes > mostBytes)
        throw std::system_error(std::make_error_code(std::errc::file_too_large));
}

} // namespace

std::string readFile(const std::string& path, std::size_t mostBytes) {
    const std::unique_ptr<std::FILE, CloseReadFile> file(std::fopen(path.c_str(), "rb"));
    if (!file)
        throw std::system_error(errno, std::generic_category());
    return readStream(file.get(), mostBytes);
}

std::string readStream(std::FILE* stream, std::size_t mostBytes) {
    std::string bytes;
    if (struct stat status{}; fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
        refuseIfOver(static_cast<std::size_t>(status.st_size), mostBytes);
        bytes.reserve(static_cast<std::size_t>(status.st_size));
    }
    std::array<char, 8192> block{};
    while (std::feof(stream) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream);
        if (std::ferror(stream) != 0)
            throw std::system_error(errno, std::generic_category());
        refuseIfOver(bytes.size() + count, mostBytes);
        bytes.append(block.data(), count);
    }
    return bytes;
}

} // namespace ferretsim
