#include "level/check/check.hpp"
#include "level/check/markers.hpp"
#include "support/text.hpp"

#include <unordered_set>

namespace ferretsim {
namespace {

constexpr std::size_t mostSoundPairs = 1'000'000;

} // namespace

void checkSound(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics) {
    if (!level.sound)
        return;
    const SoundSpec& sound = *level.sound;
    const ObjectCheck whole(level, diagnostics, sound.source, "sound", "");
    if (sound.emitters.size() * sound.listeners.size() > mostSoundPairs)
        whole.error("", std::to_string(sound.emitters.size()) + " emitters and " +
                            std::to_string(sound.listeners.size()) + " listeners are past the limit of " +
                            std::to_string(mostSoundPairs) + " pairs");
    if (sound.emitters.empty() != sound.listeners.empty() && diagnostics.errorCount() == 0)
        whole.warning("", std::string("there are no ") + (sound.emitters.empty() ? "emitters" : "listeners") +
                              ", so the sound table is empty");

    std::unordered_set<std::string_view> markers;
    for (const MarkerSpec& marker : level.markers)
        markers.insert(marker.name);
    const auto checkPoints = [&](const std::vector<SoundPointSpec>& points, const char* path,
                                 const char* noun) {
        NameClashes names(noun);
        for (const SoundPointSpec& point : points) {
            const ObjectCheck check = whole.inner(point.source, path, point.name);
            names.note(point.name, point.source, check);
            if (!markers.contains(point.parent))
                parentBody(level, bodies, point.parent, check);
        }
    };
    checkPoints(sound.emitters, "sound.emitters", "emitter");
    checkPoints(sound.listeners, "sound.listeners", "listener");
}

} // namespace ferretsim
