#include "level/check/check.hpp"
#include "support/text.hpp"

namespace ferretsim {
namespace {

void checkCorners(const ZoneSpec& zone, const ObjectCheck& check) {
    const ShapeSpec& shape = zone.shape;
    if (shape.type || shape.radius || shape.size)
        check.error("shape", R"(expected either a shape or "min" and "max", found both)");
    else if (zone.position != Vec3{} || zone.rotation != RotationSpec{})
        check.error(zone.position != Vec3{} ? "position" : "rotation",
                    R"(this goes with "shape"; "min" and "max" are in the world's axes)");
    if (!zone.min || !zone.max) {
        if (const char* missing = zone.min ? "max" : "min"; !check.mayHaveFailed(missing))
            check.error("", inQuotes(missing) + " is missing; expected [x, y, z]");
        return;
    }
    for (int axis = 0; axis < 3; ++axis)
        if ((*zone.min)[axis] > (*zone.max)[axis])
            check.error("min", std::string(1, "xyz"[axis]) + " is " + numberText((*zone.min)[axis]) +
                                   R"(, which is above the )" + numberText((*zone.max)[axis]) +
                                   R"( of "max")");
}

} // namespace

void checkZones(const Level& level, Diagnostics& diagnostics) {
    NameClashes names("zone");
    for (const ZoneSpec& zone : level.zones) {
        const ObjectCheck check(level, diagnostics, zone.source, "zones", zone.name);
        names.note(zone.name, zone.source, check);
        checkScope(zone.friction, check);
        checkRotation(zone.rotation, check);
        if (zone.min || zone.max)
            checkCorners(zone, check);
        else if (zone.shape.type && zone.shape.type != ShapeType::Box && zone.shape.type != ShapeType::Sphere)
            check.error("shape", "expected a box or a sphere, found " + titleOf(*zone.shape.type));
        else if (zone.shape.type)
            checkDimensions(zone.shape, check);
        else if (!check.mayHaveFailed("shape") && !check.mayHaveFailed("min"))
            check.error("", R"(expected "min" and "max", or a "shape")");
    }
}

} // namespace ferretsim
