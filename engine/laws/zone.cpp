#include "laws/zone.hpp"

#include "geometry/containment.hpp"

namespace ferretsim {

bool zoneHolds(const Zone& zone, const Vec3& point, double allowance) {
    return overlap(zone.bounds, grown({point, point}, allowance)) &&
           holdsPoint(zone.shape, unrotate(zone.pose.rotation, point - zone.pose.position), allowance);
}

} // namespace ferretsim
