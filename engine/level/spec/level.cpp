#include "level/spec/level.hpp"

#include "math/elementary.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ferretsim {
namespace {

/// The power of two that brings a magnitude near 1, so that squares neither overflow nor vanish.
int levellingExponent(double magnitude) {
    return -std::ilogb(magnitude);
}

Vec3 timesPowerOfTwo(const Vec3& v, int exponent) {
    return {std::ldexp(v.x, exponent), std::ldexp(v.y, exponent), std::ldexp(v.z, exponent)};
}

} // namespace

Diagnostic diagnosticAt(const Level& level, Severity severity, Place place, std::string path,
                        std::string message) {
    const bool overridden = place.line == 0 && place.column > 0 && place.column <= level.overrides.size();
    // A level that is itself being included does not know the inclusions.
    const auto isIncluded = [&](Place at) {
        return at.inclusion > 0 && at.inclusion <= level.inclusions.size();
    };
    const auto fileOf = [&](Place at) {
        return isIncluded(at) ? level.inclusions[at.inclusion - 1].file : level.file;
    };
    Diagnostic diagnostic{severity, overridden ? level.overrides[place.column - 1] : fileOf(place), place,
                          std::move(path), std::move(message)};
    while (isIncluded(place)) {
        place = level.inclusions[place.inclusion - 1].includedAt;
        diagnostic.includers.push_back(placeText(fileOf(place), place));
    }
    return diagnostic;
}

const Parameter* parameterNamed(const Level& level, std::string_view name) {
    const auto found = std::ranges::find(level.parameters, name, &Parameter::name);
    return found != level.parameters.end() ? &*found : nullptr;
}

Vec3 unitVector(const Vec3& v) {
    return normalized(timesPowerOfTwo(v, levellingExponent(largest(abs(v)))));
}

Quat rotationOf(const RotationSpec& rotation) {
    if (rotation.form == RotationSpec::Form::Quaternion) {
        const int exponent = levellingExponent(max(largest(abs(rotation.vector)), std::abs(rotation.scalar)));
        const Vec3 v = timesPowerOfTwo(rotation.vector, exponent);
        return normalized(Quat{v.x, v.y, v.z, std::ldexp(rotation.scalar, exponent)});
    }
    // fmod is exact, so whole turns cost no accuracy.
    const double half = rotation.form == RotationSpec::Form::Degrees
                            ? std::fmod(rotation.scalar, 720) / 360 * std::numbers::pi
                            : rotation.scalar / 2;
    const Vec3 v = unitVector(rotation.vector) * portable::sin(half);
    return {v.x, v.y, v.z, portable::cos(half)};
}

FrictionScope withUnitAxis(FrictionScope scope) {
    if (scope.anisotropy) {
        scope.anisotropy->writtenAxis = scope.anisotropy->axis;
        scope.anisotropy->axis = unitVector(scope.anisotropy->axis);
    }
    return scope;
}

Vec3 zeroWhereLocked(const Vec3& v, const AxisLocks& locks) {
    return {locks[0] ? 0 : v.x, locks[1] ? 0 : v.y, locks[2] ? 0 : v.z};
}

Shape shapeOf(const ZoneSpec& zone) {
    return zone.min && zone.max ? Box{*zone.max / 2 - *zone.min / 2} : shapeOf(zone.shape);
}

Pose poseOf(const ZoneSpec& zone) {
    if (zone.min && zone.max)
        return {*zone.min / 2 + *zone.max / 2, {}};
    return {zone.position, rotationOf(zone.rotation)};
}

const ShapeSpec* sceneryOf(const BodySpec& body) {
    const bool meshesAreSolid = body.type ? *body.type == BodyType::Dynamic : static_cast<bool>(body.mass);
    const auto isScenery = [&](const ShapeSpec& shape) {
        return shape.type == ShapeType::Plane || shape.type == ShapeType::Heightfield ||
               (shape.type == ShapeType::Mesh && !meshesAreSolid);
    };
    for (const PartSpec& part : body.shapes)
        if (isScenery(part.shape))
            return &part.shape;
    return isScenery(body.shape) ? &body.shape : nullptr;
}

Index shapeCount(const BodySpec& body) {
    return body.shapes.empty() ? 1 : countOf(body.shapes);
}

BodyType typeOf(const BodySpec& body) {
    if (body.type)
        return *body.type;
    return sceneryOf(body) != nullptr ? BodyType::Static : BodyType::Dynamic;
}

bool startsAsleep(const BodySpec& body) {
    return body.asleep && typeOf(body) == BodyType::Dynamic && body.velocity == Vec3{} &&
           body.angularVelocity == Vec3{};
}

Index copyCount(const BodySpec& body) {
    if (!body.repeat)
        return 1;
    // As doubles, and capped, so that the checks can ask too.
    const auto [x, y, z] = body.repeat->count.along;
    return static_cast<Index>(min(static_cast<double>(x) * y * z, mostBodies + 1.0));
}

Index rigidBodyCount(const Level& level) {
    Index count = 0;
    for (const BodySpec& body : level.bodies)
        count += copyCount(body);
    return count;
}

std::string copyName(const BodySpec& body, Index copy) {
    return body.repeat ? body.name + '_' + std::to_string(copy) : body.name;
}

std::string_view stemOfCopy(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string_view::npos && last + 1 < name.size() && name[last] == '_'
               ? name.substr(0, last)
               : "";
}

Vec3 cellOf(const Repeat& repeat, Index copy) {
    Vec3 cell;
    for (int axis = 0; axis < 3; ++axis) {
        const auto count = static_cast<Index>(repeat.count.along.at(axis));
        cell[axis] = copy % count;
        copy /= count;
    }
    return cell;
}

Vec3 offsetOf(const Repeat& repeat, const Vec3& cell) {
    return repeat.count.isRow ? repeat.step * cell.x : scaled(cell, repeat.step);
}

Vec3 copyPosition(const BodySpec& body, Index copy) {
    return body.repeat ? body.position + offsetOf(*body.repeat, cellOf(*body.repeat, copy)) : body.position;
}

void splitRepeats(std::vector<BodySpec>& bodies, const std::function<bool(const BodySpec&)>& isChosen) {
    const auto splits = [&](const BodySpec& body) { return body.repeat && isChosen(body); };
    if (std::ranges::none_of(bodies, splits))
        return;
    std::vector<BodySpec> split;
    for (BodySpec& body : bodies) {
        if (!splits(body)) {
            split.push_back(std::move(body));
            continue;
        }
        for (Index copy = 0; copy < copyCount(body); ++copy) {
            BodySpec& single = split.emplace_back(body);
            single.name = copyName(body, copy);
            single.position = copyPosition(body, copy);
            single.repeat = {};
            single.copyOf = body.name;
        }
    }
    bodies = std::move(split);
}

} // namespace ferretsim
