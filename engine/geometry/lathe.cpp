#include "geometry/lathe.hpp"

#include "geometry/mass.hpp"
#include "geometry/mesh.hpp"
#include "math/elementary.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim {
namespace {

constexpr Index facetSides = 32;

Vec3 planarOf(const ProfilePoint& point) {
    return {point.radius, point.y, 0};
}

/// Twice the area of a triangle, positive if it is anticlockwise.
double turnOf(const ProfilePoint& a, const ProfilePoint& b, const ProfilePoint& c) {
    return (b.radius - a.radius) * (c.y - a.y) - (b.y - a.y) * (c.radius - a.radius);
}

Vec3 meridianAt(double turns) {
    const double angle = 2 * std::numbers::pi * turns;
    return {portable::cos(angle), 0, portable::sin(angle)};
}

/// An edge that only rounding keeps from being level or upright is made so.
void squareUp(std::vector<ProfilePoint>& outline) {
    constexpr double roundingSlope = 1e-9;
    for (std::size_t i = 1; i <= outline.size(); ++i) {
        const ProfilePoint& kept = outline[i < outline.size() ? i - 1 : 0];
        ProfilePoint& moved = outline[i < outline.size() ? i : i - 1];
        if (abs(moved.y - kept.y) < roundingSlope * abs(moved.radius - kept.radius))
            moved.y = kept.y;
        if (abs(moved.radius - kept.radius) < roundingSlope * abs(moved.y - kept.y))
            moved.radius = kept.radius;
    }
}

std::vector<ProfilePoint> withoutStraightPoints(const std::vector<ProfilePoint>& outline) {
    std::vector<ProfilePoint> corners;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const ProfilePoint& before = corners.empty() ? outline.back() : corners.back();
        if (turnOf(before, outline[i], outline[(i + 1) % outline.size()]) != 0)
            corners.push_back(outline[i]);
    }
    return corners;
}

/// To where a ray into the solid from the band's middle leaves the outline.
double wallBehind(const Band& band, std::span<const ProfilePoint> outline) {
    const Vec3 start = (band.from + band.to) * 0.5;
    double wall = infinity;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 from = planarOf(outline[i]) - start;
        const Vec3 to = planarOf(outline[(i + 1) % outline.size()]) - start;
        const double sideFrom = cross(band.normal, from).z;
        const double sideTo = cross(band.normal, to).z;
        if (sideFrom >= 0 && sideTo <= 0 && sideFrom > sideTo) {
            const double depth = -dot(from + (to - from) * (sideFrom / (sideFrom - sideTo)), band.normal);
            wall = depth > 0 ? min(wall, depth) : wall;
        }
    }
    return wall < infinity ? wall : length(band.to - band.from);
}

std::vector<Band> bandsOf(std::span<const ProfilePoint> outline) {
    std::vector<Band> bands;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 from = planarOf(outline[i]);
        const Vec3 to = planarOf(outline[(i + 1) % outline.size()]);
        if (from.x == 0 && to.x == 0)
            continue;
        Band& band = bands.emplace_back(Band{from, to, normalized(Vec3{to.y - from.y, from.x - to.x, 0})});
        band.wall = wallBehind(band, outline);
    }
    return bands;
}

std::vector<ProfilePoint> chainOf(std::span<const ProfilePoint> corners) {
    std::vector<ProfilePoint> points(corners.begin(), corners.end());
    std::ranges::sort(points, {},
                      [](const ProfilePoint& point) { return std::pair(point.y, -point.radius); });
    std::vector<ProfilePoint> chain;
    for (const ProfilePoint& point : points) {
        if (!chain.empty() && chain.back().y == point.y)
            continue;
        while (chain.size() > 1 && turnOf(chain[chain.size() - 2], chain.back(), point) <= 0)
            chain.pop_back();
        chain.push_back(point);
    }
    return chain;
}

/// Whether it looks toward the axis, or is flat with a hole.
bool isHollow(const Band& band) {
    return band.normal.x < 0 || (band.normal.x == 0 && min(band.from.x, band.to.x) > 0);
}

