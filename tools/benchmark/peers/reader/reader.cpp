#include "reader/reader.hpp"

namespace peers {

Reader::Reader(const Json& json) {
    Object top(json, "level");
    top.take("$schema");
    top.take("expect");
    if (top.get("version", 1) != 1)
        unsupported("version");
    level.gravity = top.get("gravity", Vec3{0, -9.81, 0});
    level.sleep = top.get("sleep", true);
    level.restitutionThreshold = top.get("restitutionThreshold", level.restitutionThreshold);
    uses("restitutionThreshold", level.restitutionThreshold != 0.1);
    if (const Json* time = top.take("time"))
        readTime(*time);
    if (const Json* combine = top.take("combine"))
        readCombine(*combine);

    level.materials.emplace_back();
    for (const auto& item : top.list("materials").items())
        materialIndex_[item.key()] = addMaterial(item.value(), item.key());
    for (const Json& pair : top.list("materialPairs"))
        readPair(pair);
    const Scope scope = readScope(top);
    if (scope.anisotropy)
        unsupported("anisotropy on the level");
    level.frictionScale = scope.scale.value_or(1);

    for (const Json& zone : top.list("zones"))
        readZone(zone);
    int count = 0;
    for (const Json& body : top.list("bodies"))
        readBody(body, count++);
    for (const Json& marker : top.list("markers"))
        readMarker(marker);
    for (const Json& joint : top.list("joints"))
        readJoint(joint);
    const Json& wind = top.list("wind");
    for (const Json& one : wind.is_array() ? wind : Json::array({wind}))
        readWind(one);
    top.finish();

    const auto flat = [](const Surface& s) { return s.dynamic && s.radius == 0; };
    if (level.features.contains("pivotFriction") && std::ranges::any_of(level.surfaces, flat))
        unsupported("pivotFriction with flat-faced bodies");
}

Pose Reader::readPose(Object& o) {
    Pose pose{o.get("position", Vec3{}), {}};
    const Json* json = o.take("rotation");
    if (json && json->is_array()) {
        pose.q = normalized(Quat{json->at(0), json->at(1), json->at(2), json->at(3)});
    } else if (json) {
        Object r(*json, "rotation");
        const auto degrees = r.maybe("degrees");
        const double angle = degrees ? *degrees * degree : r.need("radians");
        pose.q = axisAngle(r.need<Vec3>("axis"), angle);
        r.finish();
    }
    return pose;
}

void Reader::readTime(const Json& json) {
    Object o(json, "time");
    level.seconds = o.get("seconds", level.seconds);
    level.rate = o.get("rate", level.rate);
    level.substeps = o.get("substeps", level.substeps);
    o.finish();
}

void Reader::readZone(const Json& json) {
    Object o(json, "zones." + std::to_string(level.zones.size()));
    o.take("name");
    const Scope scope = readScope(o);
    if (scope.anisotropy)
        unsupported("anisotropy on a zone");
    Zone zone;
    zone.scale = scope.scale;
    if (const auto low = o.maybe<Vec3>("min")) {
        const Vec3 high = o.need<Vec3>("max");
        zone.pose.p = (*low + high) * 0.5;
        zone.half = (high - *low) * 0.5;
    } else {
        zone.pose = readPose(o);
        const Shape shape = readShape(o);
        if (shape.type != ShapeType::Box && shape.type != ShapeType::Sphere)
            invalid("a zone is a box or a sphere");
        zone.half = shape.half;
        zone.radius = shape.radius;
    }
    o.finish();
    level.zones.push_back(zone);
    uses("zones");
}

void Reader::readWind(const Json& json) {
    Object o(json, "wind");
    o.take("name");
    level.winds.push_back({o.get("velocity", Vec3{}), o.get("drag", 1.0), o.get("lift", 0.0),
                           o.get("maxSpeed", 10.0), o.get("from", 0.0), o.get("until", HUGE_VAL),
                           o.get("wake", true), o.get("bodies", Names{}), o.get("shapes", Names{})});
    o.finish();
    uses("wind");
}

} // namespace peers
