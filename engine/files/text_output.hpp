#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace ferretsim {

/// A file or an open stream on which every failure is a WriteError.
class TextOutput {
public:
    /// `name` is what errors call it.
    TextOutput(const std::filesystem::path& file, std::string name);

    static TextOutput standardOutput();

    /// Nothing is held back, so give it large pieces.
    void write(std::string_view text);

    /// Some failures show only now.
    void close();

private:
    using Closer = int (*)(std::FILE*);

    TextOutput(std::FILE* stream, Closer closer, std::string name);

    std::unique_ptr<std::FILE, Closer> stream_;
    std::string name_;
};

} // namespace ferretsim