/// Whether the bands are all on the outside of their own hull.
bool isConvexRun(std::span<const Band> bands) {
    for (std::size_t i = 0; i < bands.size(); ++i)
        if (isHollow(bands[i]) || (i > 0 && (bands[i].from != bands[i - 1].to ||
                                             cross(bands[i - 1].normal, bands[i].normal).z < 0)))
            return false;
    return true;
}

/// How many of the bands go to the first of two runs: where they change between hollow and not, if they do.
Index splitOf(std::span<const Band> bands) {
    const Index middle = countOf(bands) / 2;
    for (Index step = 0; step < middle + 1; ++step)
        for (const Index at : {middle - step, middle + step})
            if (at > 0 && at < bands.size() && isHollow(bands[at - 1]) != isHollow(bands[at]))
                return at;
    return middle;
}

/// Whether a hollow piece is longer round the axis than along its outline.
bool isWide(const LathePiece& piece, std::span<const Band> bands) {
    double along = 0;
    double radius = 0;
    for (const Band& band : bands) {
        along += length(band.to - band.from);
        radius = max(radius, max(band.from.x, band.to.x));
    }
    return piece.sectors > 1 && (piece.bandCount == 1 || 2 * sectorSine * radius * piece.sectors > along);
}

void addPiece(Profile& profile, LathePiece piece) {
    if (piece.sectors == sectorCount) {
        piece.chain = chainOf(profile.cornersOf(piece));
    } else {
        const Vec3 half = meridianAt(0.5 * piece.sectors / sectorCount);
        piece.meridian = meridianAt((piece.firstSector + (piece.sectors - 1) / 2.0) / sectorCount);
        piece.cosine = half.x;
        piece.sine = half.z;
    }
    profile.pieces.push_back(std::move(piece));
}

void divide(Profile& profile) {
    for (const Band& band : profile.bands)
        for (const Vec3& point : {band.from, band.to, (band.from + band.to - band.normal * band.wall) * 0.5})
            profile.corners.push_back({max(point.x, 0), point.y});
    addPiece(profile, {0, countOf(profile.bands), 0, sectorCount});
    for (Index index = 0; index < countOf(profile.pieces); ++index) {
        LathePiece& piece = profile.pieces[index];
        const std::span<const Band> bands = profile.bandsOf(piece);
        if (piece.isSector() || isConvexRun(bands))
            continue;
        LathePiece first{piece.firstBand, piece.bandCount, piece.firstSector, piece.sectors};
        LathePiece second = first;
        if (std::ranges::all_of(bands, isHollow) && isWide(piece, bands)) {
            second.firstSector += first.sectors = second.sectors = piece.sectors / 2;
        } else {
            second.firstBand += first.bandCount = splitOf(bands);
            second.bandCount -= first.bandCount;
        }
        piece.children = {countOf(profile.pieces), 2};
        addPiece(profile, std::move(first));
        addPiece(profile, std::move(second));
    }
}

Mesh facetsOf(std::span<const Band> bands) {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;
    for (const Band& band : bands) {
        const Index first = countOf(vertices);
        for (Index side = 0; side < facetSides; ++side) {
            const Vec3 meridian = meridianAt(1.0 * side / facetSides);
            vertices.insert(vertices.end(), {onMeridian(band.from, meridian), onMeridian(band.to, meridian)});
            const Index own = first + 2 * side;
            const Index next = first + 2 * ((side + 1) % facetSides);
            triangles.insert(triangles.end(), {{own, own + 1, next + 1}, {own, next + 1, next}});
        }
    }
    return makeMesh(std::move(vertices), std::move(triangles));
}

double scaleOf(const Lathe& lathe) {
    double area = 0;
    for (const Band& band : lathe->bands)
        area += std::numbers::pi * (band.from.x + band.to.x) * length(band.to - band.from);
    const std::span<const ProfilePoint> hull = lathe->hull();
    const double ofHull = min(hull[farthestOnChain(hull, 1, 0)].radius, (hull.back().y - hull.front().y) / 2);
    return min(ofHull, mostHalfWalls * massOf(lathe, {}, 1).mass / area);
}

} // namespace

