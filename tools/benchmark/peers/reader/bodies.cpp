#include "reader/reader.hpp"

namespace peers {

std::array<bool, 3> Reader::readLocks(const Json* json) {
    if (json && json->is_boolean() && *json == true)
        return {true, true, true};
    std::array<bool, 3> locks{};
    if (json && !json->is_boolean())
        for (const Json& axis : *json)
            locks[choose<int>(axis, {"x", "y", "z"}, "axis")] = true;
    return locks;
}

void Reader::readMass(Object& o, MassProperties& m) {
    if (const auto mass = o.maybe("mass"))
        m = scaled(m, m.mass > 0 ? *mass / m.mass : 0);
    m.center = o.get("centerOfMass", m.center);
    if (auto i = o.get("inertia", std::vector<double>{}); !i.empty()) {
        i.resize(6);
        m.inertia = {{{i[0], i[3], i[4]}, {i[3], i[1], i[5]}, {i[4], i[5], i[2]}}};
    }
}

uint32_t Reader::layerBit(const std::string& name) {
    const size_t index = layerIndex_.try_emplace(name, layerIndex_.size()).first->second;
    if (index > 30)
        unsupported("more than 31 layers");
    return 1u << index;
}

void Reader::readBody(const Json& json, int number) {
    Object o(json, "bodies." + std::to_string(number));
    Body b;
    b.name = b.group = o.word("name", "body" + std::to_string(number));
    b.type = choose<BodyType>(o.word("type", "dynamic"), {"dynamic", "static", "kinematic"}, "body type");
    b.firstShape = int(level.shapes.size());
    const std::vector<int> materials = readShapes(o);
    b.shapeCount = int(materials.size());
    const std::span shapes(level.shapes.begin() + b.firstShape, level.shapes.end());
    if (b.dynamic() && std::ranges::any_of(shapes, &Shape::isScenery))
        b.type = BodyType::Static;

    const Scope scope = readScope(o);
    b.anisotropy = scope.anisotropy;
    for (int i = 0; i < b.shapeCount; ++i) {
        const Surface surface{materials[i], scope.scale, b.dynamic(), shapes[i].radius};
        const auto [entry, added] = surfaceIndex_.try_emplace(surface, int(level.surfaces.size()));
        if (added)
            level.surfaces.push_back(surface);
        shapes[i].surface = entry->second;
        b.mass = merged(b.mass, scaled(massProperties(shapes[i]), level.materials[materials[i]].density));
    }
    readMass(o, b.mass);

    b.pose = readPose(o);
    b.velocity = o.get("velocity", Vec3{});
    b.angularVelocity = o.get("angularVelocity", Vec3{});
    b.force = o.get("force", Vec3{});
    b.torque = o.get("torque", Vec3{});
    b.surfaceVelocity = o.get("surfaceVelocity", Vec3{});
    b.lockRotation = readLocks(o.take("lockRotation"));
    b.lockTranslation = readLocks(o.take("lockTranslation"));
    for (int i = 0; i < 3; ++i) {
        if (b.lockTranslation[i] || b.type == BodyType::Static)
            b.velocity[i] = 0;
        if (b.lockRotation[i] || b.type == BodyType::Static)
            b.angularVelocity[i] = 0;
    }
    b.linearDamping = o.get("linearDamping", 0.0);
    b.angularDamping = o.get("angularDamping", 0.0);
    b.gravityScale = o.get("gravityScale", 1.0);
    b.layer = layerBit(o.word("layer", "default"));
    for (const Json& name : o.list("ignoreLayers"))
        b.mask &= ~layerBit(name);
    if (o.get("sensor", false))
        b.mask = 0;
    if (!o.get("enabled", true) || o.get("asleep", false))
        unsupported("bodies that start disabled or asleep");

    const bool conveyor = length(b.surfaceVelocity) > 0;
    uses("kinematic", b.type == BodyType::Kinematic);
    uses("surfaceVelocity", conveyor);
    uses("surfaceVelocity on a body that can turn",
         conveyor && (b.dynamic() || length(b.angularVelocity) > 0));
    addCopies(b, o.take("repeat"));
    o.finish();
}

void Reader::addCopies(const Body& body, const Json* repeat) {
    std::array<int, 3> count{1, 1, 1};
    Vec3 step;
    if (repeat) {
        Object o(*repeat, "repeat");
        count = o.need<std::array<int, 3>>("count");
        step = o.need<Vec3>("step");
        o.finish();
    }
    for (int i = 0; i < count[0] * count[1] * count[2]; ++i) {
        Body& copy = level.bodies.emplace_back(body);
        if (repeat)
            copy.name = body.name + '_' + std::to_string(i);
        const int x = i % count[0];
        const int y = i / count[0] % count[1];
        const int z = i / (count[0] * count[1]);
        copy.pose.p = copy.pose.p + Vec3{step.x * x, step.y * y, step.z * z};
        bodyIndex_[copy.name] = int(level.bodies.size()) - 1;
    }
}

} // namespace peers
