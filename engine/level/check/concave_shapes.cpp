#include "level/check/concave_shapes.hpp"

#include "geometry/lathe.hpp"
#include "geometry/mass.hpp"
#include "geometry/solid.hpp"
#include "level/limits.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

std::string faultOf(const Opening& opening) {
    const auto place = [](const Vec3& p) {
        return fmt::format("[{:.6g}, {:.6g}, {:.6g}]", p.x + 0.0, p.y + 0.0, p.z + 0.0);
    };
    const std::string edge = "the edge from " + place(opening.from) + " to " + place(opening.to);
    const std::string fault = opening.kind == Opening::Kind::Hole ? "has a hole at " + edge
                              : opening.kind == Opening::Kind::OneSided
                                  ? "turns from outside to inside near " + edge
                                  : "encloses no volume";
    return "a mesh that is dynamic or has a mass must be a closed solid, but this one " + fault +
           R"(; mend it, use a "hull", or give the body "type": "static")";
}

} // namespace

Solid solidOf(TriangleSoup soup) {
    if (soup.triangles.empty())
        throw MeshFault("it has no faces; the file may be truncated");
    auto closed = closeSurface(std::move(soup.vertices), std::move(soup.triangles));
    if (const Opening* opening = std::get_if<Opening>(&closed))
        throw MeshFault(faultOf(*opening));
    std::optional<Solid> solid = makeSolid(std::get<ClosedSurface>(std::move(closed)));
    if (!solid)
        throw MeshFault(faultOf({Opening::Kind::Flat}));
    return std::move(*solid);
}

Lathe latheOf(std::span<const Vec3> profile) {
    if (profile.size() > mostProfilePoints)
        throw MeshFault(
            fmt::format("it has {} points, and the limit is {}", profile.size(), mostProfilePoints));
    double widest = 0;
    for (const Vec3& point : profile)
        widest = max(widest, abs(point.x));
    std::vector<ProfilePoint> outline;
    for (const Vec3& point : profile) {
        const bool isOnAxis = abs(point.x) <= 1e-12 * widest; // as r·sin π is meant to be
        if (point.x < 0 && !isOnAxis)
            throw MeshFault(
                fmt::format("point {} has the radius {}; expected 0 or more", outline.size(), point.x));
        outline.push_back({isOnAxis ? 0 : point.x, point.y});
    }
    if (const auto edges = crossingOf(outline))
        throw MeshFault(fmt::format("the outline crosses itself: the edge that starts at point {} meets the "
                                    "one that starts at point {}",
                                    (*edges)[0], (*edges)[1]));
    std::optional<Lathe> lathe = makeLathe(std::move(outline));
    if (!lathe)
        throw MeshFault("the outline encloses no area; expected at least 3 points that are not in one line");
    return std::move(*lathe);
}

double hollowShareOf(const Shape& hull, TriangleSoup soup) {
    if (soup.triangles.empty())
        return 0;
    const auto closed = closeSurface(std::move(soup.vertices), std::move(soup.triangles));
    const ClosedSurface* surface = std::get_if<ClosedSurface>(&closed);
    return surface != nullptr ? 1 - surface->volume / massOf(hull, {}, 1).mass : 0;
}

} // namespace ferretsim
