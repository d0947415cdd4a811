// Of very many events, a page keeps those that people look for: the breaks, the hardest touches, and the rare
// kinds.
#include "study/page/event_data.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <map>
#include <queue>

namespace ferretsim::page {
namespace {

/// Of all the runs on a page.
constexpr std::size_t mostOfKind = 2000;
constexpr std::size_t mostBreaks = 20'000;
constexpr std::size_t mostHardest = 1000;

struct Event {
    std::size_t number = 0; ///< in the file's order
    double value = 0;
    std::string json;

    /// Of two that are as hard, the earlier counts as the harder.
    bool operator>(const Event& other) const {
        return std::pair(value, other.number) > std::pair(other.value, number);
    }
};

std::string eventOf(const StoredRow& row) {
    JsonText event('{');
    event.add("time", number(row.time));
    event.add("event", jsonQuoted(row.keys[0]));
    event.add("a", jsonQuoted(row.keys[1]));
    event.add("b", jsonQuoted(row.keys[2]));
    event.add("value", number(row.numbers[0]));
    return event.finish();
}

} // namespace

Breaks addEvents(JsonText& run, TableReader* rows, std::size_t runs, Notes& notes) {
    Breaks breaks;
    std::map<std::string, Thinned<Event>> kinds;
    std::priority_queue<Event, std::vector<Event>, std::greater<>> hardest;
    std::size_t count = 0;
    for (StoredRow row; rows != nullptr && rows->next(row); ++count) {
        const std::string& kind = row.keys[0];
        Event event{count, row.numbers[0], eventOf(row)};
        if (kind == "break")
            breaks.emplace(row.keys[1], Break{row.time, event.value});
        if (kind == "touch")
            hardest.push(event);
        if (hardest.size() > mostHardest / runs)
            hardest.pop();
        kinds.try_emplace(kind, (kind == "break" ? mostBreaks : mostOfKind) / runs)
            .first->second.add(std::move(event));
    }

    std::map<std::size_t, std::string> kept;
    JsonText counts('{');
    for (const auto& [kind, events] : kinds) {
        counts.add(kind, std::to_string(events.count()));
        for (Event& event : events.items())
            kept.emplace(event.number, std::move(event.json));
    }
    for (; !hardest.empty(); hardest.pop())
        kept.emplace(hardest.top().number, hardest.top().json);
    if (kept.size() < count)
        notes.push_back(fmt::format("{} of {} events are listed, with the breaks and the hardest touches",
                                    kept.size(), count));
    run.add("events", jsonListOf(kept, [](const auto& entry) { return entry.second; }));
    run.add("eventCounts", counts.finish());
    return breaks;
}

} // namespace ferretsim::page
