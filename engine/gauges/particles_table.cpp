// Where each particle of a soft body is and how it moves, in world axes.
#include "gauges/body_selection.hpp"
#include "gauges/table.hpp"
#include "level/spec/soft_bodies.hpp"
#include "state/state.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace ferretsim {
namespace {

/// Positions in Level::softBodies.
std::vector<Index> selectedSoftBodies(const Level& level, const Selection& selection) {
    const Selection names{
        selection.bodies,
        {selection.keys.begin(), selection.keys.begin() + (selection.keys.empty() ? 0 : 1)}};
    const Index first = rigidBodyCount(level);
    std::vector<Index> chosen;
    for (const Index rank : selectedBodies(level, names))
        if (rank >= first)
            chosen.push_back(rank - first);
    if (chosen.empty() && !names.keys.empty())
        throw InputError(inQuotes(names.keys[0].text) + " names no soft body, and only they have particles");
    return chosen;
}

/// The number that a measure gives, or noIndex for all.
Index selectedParticle(const Level& level, std::span<const Index> bodies, const Selection& selection) {
    if (selection.keys.size() < 2 || selection.keys[1].text == "*")
        return noIndex;
    Index count = 0;
    for (const Index body : bodies)
        count = std::max(count, particleCount(level.softBodies[body]));
    const std::string& text = selection.keys[1].text;
    Index particle = noIndex;
    if (std::from_chars(text.data(), text.data() + text.size(), particle).ptr != text.data() + text.size() ||
        particle >= count)
        throw InputError("expected * or a particle from 0 to " + std::to_string(count - 1) + ", found " +
                         inQuotes(text));
    return particle;
}

void addParticles(const Model& model, const State& state, const SoftBody& soft, Index only, bool withSpeed,
                  Rows& rows) {
    const Index count = countOf(soft.mesh.places);
    const Index end = only == noIndex ? count : std::min(only + 1, count);
    for (Index i = only == noIndex ? 0 : only; i < end; ++i) {
        const Particle& particle = state.particles[soft.firstParticle + i];
        rows.add(model.bodyNames[soft.body], model.particleNames[i], particle.position, particle.velocity);
        if (withSpeed)
            rows.add(length(particle.velocity));
    }
}

RowReader selectParticles(const Level& level, const Selection& selection) {
    std::vector<Index> bodies = selectedSoftBodies(level, selection);
    const Index only = selectedParticle(level, bodies, selection);
    const bool several = only == noIndex || bodies.size() > 1;
    const bool withSpeed = !furtherColumns(particlesTable().layout, selection).empty();
    return {[bodies = std::move(bodies), only, withSpeed](const Snapshot& now, Rows& rows) {
                for (const Index body : bodies)
                    addParticles(now.model, now.state, now.model.softBodies[body], only, withSpeed, rows);
            },
            several};
}

} // namespace

const Table& particlesTable() {
    static const Table table{{"particles",
                              RowSet::Fixed,
                              {"body", "particle"},
                              {{"position", "m", {"x", "y", "z"}}, {"velocity", "m/s", {"vx", "vy", "vz"}}},
                              {},
                              true,
                              {{"speed", "m/s"}}},
                             selectParticles};
    return table;
}

} // namespace ferretsim