std::optional<SurfaceSpot> Profile::spotAt(const Vec3& point, const Vec3& direction, const Nearness& nearness,
                                           double slop) const {
    std::optional<SurfaceSpot> spot;
    bool isPeak = true;
    for (const Band& band : bands) {
        const Vec3 offset = point - band.nearestTo(point);
        if (lengthSquared(offset) > square(nearness.aside) || abs(dot(offset, direction)) > nearness.along)
            continue;
        if (!spot || dot(band.normal, direction) > dot(spot->normal, direction))
            spot = {false, band.normal, band.wall};
        isPeak = isPeak && max(dot(band.from - point, direction), dot(band.to - point, direction)) <= slop;
    }
    if (spot)
        spot->faces = dot(spot->normal, direction) > (isPeak ? 0 : faceCosine);
    return spot;
}

bool Profile::holds(const Vec3& point) const {
    bool inside = false;
    for (const Band& band : bands)
        if ((band.from.y <= point.y) != (band.to.y <= point.y) &&
            dot(point - band.from, band.normal) * band.normal.x < 0)
            inside = !inside;
    return inside;
}

Index farthestOnChain(std::span<const ProfilePoint> chain, double radial, double y) {
    Index low = 0;
    for (Index high = countOf(chain) - 1; low < high;) {
        const Index middle = (low + high) / 2;
        const ProfilePoint& from = chain[middle];
        const ProfilePoint& to = chain[middle + 1];
        if ((to.radius - from.radius) * radial + (to.y - from.y) * y > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

std::optional<std::array<Index, 2>> crossingOf(std::span<const ProfilePoint> outline) {
    std::vector<Index> starts; // of the edges that have a length
    const auto endOf = [&](Index edge) { return outline[(edge + 1) % outline.size()]; };
    for (Index i = 0; i < countOf(outline); ++i)
        if (outline[i] != endOf(i))
            starts.push_back(i);
    const auto meet = [&](Index i, Index j) {
        const std::array p{outline[i], endOf(i)};
        const std::array q{outline[j], endOf(j)};
        const auto boundsOfEdge = [](const auto& ends) {
            return Bounds{min(planarOf(ends[0]), planarOf(ends[1])),
                          max(planarOf(ends[0]), planarOf(ends[1]))};
        };
        return overlap(boundsOfEdge(p), boundsOfEdge(q)) &&
               turnOf(p[0], p[1], q[0]) * turnOf(p[0], p[1], q[1]) <= 0 &&
               turnOf(q[0], q[1], p[0]) * turnOf(q[0], q[1], p[1]) <= 0;
    };
    for (std::size_t i = 0; i < starts.size(); ++i)
        for (std::size_t j = i + 2; j < starts.size() - (i == 0 ? 1 : 0); ++j)
            if (meet(starts[i], starts[j]))
                return std::array{starts[i], starts[j]};
    return std::nullopt;
}

std::optional<Lathe> makeLathe(std::vector<ProfilePoint> outline) {
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.size() > 1 && outline.front() == outline.back())
        outline.pop_back();
    squareUp(outline);
    outline = withoutStraightPoints(outline);
    double area = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        area += turnOf(outline[0], outline[i - 1], outline[i]);
    if (area == 0)
        return std::nullopt;
    if (area < 0)
        std::ranges::reverse(outline);
    // From its lowest point nearest the axis, so that a convex outline is one run of bands.
    std::rotate(outline.begin(),
                std::ranges::min_element(
                    outline, {}, [](const ProfilePoint& point) { return std::pair(point.radius, point.y); }),
                outline.end());
    const auto profile = std::make_shared<Profile>(Profile{std::move(outline)});
    profile->bands = bandsOf(profile->outline);
    divide(*profile);
    profile->facets = facetsOf(profile->bands);
    profile->innerRadius = scaleOf({profile});
    return profile->innerRadius > 0 ? std::optional(Lathe{profile}) : std::nullopt;
}

} // namespace ferretsim
