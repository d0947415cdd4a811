#pragma once

#include "geometry/bounds_tree.hpp"
#include "geometry/ray.hpp"

namespace ferretsim {

struct Model;
struct State;

/// Something that sound meets: a collider, or a piece of a soft body.
struct SoundObstacle {
    Shape shape;
    Pose pose; ///< in the world
    Index body = 0;
    double absorption = 0;
    double density = 0;    ///< kg/m³
    bool oneSided = false; ///< a triangle of a soft box: as with any solid, rays pass out through it
};

struct Reflection {
    RayHit hit;
    double absorption = 0;
};

/// All that sound meets at one instant. It keeps a tree for the static bodies and one for the others, and
/// rebuilds only one that has changed. Its answers depend on neither.
class Obstacles {
public:
    /// Whether anything differs from the last time. The model need not be the same one.
    bool update(const Model& model, const State& state);

    [[nodiscard]] std::optional<Reflection> firstReflection(const Ray& ray) const;

    /// Those whose bounds the ray meets within `reach`, in the order of their bodies.
    [[nodiscard]] std::vector<const SoundObstacle*> along(const Ray& ray, double reach) const;

private:
    struct Group {
        std::vector<SoundObstacle> obstacles;
        BoundsTree tree;

        /// Whether they differ from those that it had, which it leaves in `present`.
        bool replace(std::vector<SoundObstacle>& present);
    };

    std::array<Group, 2> groups_; ///< moving, then static
    std::vector<SoundObstacle> scratch_;
};

} // namespace ferretsim
