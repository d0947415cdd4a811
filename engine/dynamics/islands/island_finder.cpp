#include "dynamics/islands/island_finder.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

/// Sorts the items 0, 1, … by group, keeping their order within each and leaving out those in no group.
/// `ends` says where each group ends.
template <class GroupOf>
void groupItems(Index count, Index groups, const GroupOf& groupOf, std::vector<Index>& items,
                std::vector<Index>& ends) {
    ends.assign(groups + 1, 0);
    for (Index item = 0; item < count; ++item)
        if (const Index group = groupOf(item); group != noIndex)
            ++ends[group + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    items.resize(ends.back());
    for (Index item = 0; item < count; ++item)
        if (const Index group = groupOf(item); group != noIndex)
            items[ends[group]++] = item;
}

std::span<const Index> groupAt(const std::vector<Index>& items, const std::vector<Index>& ends, Index group) {
    const Index begin = group == 0 ? 0 : ends[group - 1];
    return std::span(items).subspan(begin, ends[group] - begin);
}

bool isActive(const Model& model, const State& state, Index joint) {
    return state.joints[joint].built && firstBodyOf(model.joints[joint]) < model.dynamicCount;
}

} // namespace

std::span<const Island> IslandFinder::find(const Island& interval) {
    const Model& model = *interval.model;
    State& state = *interval.state;
    reach_ = interval.reach;
    listTouches(state);
    joinBodies(model, state);
    const Index count = numberIslands(model, state);
    groupItems(
        model.dynamicCount, count, [&](Index body) { return islandOf_[body]; }, bodies_, bodyEnds_);
    groupItems(
        countOf(touches_), count, [&](Index touch) { return islandOf_[touches_[touch].bodyA]; }, pairs_,
        pairEnds_);
    for (Index& item : pairs_)
        item = touches_[item].pair;

    groupItems(
        countOf(model.joints), count,
        [&](Index joint) {
            return isActive(model, state, joint) ? islandOf_[firstBodyOf(model.joints[joint])] : noIndex;
        },
        joints_, jointEnds_);

    groupItems(
        model.softBodies.empty() ? 0 : countOf(state.pairs), count,
        [&](Index pair) { return state.pairs[pair].softNear ? islandOf_[state.pairs[pair].bodyA] : noIndex; },
        softPairs_, softPairEnds_);

    places_.resize(model.dynamicCount);
    islands_.clear();
    for (Index island = 0; island < count; ++island) {
        const auto bodies = groupAt(bodies_, bodyEnds_, island);
        for (Index place = 0; place < countOf(bodies); ++place) {
            places_[bodies[place]] = place;
            if (Activity& activity = state.activity[bodies[place]]; activity.asleep)
                activity.wake();
        }
        Island& found = islands_.emplace_back(interval);
        found.bodies = bodies;
        found.pairs = groupAt(pairs_, pairEnds_, island);
        found.joints = groupAt(joints_, jointEnds_, island);
        found.places = places_;
        found.softPairs = groupAt(softPairs_, softPairEnds_, island);
    }
    for (const SoftBody& soft : model.softBodies)
        if (islandOf_[soft.body] != noIndex)
            islands_[islandOf_[soft.body]].hasSoftBodies = true;
    return islands_;
}

// One pass without a branch, since pairs are large and those with a contact are scattered among the rest.
void IslandFinder::listTouches(const State& state) {
    touches_.resize(state.contacts.size() - state.freeContacts.size() + 1);
    Index count = 0;
    for (Index index = 0; index < countOf(state.pairs); ++index) {
        const Pair& pair = state.pairs[index];
        touches_[count] = {index, pair.bodyA, pair.bodyB};
        count += pair.contact != noIndex && !pair.idle && reach_[pair.bodyA].isDue ? 1 : 0;
    }
    touches_.resize(count);
}

void IslandFinder::joinBodies(const Model& model, State& state) {
    sets_.reset(model.dynamicCount);
    for (const Touch& touch : touches_)
        join(model, state, touch.bodyA, touch.bodyB);
    if (!model.softBodies.empty())
        for (const Pair& pair : state.pairs)
            if (pair.softNear)
                join(model, state, pair.bodyA, pair.bodyB);
    for (const SoftBody& soft : model.softBodies)
        for (const SoftRegion& region : soft.regions)
            join(model, state, soft.body, region.proxy);
    for (Index index = 0; index < countOf(model.joints); ++index) {
        const Joint& joint = model.joints[index];
        if (isActive(model, state, index) && lastBodyOf(joint) != noIndex)
            join(model, state, firstBodyOf(joint), lastBodyOf(joint));
    }
    for (const Gear& gear : model.gears)
        if (isActive(model, state, gear.follower) && isActive(model, state, gear.leader))
            sets_.join(firstBodyOf(model.joints[gear.follower]), firstBodyOf(model.joints[gear.leader]));
}

// Moving scenery joins no island, but keeps awake all that it comes near.
inline void IslandFinder::join(const Model& model, State& state, Index dynamicBody, Index other) {
    if (other < model.dynamicCount) {
        sets_.join(dynamicBody, other);
    } else if (isMoving(state, other) && reach_[dynamicBody].isDue) {
        state.activity[dynamicBody].wake();
    }
}

Index IslandFinder::numberIslands(const Model& model, const State& state) {
    Index count = 0;
    islandOf_.assign(model.dynamicCount, noIndex);
    for (Index body = 0; body < model.dynamicCount; ++body) {
        const Index root = sets_.rootOf(body);
        if (islandOf_[root] == noIndex && reach_[body].isDue && !state.activity[body].asleep &&
            state.settings.bodies[body].enabled)
            islandOf_[root] = count++;
    }
    for (Index body = 0; body < model.dynamicCount; ++body)
        islandOf_[body] = islandOf_[sets_.rootOf(body)];
    return count;
}

} // namespace ferretsim
