// The rows of a sweep so far, in a file that a kill at any moment leaves usable.
//
// Format 1 is the line "ferretsim sweep journal 1" and then records. A word is 64 bits, little-endian; a
// number is a double; a text is its length as a word and then its bytes. A record is the length of its
// contents, their digest (support/digest.hpp) and the contents. Reading stops at the first that is cut short
// or fails its digest.
//
// The first record has six words: digests of the release, the level, the files and the command; then the
// shard's I and N. Each other has its first case's number and how many cases it has. For each case follow a
// number for every path and measure; if any path is text, a text for every path; the error; how many numbers
// the trajectory has, and those.
#pragma once

#include "files/sweep_table.hpp"

#include <filesystem>
#include <functional>

namespace ferretsim {

/// Digests of what decides a sweep's results, apart so that a message can say which has changed.
struct SweepDigests {
    std::uint64_t program = 0;
    std::uint64_t level = 0;
    std::uint64_t files = 0; ///< those that the level names, and the case file
    std::uint64_t command = 0;
};

/// out.csv gives out.csv.journal.
std::filesystem::path journalNameOf(const std::filesystem::path& output);

/// Failures to write are WriteErrors.
class SweepJournal {
public:
    /// Opens or makes it, and keeps other processes out. With `resume`, its whole records are kept. Throws
    /// InputError, and leaves the file alone, if it belongs to other work. The layout must outlive it.
    SweepJournal(std::filesystem::path file, const SweepLayout& layout, const SweepDigests& digests,
                 Shard shard, bool resume);

    /// The cases that it holds.
    [[nodiscard]] CaseRange range() const { return range_; }

    /// How many cases of the same sweep it held before, kept or not.
    [[nodiscard]] std::int64_t found() const { return found_; }

    void append(std::span<const CaseRow> rows);
    void replay(const std::function<void(std::span<const CaseRow>)>& take);
    void remove();

private:
    struct Descriptor {
        int number = -1;

        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();
    };

    void openAndLock();
    void survey(const std::string& identity, bool resume);
    [[nodiscard]] InputError refusal(const std::string& message) const;

    /// Into `bytes_`. False if the file ends first.
    bool readBytes(std::uint64_t offset, std::uint64_t count);

    /// Puts its contents into `bytes_` and moves the offset past it. False if it is torn or damaged.
    bool readRecord(std::uint64_t& offset);
    void writeBytes(std::string_view bytes);
    void writeRecord(std::string_view contents);

    std::filesystem::path file_;
    const SweepLayout& layout_;
    Descriptor descriptor_;
    std::uint64_t size_ = 0; ///< bytes
    CaseRange range_;
    std::int64_t found_ = 0;
    std::string bytes_;
};

} // namespace ferretsim
