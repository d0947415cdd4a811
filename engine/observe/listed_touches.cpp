#include "observe/listed_touches.hpp"

#include "observe/body_selection.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {

ListedTouch ListedTouch::swapped() const {
    ListedTouch other{touch, rankB, rankA};
    std::swap(other.touch.colliderA, other.touch.colliderB);
    other.touch.normal = -touch.normal;
    return other;
}

std::vector<ListedTouch> listedTouches(const Model& model, const State& state) {
    const std::vector<Index> ranks = ranksOfBodies(model);
    const auto precedence = [&](Index body) { return std::pair(body >= model.dynamicCount, ranks[body]); };

    std::vector<ListedTouch> touches;
    for (const Touch& touch : touchesIn(model, state)) {
        const Index a = model.colliders[touch.colliderA].body;
        const Index b = model.colliders[touch.colliderB].body;
        const ListedTouch listed{touch, ranks[a], ranks[b]};
        touches.push_back(precedence(a) < precedence(b) ? listed : listed.swapped());
    }
    std::ranges::stable_sort(touches, {}, [](const ListedTouch& listed) {
        return std::tie(listed.rankA, listed.rankB, listed.touch.colliderA, listed.touch.colliderB);
    });
    return touches;
}

} // namespace ferretsim
