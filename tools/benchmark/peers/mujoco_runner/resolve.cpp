// Takes a runner's command line and prints the resolved job as JSON, so that runners
// in other languages share the reader. Quaternions are printed as [w, x, y, z].
#include "common/job.hpp"
#include "reader/object.hpp"

namespace peers {

void to_json(Json& json, const Vec3& v) {
    json = {v.x, v.y, v.z};
}
void to_json(Json& json, const Pose& pose) {
    json = {{"pos", pose.p}, {"quat", {pose.q.w, pose.q.x, pose.q.y, pose.q.z}}};
}

namespace {

constexpr int maxSurfaces = 1000; // their pairs are printed as a full table

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json describe(const Shape& s) {
    constexpr std::array names{"sphere", "box", "capsule", "cylinder", "hull", "plane", "mesh"};
    return {{"type", names[int(s.type)]}, {"pose", s.pose}, {"radius", s.radius},
            {"halfLength", s.halfLength}, {"half", s.half}, {"points", s.points},
            {"surface", s.surface}};
}

Json describe(const Body& b) {
    return {{"name", b.name},
            {"dynamic", b.dynamic()},
            {"firstShape", b.firstShape},
            {"shapeCount", b.shapeCount},
            {"mass", b.mass.mass},
            {"center", b.mass.center},
            {"inertia", b.mass.inertia},
            {"pose", b.pose},
            {"velocity", b.velocity},
            {"angularVelocity", b.angularVelocity},
            {"force", b.force},
            {"torque", b.torque},
            {"lockRotation", b.lockRotation},
            {"lockTranslation", b.lockTranslation},
            {"linearDamping", b.linearDamping},
            {"angularDamping", b.angularDamping},
            {"gravityScale", b.gravityScale},
            {"layer", b.layer},
            {"mask", b.mask}};
}

Json describe(const Joint& j) {
    constexpr std::array types{"Fixed", "Hinge", "Ball", "Prismatic", "Spring"};
    constexpr std::array drives{"None", "Velocity", "Spring", "Servo"};
    return {{"type", types[int(j.type)]},
            {"a", j.a},
            {"b", j.b},
            {"frameA", j.frameA},
            {"frameB", j.frameB},
            {"limits", orNull(j.limits)},
            {"drive", drives[int(j.drive)]},
            {"target", j.target},
            {"stiffness", j.stiffness},
            {"damping", j.damping},
            {"maxForce", orNull(j.maxForce)},
            {"collide", j.collide}};
}

Json describe(const Job& job) {
    const Level& level = job.level;
    const auto list = [](const auto& items) {
        Json json = Json::array();
        for (const auto& item : items)
            json.push_back(describe(item));
        return json;
    };
    const int surfaces = int(level.surfaces.size());
    if (surfaces > maxSurfaces)
        unsupported("more than " + std::to_string(maxSurfaces) + " different surfaces");
    Json pairs = Json::array();
    Json dynamic = Json::array();
    for (int a = 0; a < surfaces; ++a) {
        dynamic.push_back(level.surfaces[a].dynamic);
        for (int b = 0; b < surfaces; ++b) {
            const Coefficients c = level.coefficients(a, b);
            pairs[a].push_back({c.friction, c.restitution, c.rolling, c.pivot});
        }
    }
    return {{"features", level.features},
            {"gravity", level.gravity},
            {"sleep", level.sleep},
            {"seconds", level.seconds},
            {"rate", level.rate},
            {"substeps", level.substeps},
            {"steps", job.steps},
            {"stride", job.stride},
            {"finalOnly", job.finalOnly},
            {"stats", job.stats},
            {"repeat", job.repeat},
            {"recorded", job.recorded},
            {"shapes", list(level.shapes)},
            {"bodies", list(level.bodies)},
            {"joints", list(level.joints)},
            {"surfaceIsDynamic", dynamic},
            {"pairs", pairs}};
}

} // namespace
} // namespace peers

int main(int argc, char** argv) {
    return peers::guarded([&] { std::cout << peers::describe(peers::readJob(argc, argv)) << '\n'; });
}
