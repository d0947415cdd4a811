#include "api/world_memory.hpp"

namespace ferretsim {

void EventQueue::takeFrom(const CompiledLevel& compiled, const State& state) {
    const std::vector<Event>& all = state.history.events;
    if (taken == all.size())
        return;
    State news;
    news.history.events.assign(all.begin() + static_cast<std::ptrdiff_t>(taken), all.end());
    taken = all.size();
    Rows rows(eventsTable().layout);
    eventsTable().select(*compiled.level, {}).addRows({compiled.model, news}, rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::span<const std::string_view> keys = rows.keys(row);
        waiting.push_back({rows.time(row), std::string(keys[0]), std::string(keys[1]), std::string(keys[2]),
                           rows.numbers(row).front()});
    }
    for (; waiting.size() > mostWaitingEvents; waiting.pop_front())
        hasLost = true;
}

void transfer(Archive& archive, WorldMemory& memory) {
    std::size_t count = memory.events.waiting.size();
    archive(memory.state, memory.failure, memory.hasJumped, memory.warnings.lines, memory.warnings.kinds,
            memory.events.taken, memory.events.hasLost, count);
    memory.events.waiting.resize(count);
    for (auto& [time, event, a, b, value] : memory.events.waiting)
        archive(time, event, a, b, value);
}

} // namespace ferretsim
