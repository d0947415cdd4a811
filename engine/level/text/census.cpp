#include "level/text/census.hpp"

#include "level/limits.hpp"
#include "level/text/json.hpp"
#include "level/text/json_events.hpp"
#include "level/text/json_syntax.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <array>

namespace ferretsim {
namespace {

/// Counts the values in the lists under a key, and in their rows.
struct ListTally {
    enum class Kind : std::uint8_t {
        Entities, ///< directly under the root
        Parts,
        Table ///< counted by itself, since a mesh that is written twice counts once
    };

    std::string_view key;
    Kind kind;
    std::size_t mostValues;
    std::size_t limit;
    const char* noun;
    std::size_t values = 0;
};

class Census {
public:
    Census(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    void take() { readJsonEvents(text_, cursor_, *this); }

    // NOLINTBEGIN(readability-identifier-naming): the library calls these. False stops it.
    bool null() { return count(); }
    bool boolean(bool /*value*/) { return count(); }
    bool number_integer(std::int64_t /*value*/) { return count(); }
    bool number_unsigned(std::uint64_t /*value*/) { return count(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return count(); }
    bool string(const std::string& /*value*/) { return count(); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return count() && open(nullptr); }
    bool start_array(std::size_t /*size*/) { return open(key_.empty() ? open_.back() : tallyOfKey()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        key_.swap(name);
        return true;
    }
    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                            const std::exception& /*error*/) {
        return false;
    }
    // NOLINTEND(readability-identifier-naming)

private:
    ListTally* tallyOfKey() {
        for (ListTally& tally : tallies_) {
            if (!equalIgnoringCase(key_, tally.key) ||
                (tally.kind == ListTally::Kind::Entities && open_.size() != 2))
                continue;
            if (tally.kind == ListTally::Kind::Table)
                tally.values = 0;
            return &tally;
        }
        return nullptr;
    }

    bool open(ListTally* tally) {
        key_.clear();
        open_.push_back(tally);
        return open_.size() <= deepestNesting;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    bool count() {
        key_.clear();
        ListTally* tally = open_.back();
        if (tally != nullptr && ++tally->values > tally->mostValues)
            throw InputError(
                Diagnostic{Severity::Error, file_, LineCounter(text_).placeOf(cursor_ - text_.data() - 1),
                           std::string(tally->key),
                           "this is past the limit of " + std::to_string(tally->limit) + ' ' + tally->noun});
        return true;
    }

    std::string_view text_;
    const std::string& file_;
    const char* cursor_ = nullptr;
    std::string key_; ///< of the value that comes next, if it has one
    // A soft body has at least 2 particles, and a grid of n heights at least n − 2 triangles.
    std::array<ListTally, 5> tallies_{
        {{"bodies", ListTally::Kind::Entities, mostBodies, mostBodies, "bodies"},
         {"softBodies", ListTally::Kind::Entities, mostParticles / 2, mostParticles, "particles"},
         {"shapes", ListTally::Kind::Parts, mostShapes, mostShapes, "shapes"},
         {"triangles", ListTally::Kind::Table, 3 * mostTriangles, mostTriangles, "triangles"},
         {"heights", ListTally::Kind::Table, mostTriangles + 2, mostTriangles, "triangles"}}};
    std::vector<ListTally*> open_{nullptr}; ///< for the file and each open bracket; null if not counted
};

} // namespace

void refuseOverlongLists(std::string_view text, const std::string& file) {
    if (text.size() > mostParticles) // the least limit is half of that, and a value with its comma is 2 bytes
        Census(withoutByteOrderMark(text), file).take();
}

} // namespace ferretsim
