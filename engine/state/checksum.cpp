#include "state/checksum.hpp"

#include "tables/rows.hpp"

#include <fmt/format.h>

#include <bit>

namespace ferretsim {

std::uint64_t hashOf(const Model& model, const State& state) {
    // FNV-1a, over each number's bytes from the least significant.
    std::uint64_t hash = 0xcbf29ce484222325;
    const auto add = [&](std::initializer_list<double> numbers) {
        for (const double number : numbers) {
            const auto bits = std::bit_cast<std::uint64_t>(withoutSignedZero(number));
            for (int shift = 0; shift < 64; shift += 8)
                hash = (hash ^ ((bits >> shift) & 0xff)) * 0x100000001b3;
        }
    };
    // In canonical order, which the particles of different soft bodies are not stored in.
    for (Index body = 0; body < countOf(state.bodies); ++body) {
        if (model.isProxy(body))
            continue;
        const auto& [p, q, v, w] = state.bodies[body];
        add({p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z});
        if (const Index soft = model.bodies[body].soft; soft != noIndex)
            for (const auto& [at, velocity] : particlesOf(model.softBodies[soft], state))
                add({at.x, at.y, at.z, velocity.x, velocity.y, velocity.z});
    }
    return hash;
}

std::string checksumText(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace ferretsim
