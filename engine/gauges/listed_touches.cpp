#include "gauges/listed_touches.hpp"

#include "gauges/body_selection.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

/// Of two that have parted again.
Touch touchOf(const ContactRecord& record) {
    const Push& sum = record.sum;
    return {.colliderA = sum.colliderA,
            .colliderB = sum.colliderB,
            .point = sum.point * inverseOrZero(record.normal),
            .normal = sum.normal * inverseOrZero(length(sum.normal)),
            .friction = sum.coefficient,
            .sliding = sum.sliding};
}

} // namespace

ListedTouch ListedTouch::swapped() const {
    ListedTouch other{touch, rankB, rankA, record};
    std::swap(other.touch.colliderA, other.touch.colliderB);
    other.touch.normal = -touch.normal;
    return other;
}

std::vector<ListedTouch> listedTouches(const Model& model, const State& state) {
    const std::vector<Index> ranks = ranksOfBodies(model);
    const auto precedence = [&](Index body) { return std::pair(body >= model.dynamicCount, ranks[body]); };

    std::vector<ListedTouch> touches;
    const auto list = [&](const Touch& touch, const ContactRecord* record) {
        const Index a = model.colliders[touch.colliderA].body;
        const Index b = model.colliders[touch.colliderB].body;
        const ListedTouch listed{touch, ranks[a], ranks[b], record};
        touches.push_back(precedence(a) < precedence(b) ? listed : listed.swapped());
    };
    const std::vector<Touch> present = touchesIn(model, state);
    auto next = present.begin();
    for (const BodyRecord& body :
         std::span(state.loads.bodies).first(state.loads.kept ? model.dynamicCount : 0)) {
        for (const ContactRecord& record : body.contacts) {
            const std::pair colliders(record.sum.colliderA, record.sum.colliderB);
            for (; next != present.end() && std::pair(next->colliderA, next->colliderB) < colliders; ++next)
                list(*next, nullptr);
            const bool stillTouch =
                next != present.end() && std::pair(next->colliderA, next->colliderB) == colliders;
            list(stillTouch ? *next++ : touchOf(record), &record);
        }
    }
    for (; next != present.end(); ++next)
        list(*next, nullptr);
    std::ranges::stable_sort(touches, {}, [](const ListedTouch& listed) {
        return std::tie(listed.rankA, listed.rankB, listed.touch.colliderA, listed.touch.colliderB);
    });
    return touches;
}

} // namespace ferretsim
