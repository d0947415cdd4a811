#include "files/text_output.hpp"

#include "files/write_error.hpp"

#include <cerrno>
#include <utility>

namespace ferretsim {

TextOutput::TextOutput(std::FILE* stream, Closer closer, std::string name)
    : stream_(stream, closer), name_(std::move(name)) {
    if (!stream_)
        throw WriteError(name_, errno);
}

TextOutput::TextOutput(const std::filesystem::path& file, std::string name)
    : TextOutput(std::fopen(file.c_str(), "wb"), std::fclose, std::move(name)) {}

TextOutput TextOutput::standardOutput() {
    return {stdout, std::fflush, "standard output"};
}

void TextOutput::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stream_.get()) != text.size() ||
        std::fflush(stream_.get()) != 0)
        throw WriteError(name_, errno);
}

void TextOutput::close() {
    if (stream_.get_deleter()(stream_.release()) != 0)
        throw WriteError(name_, errno);
}

} // namespace ferretsim
