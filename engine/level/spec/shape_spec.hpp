// A shape as the user wrote it.
#pragma once

#include "geometry/shape.hpp"
#include "level/limits.hpp"
#include "level/text/named_file.hpp"
#include "support/boxed.hpp"
#include "support/index.hpp"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ferretsim {

/// Lists of numbers that are all as long as each other. Copies share the numbers until one is changed.
class NumberRows {
public:
    NumberRows() = default;
    NumberRows(std::vector<double> numbers, std::size_t width);

    [[nodiscard]] std::size_t width() const { return width_; }
    [[nodiscard]] std::size_t count() const { return numbers_ ? numbers_->size() / width_ : 0; }
    [[nodiscard]] std::span<const double> operator[](std::size_t row) const {
        return std::span(*numbers_).subspan(row * width_, width_);
    }

    /// For a path to go through. It holds until the next call.
    std::span<double>& rowToChange(std::size_t row);

    /// By contents, but at once for two that share them.
    bool operator<(const NumberRows& other) const;

private:
    std::shared_ptr<std::vector<double>> numbers_;
    std::size_t width_ = 0;
    std::span<double> changing_;
};

enum class ShapeType : std::uint8_t { Sphere, Box, Plane, Capsule, Cylinder, Hull, Mesh, Lathe, Heightfield };

/// All that decides what a hull, mesh, lathe or heightfield comes out as.
struct ShapeRecipe {
    ShapeType type = ShapeType::Hull;
    std::string file;
    NumberRows rows; ///< the points, vertices, profile or heights
    NumberRows triangles;
    std::array<double, 3> scale{}; ///< a heightfield's spacing is its scale along x and z
    bool isSolid = false;          ///< of a mesh: whether it is all that it encloses, and not just a surface

    bool operator<(const ShapeRecipe& other) const;
};

struct BuiltShape {
    ShapeRecipe recipe;
    std::vector<std::shared_ptr<const NamedFile>> files; ///< the recipe's, and then those that it names
    Shape shape;
    std::size_t triangleCount = 0; ///< 0 for a hull
    double hollowShare = 0;        ///< of a hull: how much of it the closed surface in its file leaves empty
};

struct ShapeSpec {
    std::optional<ShapeType> type;
    std::optional<double> radius;
    std::optional<Vec3> size;
    Boxed<double> length;
    Boxed<Vec3> normal;
    Boxed<double> offset;
    Boxed<NumberRows> points;
    Boxed<NumberRows> vertices;
    Boxed<NumberRows> triangles;
    Boxed<NumberRows> profile;
    Boxed<std::string> file;
    Boxed<Vec3> scale;
    Boxed<NumberRows> heights;
    Boxed<std::array<double, 2>> spacing;

    /// Of a hull, mesh, lathe or heightfield. checkLevel keeps it current.
    std::shared_ptr<const BuiltShape> built;
};

/// "a sphere"
std::string titleOf(ShapeType type);

/// Of a shape that has passed its checks. A plane comes with a unit normal.
Shape shapeOf(const ShapeSpec& shape);

} // namespace ferretsim
