#include "exchange/mjcf/tidy.hpp"

#include <cmath>

namespace ferretsim::mjcf {

// Powers of ten up to 10²² are exact, and then the quotient is the double that the short decimal reads as.
double tidy(double value, double scale) {
    double power = 1;
    while (abs(scale) * power < 1e12 && power < 1e22)
        power *= 10;
    return abs(scale) * power < 1e12 ? value : std::round(value * power) / power;
}

double tidy(double value) {
    return tidy(value, value);
}

Vec3 tidy(const Vec3& vector) {
    return {tidy(vector.x, 1), tidy(vector.y, 1), tidy(vector.z, 1)};
}

Pose tidy(const Pose& pose) {
    const double sign = pose.rotation.w < 0 ? -1 : 1;
    const Vec3 v = tidy(pose.rotation.vector() * sign);
    return {tidy(pose.position), {v.x, v.y, v.z, tidy(pose.rotation.w * sign, 1)}};
}

Written writtenInertia(const Sym3& inertia) {
    const double scale = largest(Vec3{inertia.xx, inertia.yy, inertia.zz});
    std::vector entries{inertia.xx, inertia.yy, inertia.zz, inertia.xy, inertia.xz, inertia.yz};
    for (double& entry : entries)
        entry = abs(entry) < 1e-13 * scale ? 0 : tidy(entry, scale);
    if (Vec3{entries[3], entries[4], entries[5]} == Vec3{})
        entries.resize(3);
    return Written::listOf(entries);
}

} // namespace ferretsim::mjcf
