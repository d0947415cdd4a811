#include "dynamics/joints/joint_pattern.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

/// The most work, in pairs of joints, that a factorisation may take: some for each joint, and a good deal
/// in any case.
constexpr std::size_t workPerJoint = 100;
constexpr std::size_t workInAnyCase = 3'000'000;

/// For each dynamic node, its joints; last, those of all the other nodes.
using JointsByNode = std::vector<std::vector<Index>>;

JointsByNode jointsByNode(std::span<const JointShape> shapes, Index dynamicNodes) {
    JointsByNode byNode(dynamicNodes + 1);
    for (Index joint = 0; joint < countOf(shapes); ++joint)
        for (const Index node : {shapes[joint].nodeA, shapes[joint].nodeB})
            byNode[std::min(node, dynamicNodes)].push_back(joint);
    return byNode;
}

bool hasLock(const JointShape& shape) {
    return std::ranges::any_of(std::span(shape.rows).first(shape.rowCount),
                               [](RowKind kind) { return kind.role == Role::Lock; });
}

/// Marks a breadth-first forest of the joints that lock anything, grown from the world first. No joint in
/// it can repeat or contradict another.
std::vector<bool> rigidForest(std::span<const JointShape> shapes, const JointsByNode& byNode) {
    const Index world = countOf(byNode) - 1;
    std::vector<bool> inForest(shapes.size());
    std::vector<bool> reached(byNode.size());
    std::vector<Index> queue;
    for (Index i = 0; i <= world; ++i) {
        const Index root = i == 0 ? world : i - 1;
        if (reached[root])
            continue;
        reached[root] = true;
        queue.assign(1, root);
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (const Index joint : byNode[queue[next]]) {
                const Index a = std::min(shapes[joint].nodeA, world);
                const Index other = a == queue[next] ? std::min(shapes[joint].nodeB, world) : a;
                if (reached[other] || !hasLock(shapes[joint]))
                    continue;
                reached[other] = inForest[joint] = true;
                queue.push_back(other);
            }
        }
    }
    return inForest;
}

/// Two joints are coupled if they hold the same dynamic node.
std::optional<Elimination> eliminateJoints(std::size_t count, const JointsByNode& byNode) {
    const std::size_t budget = workInAnyCase + workPerJoint * count;
    std::vector<std::vector<Index>> neighbours(count);
    for (const std::vector<Index>& joints : std::span(byNode).first(byNode.size() - 1)) {
        if (square(joints.size()) > budget)
            return std::nullopt;
        for (const Index joint : joints)
            std::ranges::copy_if(joints, std::back_inserter(neighbours[joint]),
                                 [&](Index other) { return other != joint; });
    }
    for (std::vector<Index>& list : neighbours) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    return eliminate(std::move(neighbours), budget);
}

} // namespace

std::optional<JointPattern> JointPattern::of(std::span<const JointShape> shapes, Index dynamicNodes,
                                             Index restNode) {
    const JointsByNode byNode = jointsByNode(shapes, dynamicNodes);
    const std::optional<Elimination> elimination = eliminateJoints(shapes.size(), byNode);
    if (!elimination)
        return std::nullopt;
    const std::vector<bool> inForest = rigidForest(shapes, byNode);

    JointPattern pattern;
    for (const Index joint : elimination->order) {
        const JointShape& shape = shapes[joint];
        const Index firstRow = countOf(pattern.rows);
        pattern.joints.push_back({joint, std::min(shape.nodeA, restNode), std::min(shape.nodeB, restNode),
                                  firstRow, firstRow + shape.rowCount, !inForest[joint]});
        pattern.rows.insert(pattern.rows.end(), shape.rows.begin(), shape.rows.begin() + shape.rowCount);
    }
    pattern.addColumns(*elimination);
    pattern.addMeetings(dynamicNodes);
    return pattern;
}

void JointPattern::addColumns(const Elimination& elimination) {
    std::vector<Index> entryOf(joints.size());
    for (Index i = 0; i < countOf(joints); ++i)
        entryOf[joints[i].joint] = i;
    std::vector<Index> coupled;
    const auto addRows = [&](const Entry& joint) {
        for (Index row = joint.firstRow; row < joint.endRow; ++row)
            coupled.push_back(row);
    };
    for (Index i = 0; i < countOf(joints); ++i) {
        coupled.clear();
        addRows(joints[i]);
        for (const Index neighbour : elimination.neighbours[i])
            addRows(joints[entryOf[neighbour]]);
        std::ranges::sort(coupled);
        for (Index own = 0; own < joints[i].endRow - joints[i].firstRow; ++own) {
            matrix.rows.insert(matrix.rows.end(), coupled.begin() + own, coupled.end());
            matrix.columnStarts.push_back(countOf(matrix.rows));
        }
    }
    matrix.listUpdates();
}

void JointPattern::addMeetings(Index dynamicNodes) {
    std::vector<std::tuple<Index, Index, bool>> byNode;
    for (const Entry& joint : joints)
        for (Index row = joint.firstRow; row < joint.endRow; ++row)
            for (const bool isA : {true, false})
                if (const Index node = isA ? joint.nodeA : joint.nodeB; node < dynamicNodes)
                    byNode.emplace_back(node, row, isA);
    std::ranges::sort(byNode);

    for (std::size_t begin = 0, end = 0; begin < byNode.size(); begin = end) {
        const Index node = std::get<0>(byNode[begin]);
        for (; end < byNode.size() && std::get<0>(byNode[end]) == node; ++end) {
            holds.push_back({std::get<1>(byNode[end]), std::get<2>(byNode[end])});
            for (std::size_t earlier = begin; earlier <= end; ++earlier)
                products.push_back(matrix.entryAt(holds.back().row, std::get<1>(byNode[earlier])));
        }
        meetings.push_back({node, countOf(holds)});
    }
}

} // namespace ferretsim
