// A level's file as it was written, with those that it includes.
#pragma once

#include "level/spec/level.hpp"

#include <map>

namespace ferretsim {

struct WrittenFile {
    std::string name;      ///< from the folder of the level's own file; empty for that one
    std::string shownName; ///< for messages
    Json root;
    std::vector<const WrittenFile*> includes; ///< for each entry of `include`; null for one without a file
    std::size_t depth = 0;                    ///< of its longest chain of includes

    /// The entries of the list under a key. Empty if there is none.
    [[nodiscard]] std::span<const Json> entries(std::string_view key) const;
};

/// Reads each file once, however often it is included.
class WrittenFiles {
public:
    /// `level` has the name of the file that holds `text`. Its bodies that need no resolving are read into it
    /// at once, so that a long list is never in memory as a tree. Throws InputError.
    WrittenFiles(std::string_view text, Level& level, const std::vector<NamedFile>& given,
                 Diagnostics& diagnostics);

    [[nodiscard]] const WrittenFile& own() const { return own_; }

    /// The texts of the included files, and of those that translating a model read.
    [[nodiscard]] std::vector<NamedFile> takeTexts() { return std::move(texts_); }

private:
    /// Translates it if it is another program's.
    Json parse(std::string_view text, const WrittenFile& file, const ImportOptions& options,
               const ItemSink& sink = {});
    void readIncludes(WrittenFile& file);
    const WrittenFile& included(const WrittenFile& includer, const Json& name, const ImportOptions& options);
    [[noreturn]] void refuse(Diagnostic diagnostic) const;

    struct Link {
        const WrittenFile* file;
        Place place; ///< of the include that is being read
    };

    const Level& level_;
    const std::vector<NamedFile>& given_;
    Diagnostics& diagnostics_;
    WrittenFile own_;
    std::map<std::string, WrittenFile> included_; ///< by their names in normal form, and their options
    std::vector<NamedFile> texts_;
    std::size_t bytes_;
    std::vector<Link> chain_;
};

} // namespace ferretsim
