#include "files/sweep/journal.hpp"

#include "files/write_error.hpp"
#include "support/digest.hpp"
#include "support/error_in.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstring>

namespace ferretsim {
namespace {

constexpr std::string_view journalTitle = "ferretsim sweep journal ";
constexpr std::string_view journalHeading = "ferretsim sweep journal 1\n";
constexpr std::size_t journalWord = 8;

static_assert(std::endian::native == std::endian::little,
              "the journal's words are copied as they lie in memory");

template <class Word>
void putWords(std::string& bytes, std::span<const Word> words) {
    static_assert(sizeof(Word) == journalWord);
    if (!words.empty())
        bytes.append(reinterpret_cast<const char*>(words.data()), words.size_bytes());
}

void putWord(std::string& bytes, std::uint64_t word) {
    putWords<std::uint64_t>(bytes, {&word, 1});
}

void putText(std::string& bytes, std::string_view text) {
    putWord(bytes, text.size());
    bytes += text;
}

/// Takes the parts of a record off its front.
class RecordParts {
public:
    explicit RecordParts(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t word() {
        std::uint64_t word = 0;
        std::memcpy(&word, take(journalWord).data(), journalWord);
        return word;
    }

    std::string_view text() { return take(word()); }

    void numbers(std::vector<double>& numbers, std::uint64_t count) {
        const std::string_view bytes = take(count * journalWord);
        numbers.resize(bytes.size() / journalWord);
        if (!bytes.empty())
            std::memcpy(numbers.data(), bytes.data(), bytes.size());
    }

private:
    std::string_view take(std::uint64_t count) {
        if (count > rest_.size())
            throw std::runtime_error("a record of the journal does not fit this sweep");
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }

    std::string_view rest_;
};

std::string identityOf(const SweepDigests& digests, Shard shard) {
    std::string bytes;
    for (const std::uint64_t word :
         {digests.program, digests.level, digests.files, digests.command,
          static_cast<std::uint64_t>(shard.index), static_cast<std::uint64_t>(shard.count)})
        putWord(bytes, word);
    return bytes;
}

/// For identities that differ.
const char* whatChanged(std::string_view before, std::string_view now) {
    RecordParts earlier(before);
    RecordParts later(now);
    for (const char* change : {"the version of ferretsim", "the level, or a flag that changes it,",
                               "the case file or a file that the level names", "the command"})
        if (earlier.word() != later.word())
            return change;
    return "--shard";
}

} // namespace

std::filesystem::path journalNameOf(const std::filesystem::path& output) {
    return output.string() + ".journal";
}

SweepJournal::Descriptor::~Descriptor() {
    if (number >= 0)
        close(number);
}

SweepJournal::SweepJournal(std::filesystem::path file, const SweepLayout& layout, const SweepDigests& digests,
                           Shard shard, bool resume)
    : file_(std::move(file)), layout_(layout) {
    range_.begin = range_.end = shard.of(layout.cases).begin;
    openAndLock();
    const std::string identity = identityOf(digests, shard);
    survey(identity, resume);
    if (!resume || found_ == 0) {
        size_ = 0;
        range_.end = range_.begin;
    }
    if (ftruncate(descriptor_.number, static_cast<off_t>(size_)) != 0)
        throw WriteError(file_.string(), errno);
    if (size_ == 0) {
        writeBytes(journalHeading);
        writeRecord(identity);
    }
}

void SweepJournal::openAndLock() {
    descriptor_.number = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_.number < 0)
        throw WriteError(file_.string(), errno);
    // Any other failure is a file system without locks, which must not stop the sweep.
    const bool busy = flock(descriptor_.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat status {};
    if (fstat(descriptor_.number, &status) != 0)
        throw WriteError(file_.string(), errno);
    if (busy || status.st_nlink == 0)
        throw refusal("another process is running this sweep");
    size_ = static_cast<std::uint64_t>(status.st_size);
}

/// Finds the whole records, and cuts `size_` back to their end.
void SweepJournal::survey(const std::string& identity, bool resume) {
    readBytes(0, std::min<std::uint64_t>(size_, journalHeading.size()));
    if (!journalHeading.starts_with(bytes_))
        throw refusal(
            bytes_.starts_with(journalTitle)
                ? "this journal is in a newer format; use a newer ferretsim, or delete it to start afresh"
                : "the sweep's journal needs this name, but another file has it");
    std::uint64_t offset = journalHeading.size();
    if (!readRecord(offset))
        return;
    if (const std::string earlier = bytes_; earlier != identity) {
        if (resume || readRecord(offset))
            throw refusal(
                std::string("this is the journal of another, unfinished sweep: ") +
                whatChanged(earlier, identity) +
                " has changed since. Undo that and use --resume, or delete the journal to start afresh");
        return;
    }
    for (std::uint64_t next = offset; readRecord(next); offset = next) {
        RecordParts parts(bytes_);
        if (parts.word() != static_cast<std::uint64_t>(range_.end))
            break;
        range_.end += static_cast<std::int64_t>(parts.word());
    }
    found_ = range_.size();
    size_ = offset;
}

void SweepJournal::append(std::span<const CaseRow> rows) {
    bytes_.clear();
    putWord(bytes_, static_cast<std::uint64_t>(range_.end));
    putWord(bytes_, rows.size());
    for (const CaseRow& row : rows) {
        putWords<double>(bytes_, row.numbers);
        for (const std::string& text : row.texts)
            putText(bytes_, text);
        putText(bytes_, row.error);
        putWord(bytes_, row.trajectory.size());
        putWords<double>(bytes_, row.trajectory);
    }
    writeRecord(bytes_);
    range_.end += std::ssize(rows);
}

void SweepJournal::replay(const std::function<void(std::span<const CaseRow>)>& take) {
    std::uint64_t offset = journalHeading.size();
    const auto next = [&] {
        if (!readRecord(offset))
            throw std::runtime_error(file_.string() + " was changed while the sweep ran");
        return RecordParts(bytes_);
    };
    next(); // the identity
    std::vector<CaseRow> rows;
    while (offset < size_) {
        RecordParts parts = next();
        auto index = static_cast<std::int64_t>(parts.word());
        rows.resize(parts.word());
        for (CaseRow& row : rows) {
            row.index = index++;
            row.fit(layout_);
            parts.numbers(row.numbers, row.numbers.size());
            for (std::string& text : row.texts)
                text = parts.text();
            row.error = parts.text();
            parts.numbers(row.trajectory, parts.word());
        }
        take(rows);
    }
}

void SweepJournal::remove() {
    std::error_code ignored; // the results are whole, and a journal that stays can only repeat them
    std::filesystem::remove(file_, ignored);
}

InputError SweepJournal::refusal(const std::string& message) const {
    return errorIn(file_.string(), message);
}

bool SweepJournal::readBytes(std::uint64_t offset, std::uint64_t count) {
    if (offset > size_ || count > size_ - offset)
        return false;
    bytes_.resize(count);
    for (std::uint64_t done = 0; done < count;) {
        const ssize_t got =
            pread(descriptor_.number, &bytes_[done], count - done, static_cast<off_t>(offset + done));
        if (got < 0)
            throw std::system_error(errno, std::generic_category(), "cannot read " + file_.string());
        if (got == 0)
            return false;
        done += static_cast<std::uint64_t>(got);
    }
    return true;
}

bool SweepJournal::readRecord(std::uint64_t& offset) {
    if (!readBytes(offset, 2 * journalWord))
        return false;
    RecordParts frame(bytes_);
    const std::uint64_t length = frame.word();
    const std::uint64_t digest = frame.word();
    if (!readBytes(offset + 2 * journalWord, length) || Digest().add(bytes_).value() != digest)
        return false;
    offset += 2 * journalWord + length;
    return true;
}

void SweepJournal::writeBytes(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written =
            pwrite(descriptor_.number, bytes.data(), bytes.size(), static_cast<off_t>(size_));
        if (written < 0)
            throw WriteError(file_.string(), errno);
        bytes.remove_prefix(static_cast<std::size_t>(written));
        size_ += static_cast<std::uint64_t>(written);
    }
}

void SweepJournal::writeRecord(std::string_view contents) {
    std::string frame;
    putWord(frame, contents.size());
    putWord(frame, Digest().add(contents).value());
    writeBytes(frame);
    writeBytes(contents);
}

} // namespace ferretsim
