// What happened since the step before, each row with a time of its own.
#include "gauges/body_selection.hpp"
#include "gauges/joint_selection.hpp"
#include "gauges/table.hpp"
#include "level/spec/level.hpp"
#include "state/state.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace ferretsim {
namespace {

/// In the order of EventKind.
constexpr std::array<std::string_view, 7> eventWords{"touch", "part", "enter", "leave",
                                                     "sleep", "wake", "break"};

/// An event in the level's terms. Places count through its bodies, then its zones, then its joints.
struct ListedEvent {
    Event event;
    Index placeA = 0;
    Index placeB = noIndex;
};

std::string_view nameAt(const Model& model, Index place) {
    if (place == noIndex)
        return "";
    const Index bodies = countOf(model.listedBodies);
    if (const Index firstJoint = bodies + countOf(model.zones); place >= firstJoint)
        return model.jointDesigns[model.listedJoints[place - firstJoint]].name;
    return place < bodies ? model.bodyNames[model.listedBodies[place]] : model.zones[place - bodies].name;
}

std::vector<ListedEvent> listedEvents(const Model& model, const State& state) {
    std::vector<ListedEvent> events;
    if (state.history.events.empty())
        return events;
    const std::vector<Index> ranks = ranksOfBodies(model);
    for (const Event& event : state.history.events) {
        const auto [body, other, otherIsZone] = event.parties;
        if (event.kind != EventKind::Break && model.isProxy(body))
            continue;
        ListedEvent listed{event, event.kind == EventKind::Break
                                      ? countOf(model.listedBodies) + countOf(model.zones) +
                                            model.jointDesigns[body].rank
                                      : ranks[body]};
        if (other != noIndex)
            listed.placeB = otherIsZone ? countOf(model.listedBodies) + other : ranks[other];
        // By name, so that the order of the level's list does not show.
        const bool mutual = event.kind == EventKind::Touch || event.kind == EventKind::Part;
        if (mutual && other < model.dynamicCount && model.bodyNames[other] < model.bodyNames[body])
            std::swap(listed.placeA, listed.placeB);
        events.push_back(listed);
    }
    std::ranges::stable_sort(events, {}, [](const ListedEvent& listed) {
        const EventKind kind = listed.event.kind;
        return std::tuple(listed.event.time, listed.placeA, kind != EventKind::Wake, listed.placeB);
    });
    return events;
}

/// Which events are wanted. A list of places that is not given allows any.
struct EventFilter {
    std::array<bool, eventWords.size()> kinds{};
    std::optional<std::vector<Index>> one;   ///< the places of either party, rising
    std::optional<std::vector<Index>> other; ///< and of the one that is left

    [[nodiscard]] bool passes(const ListedEvent& listed) const {
        const auto fits = [&](Index a, Index b) {
            return (!one || std::ranges::binary_search(*one, a)) &&
                   (!other || std::ranges::binary_search(*other, b));
        };
        return kinds[static_cast<std::size_t>(listed.event.kind)] &&
               (fits(listed.placeA, listed.placeB) || fits(listed.placeB, listed.placeA));
    }
};

Index bodyCountOf(const Level& level) {
    return rigidBodyCount(level) + countOf(level.softBodies);
}

void addJointPlaces(const Level& level, std::span<const Index> ranks, std::vector<Index>& places) {
    const Index firstJoint = bodyCountOf(level) + countOf(level.zones);
    for (const Index rank : ranks)
        places.push_back(firstJoint + rank);
}

/// Of bodies and zones. Unless `mayBeNone`, throws InputError if there are none.
std::vector<Index> placesNamed(const Level& level, const PathStep& name, bool mayBeNone = false) {
    const Index bodies = bodyCountOf(level);
    std::vector<Index> zones;
    for (Index zone = 0; zone < countOf(level.zones); ++zone)
        if (name.matches(level.zones[zone].name))
            zones.push_back(bodies + zone);
    std::vector<Index> places =
        zones.empty() && !mayBeNone ? bodiesNamed(level, name) : bodiesMatching(level, name);
    places.insert(places.end(), zones.begin(), zones.end());
    return places;
}

/// Those that can be the first party to the kinds of event that the filter allows.
std::vector<Index> partiesNamed(const Level& level, const PathStep& name, const EventFilter& filter) {
    if (!filter.kinds[static_cast<std::size_t>(EventKind::Break)])
        return placesNamed(level, name);
    const bool onlyBreaks = std::ranges::count(filter.kinds, true) == 1;
    const std::vector<Index> joints = onlyBreaks ? jointsNamed(level, name) : jointsMatching(level, name);
    std::vector<Index> places = onlyBreaks ? std::vector<Index>{} : placesNamed(level, name, !joints.empty());
    addJointPlaces(level, joints, places);
    return places;
}

EventFilter filterOf(const Level& level, const Selection& selection) {
    EventFilter filter;
    const std::vector<PathStep>& keys = selection.keys;
    for (std::size_t kind = 0; kind < eventWords.size(); ++kind)
        filter.kinds[kind] = keys.empty() || matchesWildcard(lowercase(keys[0].text), eventWords[kind]);
    if (std::ranges::count(filter.kinds, true) == 0)
        throw InputError("this version has no event " + inQuotes(keys[0].text) + "; expected " +
                         alternatives(std::vector(eventWords.begin(), eventWords.end())));
    if (!selection.bodies.empty()) {
        filter.one = bodiesNamed(level, selection.bodies);
        addJointPlaces(level, allJoints(level), *filter.one);
    }
    if (keys.size() > 1)
        filter.one = partiesNamed(level, keys[1], filter);
    if (keys.size() > 2) {
        if (std::none_of(filter.kinds.begin(), filter.kinds.begin() + static_cast<int>(EventKind::Sleep),
                         std::identity()))
            throw InputError(keys[0].text + " is about one body or joint; expected events." + keys[0].text +
                             ".NAME");
        filter.other = placesNamed(level, keys[2]);
    }
    return filter;
}

/// A break has one party, so its value comes straight after that.
std::size_t eventKeyCount(const PathStep& event) {
    return equalIgnoringCase(event.text, "break") ? 2 : 3;
}

RowReader selectEvents(const Level& level, const Selection& selection) {
    return {[filter = filterOf(level, selection)](const Snapshot& now, Rows& rows) {
        for (const ListedEvent& listed : listedEvents(now.model, now.state))
            if (filter.passes(listed))
                rows.addAt(listed.event.time, eventWords[static_cast<std::size_t>(listed.event.kind)],
                           nameAt(now.model, listed.placeA), nameAt(now.model, listed.placeB),
                           listed.event.value);
    }};
}

} // namespace

const Table& eventsTable() {
    static const Table table{
        {"events", RowSet::Timed, {"event", "a", "b"}, {{"value", "m/s (touch); N or N m (break)"}}},
        selectEvents,
        eventKeyCount};
    return table;
}

} // namespace ferretsim
