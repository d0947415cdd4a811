#include "level/spec/soft_bodies.hpp"

namespace ferretsim {
namespace {

/// From x, [x, z] or [x, y, z] to all three axes.
template <class To, class From>
To alongEveryAxis(const std::vector<From>& given, To all) {
    for (std::size_t i = 0; i < given.size(); ++i)
        all[given.size() == 2 ? 2 * static_cast<int>(i) : static_cast<int>(i)] = given[i];
    return all;
}

} // namespace

std::vector<int> defaultResolution(SoftType type) {
    if (type == SoftType::Box)
        return {4, 4, 4};
    return type == SoftType::Cloth ? std::vector{16, 16} : std::vector{16};
}

Vec3 extentOf(const SoftBodySpec& body) {
    return body.size ? alongEveryAxis(*body.size, Vec3{}) : Vec3{body.length.value_or(0), 0, 0};
}

std::array<Index, 3> particleCountsOf(const SoftBodySpec& body) {
    return alongEveryAxis(body.resolution.value_or(defaultResolution(body.type.value_or(SoftType::Rope))),
                          std::array<Index, 3>{1, 1, 1});
}

Index particleCount(const SoftBodySpec& body) {
    const auto [x, y, z] = particleCountsOf(body);
    return static_cast<Index>(min(static_cast<double>(x) * y * z, mostParticles + 1.0));
}

double youngModulusOf(const SoftBodySpec& body) {
    return body.youngModulus.value_or(body.type == SoftType::Box ? 1e5 : 0);
}

} // namespace ferretsim
