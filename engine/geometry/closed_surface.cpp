#include "geometry/closed_surface.hpp"

#include "geometry/bounds_tree.hpp"
#include "geometry/ray.hpp"
#include "support/disjoint_sets.hpp"
#include "support/sort_uniquely.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

namespace ferretsim {
namespace {

using Triangles = std::vector<std::array<Index, 3>>;

/// Shares of the largest coordinate, from a float's rounding up to that of six decimals on a part of 1 cm.
constexpr std::array weldingShares{1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4};

/// A solid whose volume is below this share of the cube of its extent is flat.
constexpr double flatShare = 1e-12;

/// Calls visit(span of half-edges) for each edge.
template <class Visit>
void forEachEdge(std::span<const HalfEdge> halves, const Visit& visit) {
    for (std::size_t begin = 0, end = 0; begin < halves.size(); begin = end) {
        while (end < halves.size() && halves[end].joins(halves[begin]))
            ++end;
        visit(halves.subspan(begin, end - begin));
    }
}

/// Those with a triangle on one side only.
std::vector<HalfEdge> openEdgesOf(const Triangles& triangles) {
    std::vector<HalfEdge> open;
    forEachEdge(halfEdgesOf(triangles), [&](std::span<const HalfEdge> edge) {
        if (edge.size() % 2 == 1)
            open.push_back(edge.front());
    });
    return open;
}

/// Joins those of the listed vertices whose keys are equal.
template <class KeyOf>
void joinEqual(std::vector<Index>& listed, DisjointSets& same, const KeyOf& keyOf) {
    std::ranges::sort(listed, {}, keyOf);
    for (std::size_t i = 1; i < listed.size(); ++i)
        if (keyOf(listed[i - 1]) == keyOf(listed[i]))
            same.join(listed[i - 1], listed[i]);
}

/// Points within `distance` along each axis share a cell of one of eight staggered grids.
void joinNear(const std::vector<Vec3>& vertices, std::vector<Index> listed, double distance,
              DisjointSets& same) {
    for (int grid = 0; grid < 8; ++grid)
        joinEqual(listed, same, [&](Index vertex) {
            const auto cell = [&](int axis) {
                return std::floor((vertices[vertex][axis] / distance + (grid >> axis & 1)) / 2);
            };
            return std::array{cell(0), cell(1), cell(2)};
        });
}

void renumber(Triangles& triangles, DisjointSets& same) {
    for (std::array<Index, 3>& corners : triangles)
        for (Index& corner : corners)
            corner = same.rootOf(corner);
    std::erase_if(triangles, [](const auto& c) { return c[0] == c[1] || c[1] == c[2] || c[2] == c[0]; });
}

/// Only vertices on an open edge are moved, and no farther than it takes. Returns the edges that stay open.
std::vector<HalfEdge> weld(const std::vector<Vec3>& vertices, Triangles& triangles) {
    DisjointSets same;
    same.reset(countOf(vertices));
    renumber(triangles, same);
    std::vector<HalfEdge> open = openEdgesOf(triangles);
    const auto rim = [&] {
        std::vector<Index> ends;
        for (const HalfEdge& edge : open)
            ends.insert(ends.end(), {edge.low, edge.high});
        sortUniquely(ends);
        return ends;
    };
    std::vector<Index> listed = rim();
    joinEqual(listed, same, [&](Index i) { return std::array{vertices[i].x, vertices[i].y, vertices[i].z}; });
    const Bounds bounds = boundsOfPoints(vertices);
    const double scale = largest(max(abs(bounds.low), abs(bounds.high)));
    for (std::size_t round = 0; !open.empty(); ++round) {
        renumber(triangles, same);
        open = openEdgesOf(triangles);
        if (round == weldingShares.size())
            break;
        joinNear(vertices, rim(), weldingShares[round] * scale, same);
    }
    return open;
}

void turnOver(std::array<Index, 3>& corners) {
    std::swap(corners[1], corners[2]);
}

/// Winds each triangle like its neighbours, and gives it the least number of any in its shell. Member 2t of
/// the sets is triangle t as it is, and 2t + 1 is the same turned over. Returns a triangle of a shell that
/// has only one side, or noIndex.
Index windAlike(Triangles& triangles, std::vector<Index>& shells) {
    DisjointSets alike;
    alike.reset(2 * countOf(triangles));
    const auto rises = [&](const HalfEdge& half) {
        return triangles[half.triangle()][half.place % 3] == half.low;
    };
    const auto link = [&](const HalfEdge& a, const HalfEdge& b) {
        const Index clash = rises(a) == rises(b) ? 1 : 0;
        alike.join(2 * a.triangle(), 2 * b.triangle() + clash);
        alike.join(2 * a.triangle() + 1, 2 * b.triangle() + 1 - clash);
    };
    const std::vector<HalfEdge> halves = halfEdgesOf(triangles);
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        if (edge.size() == 2)
            link(edge[0], edge[1]);
    });
    // Where parts meet along an edge, it is not known which triangles are neighbours. A sheet that ends there
    // is no shell by itself, so it is taken to be wound as the file has it.
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        const auto sheetOf = [&](const HalfEdge& half) { return alike.rootOf(2 * half.triangle()) / 2; };
        const auto endsHere = [&](const HalfEdge& half) {
            return std::ranges::count(edge, sheetOf(half), sheetOf) % 2 == 1;
        };
        constexpr std::size_t mostSheets = 16;
        for (const HalfEdge& a : edge.first(edge.size() <= mostSheets ? edge.size() : 0))
            for (const HalfEdge& b : edge)
                if (rises(a) != rises(b) && endsHere(a) && endsHere(b))
                    link(a, b);
    });
    shells.resize(triangles.size());
    for (Index t = 0; t < countOf(triangles); ++t) {
        const Index root = alike.rootOf(2 * t);
        if (root == alike.rootOf(2 * t + 1))
            return t;
        shells[t] = root / 2;
        if (root % 2 == 1)
            turnOver(triangles[t]);
    }
    return noIndex;
}

