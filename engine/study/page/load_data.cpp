#include "study/page/load_data.hpp"

#include <fmt/format.h>

#include <map>

namespace ferretsim::page {
namespace {

/// Over all the samples of all the runs on a page.
constexpr std::size_t mostContacts = 100'000;

/// Calls take(row) for each row up to a sample's time, and then close(sample).
template <class Take, class Close>
void forSamples(TableReader& rows, std::span<const double> times, const Take& take, const Close& close) {
    StoredRow row;
    bool more = rows.next(row);
    for (std::size_t sample = 0; sample < times.size(); ++sample) {
        for (; more && row.time <= times[sample]; more = rows.next(row))
            take(row);
        close(sample);
    }
}

struct JointLoad {
    float built = 0, position = 0, force = 0, torque = 0, motor = 0;
};
static_assert(sizeof(JointLoad) == floatsOfJoint * sizeof(float));

struct ContactLoad {
    float a = 0, b = 0; ///< the places of its bodies, or −1
    std::array<float, 6> positionAndNormal{};
    float normalForce = 0, frictionForce = 0;
};

float larger(float kept, double other) {
    return abs(other) > abs(kept) ? static_cast<float>(other) : kept;
}

} // namespace

std::string jointFrames(TableReader& rows, std::span<const double> times, const Places& places) {
    std::vector<JointLoad> frames;
    std::vector<JointLoad> frame(places.joints.size());
    const auto take = [&](const StoredRow& row) {
        const auto place = places.joints.find(row.keys[0]);
        if (place == places.joints.end())
            return;
        const std::vector<double>& cells = row.numbers; // built, position, velocity, force, torque and motor
        JointLoad& load = frame[place->second];
        load = {static_cast<float>(cells[0]), static_cast<float>(cells[1]), larger(load.force, cells[3]),
                larger(load.torque, cells[4]), larger(load.motor, cells[5])};
    };
    forSamples(rows, times, take, [&](std::size_t /*sample*/) {
        frames.insert(frames.end(), frame.begin(), frame.end());
        std::ranges::fill(frame, JointLoad{});
    });
    return packed(std::as_bytes(std::span(frames)));
}

std::string contactFrames(TableReader& rows, std::span<const double> times, const Places& places,
                          std::size_t runs, Notes& notes) {
    const auto placeOf = [&](const std::string& body) {
        const auto found = places.bodies.find(body);
        return found == places.bodies.end() ? -1 : static_cast<float>(found->second);
    };
    // The rows of one time, and those of the time at which each pair pressed hardest.
    struct Pressing {
        double time = -1;
        double force = 0;
        std::vector<ContactLoad> loads;
    };
    std::map<std::pair<std::string, std::string>, std::array<Pressing, 2>> pairs;
    const auto take = [&](const StoredRow& row) {
        const std::vector<double>& cells =
            row.numbers; // position, normal, depth, normalForce and frictionForce
        auto& [latest, hardest] = pairs[{row.keys[0], row.keys[1]}];
        if (latest.time != row.time)
            latest = {row.time, 0, {}};
        latest.force += cells[7];
        ContactLoad& load = latest.loads.emplace_back(ContactLoad{placeOf(row.keys[0]),
                                                                  placeOf(row.keys[1]),
                                                                  {},
                                                                  static_cast<float>(cells[7]),
                                                                  static_cast<float>(cells[8])});
        for (std::size_t i = 0; i < load.positionAndNormal.size(); ++i)
            load.positionAndNormal.at(i) = static_cast<float>(cells[i]);
        if (latest.force > hardest.force)
            hardest = latest;
    };

    std::vector<ContactLoad> kept;
    std::vector<std::size_t> ends;
    std::size_t count = 0;
    forSamples(rows, times, take, [&](std::size_t sample) {
        std::vector<ContactLoad> loads;
        for (const auto& [names, pressings] : std::exchange(pairs, {}))
            loads.insert(loads.end(), pressings[1].loads.begin(), pressings[1].loads.end());
        count += loads.size();
        const std::size_t room = (mostContacts / runs - kept.size()) / (times.size() - sample);
        std::ranges::stable_sort(loads, std::greater(), &ContactLoad::normalForce);
        loads.resize(std::min(loads.size(), room));
        kept.insert(kept.end(), loads.begin(), loads.end());
        ends.push_back(kept.size());
    });
    if (kept.size() < count)
        notes.push_back(
            fmt::format("only the strongest {} of {} contact forces are shown", kept.size(), count));
    JsonText object('{');
    object.add("ends", jsonListOf(ends, [](std::size_t end) { return std::to_string(end); }));
    object.add("rows", packed(std::as_bytes(std::span(kept))));
    object.add("isWhole", flag(kept.size() == count));
    return object.finish();
}

} // namespace ferretsim::page
