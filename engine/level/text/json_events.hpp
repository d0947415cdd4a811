// The only file that includes the JSON library. Its own tree would drop repeated keys and all places, so
// only its stream of events is used.
#pragma once

#include <nlohmann/json.hpp>

#include <string_view>

namespace ferretsim {

/// Lets us see how far the library has read.
struct WatchedIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** cursor;

    reference operator*() const { return **cursor; }
    WatchedIterator& operator++() {
        ++*cursor;
        return *this;
    }
    bool operator==(const WatchedIterator& other) const { return *cursor == *other.cursor; }
};

/// Calls the handler for each of the text's values, as nlohmann::json_sax describes. `cursor` follows the
/// reading, so that the handler can tell where it is.
template <class Handler>
void readJsonEvents(std::string_view text, const char*& cursor, Handler& handler) {
    cursor = text.data();
    const char* end = text.data() + text.size();
    nlohmann::json::sax_parse(WatchedIterator{&cursor}, WatchedIterator{&end}, &handler,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
}

} // namespace ferretsim
