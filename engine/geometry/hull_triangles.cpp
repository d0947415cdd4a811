// The only use of Qhull. It is not built with our flags, so none of its arithmetic is kept.
#include "geometry/hull_triangles.hpp"

#include "geometry/bounds.hpp"

#include <libqhull_r/libqhull_r.h>

#include <cstdio>
#include <memory>
#include <string>

namespace ferretsim {
namespace {

class Qhull {
public:
    Qhull() { qh_zero(state_.get(), complaints_.get()); }
    Qhull(const Qhull&) = delete;
    Qhull& operator=(const Qhull&) = delete;
    ~Qhull() {
        int pieces = 0;
        int bytes = 0;
        qh_freeqhull(state_.get(), 0);
        qh_memfreeshort(state_.get(), &pieces, &bytes);
    }

    /// The coordinates must outlive this object.
    bool build(std::vector<double>& coordinates) {
        std::string command = "qhull Qt Q12 Pp"; // triangles; allow wide facets; no warnings on precision
        const int status = qh_new_qhull(state_.get(), 3, static_cast<int>(coordinates.size() / 3),
                                        coordinates.data(), 0, command.data(), nullptr, complaints_.get());
        if (status == qh_ERRmem)
            throw std::bad_alloc();
        return status == qh_ERRnone;
    }

    std::vector<HullTriangle> triangles() {
        std::vector<const facetT*> facets;
        std::vector<Index> indexOfId(state_->facet_id);
        for (const facetT* facet = state_->facet_list; facet->next != nullptr; facet = facet->next) {
            indexOfId[facet->id] = countOf(facets);
            facets.push_back(facet);
        }
        std::vector<HullTriangle> result(facets.size());
        for (std::size_t i = 0; i < facets.size(); ++i) {
            const setelemT* vertices = facets[i]->vertices->e;
            const setelemT* neighbours = facets[i]->neighbors->e;
            for (int k = 0; k < 3; ++k) {
                result[i].corners[k] = qh_pointid(state_.get(), static_cast<vertexT*>(vertices[k].p)->point);
                result[i].neighbours[k] = indexOfId[static_cast<facetT*>(neighbours[k].p)->id];
            }
            // From Qhull's topology, since a sliver's own turn is mostly rounding.
            if (facets[i]->toporient)
                std::swap(result[i].corners[0], result[i].corners[1]);
        }
        return result;
    }

private:
    std::unique_ptr<qhT> state_ = std::make_unique<qhT>();
    /// Without a file, Qhull would explain a flat hull on the terminal.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> complaints_{std::fopen("/dev/null", "w"), std::fclose};
};

} // namespace

std::vector<HullTriangle> hullTriangles(std::span<const Vec3> points) {
    // Qhull's tolerances follow the largest coordinate, so it gets the points about their middle.
    const auto [low, high] = boundsOfPoints(points);
    std::vector<double> coordinates;
    for (const Vec3& point : points) {
        const Vec3 p = (point - (low + high) * 0.5) / largest(high - low);
        coordinates.insert(coordinates.end(), {p.x, p.y, p.z});
    }
    Qhull qhull;
    return qhull.build(coordinates) ? qhull.triangles() : std::vector<HullTriangle>{};
}

} // namespace ferretsim
