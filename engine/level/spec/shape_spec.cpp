#include "level/spec/shape_spec.hpp"

#include "level/spec/level.hpp"

#include <tuple>

namespace ferretsim {

NumberRows::NumberRows(std::vector<double> numbers, std::size_t width)
    : numbers_(std::make_shared<std::vector<double>>(std::move(numbers))), width_(width) {}

std::span<double>& NumberRows::rowToChange(std::size_t row) {
    if (numbers_.use_count() > 1)
        numbers_ = std::make_shared<std::vector<double>>(*numbers_);
    changing_ = std::span(*numbers_).subspan(row * width_, width_);
    return changing_;
}

bool NumberRows::operator<(const NumberRows& other) const {
    if (width_ != other.width_)
        return width_ < other.width_;
    return numbers_ != other.numbers_ && *numbers_ < *other.numbers_;
}

bool ShapeRecipe::operator<(const ShapeRecipe& other) const {
    return std::tie(type, file, scale, isSolid, rows, triangles) <
           std::tie(other.type, other.file, other.scale, other.isSolid, other.rows, other.triangles);
}

std::string titleOf(ShapeType type) {
    constexpr std::array titles{"a sphere", "a box",  "a plane", "a capsule",    "a cylinder",
                                "a hull",   "a mesh", "a lathe", "a heightfield"};
    static_assert(titles.size() == static_cast<std::size_t>(ShapeType::Heightfield) + 1);
    return titles[static_cast<std::size_t>(type)];
}

Shape shapeOf(const ShapeSpec& shape) {
    const double radius = shape.radius.value_or(0);
    switch (shape.type.value_or(ShapeType::Sphere)) {
    case ShapeType::Sphere:
        return Sphere{radius};
    case ShapeType::Box:
        return Box{shape.size.value_or(Vec3{}) / 2};
    case ShapeType::Capsule:
        return Capsule{.radius = radius, .halfLength = *shape.length / 2};
    case ShapeType::Cylinder:
        return Cylinder{.radius = radius, .halfLength = *shape.length / 2};
    case ShapeType::Plane: {
        const Vec3 normal = shape.normal.valueOr({0, 1, 0});
        const Vec3 unit = unitVector(normal);
        return Plane{unit, shape.offset.valueOr(0) / dot(normal, unit)};
    }
    case ShapeType::Hull:
    case ShapeType::Mesh:
    case ShapeType::Lathe:
    case ShapeType::Heightfield:
        break;
    }
    return shape.built->shape;
}

} // namespace ferretsim
