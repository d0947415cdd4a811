// What happened in the latest step, and what must be remembered to tell what happens next. None of it is
// read by the physics.
#pragma once

#include "support/index.hpp"

#include <compare>
#include <cstdint>
#include <vector>

namespace ferretsim {

/// Who an event is about.
struct Parties {
    Index body = 0;        ///< or the joint that broke
    Index other = noIndex; ///< a body, a zone, or nothing
    bool otherIsZone = false;

    auto operator<=>(const Parties&) const = default;
};

enum class EventKind : std::uint8_t { Touch, Part, Enter, Leave, Sleep, Wake, Break };

struct Event {
    double time = 0; ///< s
    EventKind kind = EventKind::Touch;
    Parties parties;
    double value = 0; ///< a touch's closing speed in m/s, a break's load in N or N·m, else 0
};

struct History {
    bool kept = false;             ///< if not, the rest is empty
    std::vector<Event> events;     ///< those about the same parties are in the order in which they happened
    std::vector<Parties> touching; ///< sorted; the body has the lower index
    std::vector<Parties> inside;   ///< sorted; the other is the sensor or zone
    std::vector<bool> asleep;      ///< for each dynamic body, as last reported
    std::vector<bool> broken;      ///< likewise for each joint
};

} // namespace ferretsim