struct Shell {
    double volume = 0;             ///< m³; negative if it is inside out
    std::array<Index, 6> extremes; ///< its lowest and highest vertices along each axis
    bool isCavity = false;
};

std::map<Index, Shell> measureShells(const ClosedSurface& surface, std::span<const Index> shellOf) {
    std::map<Index, Shell> shells;
    for (Index t = 0; t < countOf(surface.triangles); ++t) {
        const auto [a, b, c] = surface.triangles[t];
        Shell& shell = shells.try_emplace(shellOf[t], Shell{0, {a, a, a, a, a, a}}).first->second;
        const std::vector<Vec3>& at = surface.vertices;
        const Vec3& apex = at[surface.triangles[shellOf[t]][0]];
        shell.volume += dot(at[a] - apex, cross(at[b] - apex, at[c] - apex)) / 6;
        for (const Index vertex : {a, b, c})
            for (int side = 0; side < 6; ++side)
                if ((at[vertex][side / 2] - at[shell.extremes[side]][side / 2]) * (side % 2 - 0.5) > 0)
                    shell.extremes[side] = vertex;
    }
    return shells;
}

/// A point is within a shell that a ray from it crosses an odd number of times. Shells that only run into
/// each other are both solid.
void findCavities(const ClosedSurface& surface, std::span<const Index> shellOf,
                  std::map<Index, Shell>& shells) {
    const auto triangleAt = [&](Index t) {
        const auto [a, b, c] = surface.triangles[t];
        return Triangle{{surface.vertices[a], surface.vertices[b], surface.vertices[c]}};
    };
    std::vector<Bounds> items(surface.triangles.size());
    for (Index t = 0; t < countOf(items); ++t)
        items[t] = boundsOfPoints(triangleAt(t).vertices);
    BoundsTree tree;
    tree.build(items);
    for (auto& entry : shells) {
        std::map<Index, std::size_t> held; // by each other shell, of the extremes
        for (const Index vertex : entry.second.extremes) {
            const Ray ray{surface.vertices[vertex], askew};
            std::map<Index, std::size_t> crossings;
            tree.cast(ray.origin, ray.direction, infinity, [&](Index t) {
                if (shellOf[t] != entry.first && castRay(triangleAt(t), {}, ray))
                    ++crossings[shellOf[t]];
                return infinity;
            });
            for (const auto& [other, count] : crossings)
                held[other] += count % 2;
        }
        entry.second.isCavity =
            std::ranges::count_if(held, [](const auto& other) { return other.second == 6; }) % 2 == 1;
    }
}

void dropUnusedVertices(ClosedSurface& surface) {
    std::vector<Index> numbers(surface.vertices.size(), noIndex);
    std::vector<Vec3> used;
    for (std::array<Index, 3>& corners : surface.triangles) {
        for (Index& corner : corners) {
            if (numbers[corner] == noIndex) {
                numbers[corner] = countOf(used);
                used.push_back(surface.vertices[corner]);
            }
            corner = numbers[corner];
        }
    }
    surface.vertices = std::move(used);
}

} // namespace

std::vector<HalfEdge> halfEdgesOf(const std::vector<std::array<Index, 3>>& triangles) {
    std::vector<HalfEdge> halves(3 * triangles.size());
    for (Index place = 0; place < countOf(halves); ++place) {
        const auto [low, high] =
            std::minmax(triangles[place / 3][place % 3], triangles[place / 3][(place + 1) % 3]);
        halves[place] = {low, high, place};
    }
    std::ranges::sort(halves, {},
                      [](const HalfEdge& half) { return std::tie(half.low, half.high, half.place); });
    return halves;
}

std::variant<ClosedSurface, Opening> closeSurface(std::vector<Vec3> vertices,
                                                  std::vector<std::array<Index, 3>> triangles) {
    ClosedSurface surface{std::move(vertices), std::move(triangles)};
    dropUnusedVertices(surface);
    const std::vector<Vec3>& at = surface.vertices;
    const Bounds bounds = boundsOfPoints(at);
    const double extent = largest(bounds.high - bounds.low);
    if (!(extent > 0))
        return Opening{Opening::Kind::Flat};
    if (const std::vector<HalfEdge> open = weld(at, surface.triangles); !open.empty())
        return Opening{Opening::Kind::Hole, at[open.front().low], at[open.front().high]};
    std::vector<Index> shellOf;
    if (const Index twisted = windAlike(surface.triangles, shellOf); twisted != noIndex)
        return Opening{Opening::Kind::OneSided, at[surface.triangles[twisted][0]],
                       at[surface.triangles[twisted][1]]};

    std::map<Index, Shell> shells = measureShells(surface, shellOf);
    if (shells.size() > 1)
        findCavities(surface, shellOf, shells);
    for (Index t = 0; t < countOf(shellOf); ++t)
        if (const Shell& shell = shells.at(shellOf[t]); (shell.volume < 0) != shell.isCavity)
            turnOver(surface.triangles[t]);
    for (const auto& [number, shell] : shells)
        surface.volume += shell.isCavity ? -abs(shell.volume) : abs(shell.volume);
    if (!(surface.volume > flatShare * square(extent) * extent))
        return Opening{Opening::Kind::Flat};
    dropUnusedVertices(surface);
    return surface;
}

} // namespace ferretsim
