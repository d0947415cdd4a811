#include "dynamics/joints/joint_pattern.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace ferretsim {
namespace {

/// The most work, in pairs of joints, that a factorisation may take: some for each joint, and a good deal
/// in any case. It allows a net of some 30 by 30 bodies, or 150 joints on one body.
constexpr std::size_t workPerJoint = 100;
constexpr std::size_t workInAnyCase = 1'200'000;

/// In a forest of a split island, no body has more joints than this.
constexpr Index mostBranches = 8;

/// For each dynamic node, the places in `members` of its joints; last, those of all the other nodes.
std::vector<std::vector<Index>> jointsByNode(std::span<const JointShape> shapes,
                                             std::span<const Index> members, Index dynamicNodes) {
    std::vector<std::vector<Index>> byNode(dynamicNodes + 1);
    for (Index i = 0; i < countOf(members); ++i)
        for (const Index node : {shapes[members[i]].nodeA, shapes[members[i]].nodeB})
            byNode[std::min(node, dynamicNodes)].push_back(i);
    return byNode;
}

/// Marks, among the members, a breadth-first forest that grows from the world first.
std::vector<bool> forestOf(std::span<const JointShape> shapes, std::span<const Index> members,
                           Index dynamicNodes, Index branches) {
    const auto byNode = jointsByNode(shapes, members, dynamicNodes);
    std::vector<bool> inForest(shapes.size());
    std::vector<bool> reached(dynamicNodes + 1);
    std::vector<Index> queue;
    for (Index i = 0; i <= dynamicNodes; ++i) {
        const Index root = i == 0 ? dynamicNodes : i - 1;
        if (reached[root])
            continue;
        reached[root] = true;
        queue.assign(1, root);
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const Index node = queue[next];
            Index room = node == dynamicNodes ? noIndex : branches;
            for (const Index member : byNode[node]) {
                const JointShape& shape = shapes[members[member]];
                const Index a = std::min(shape.nodeA, dynamicNodes);
                const Index other = a == node ? std::min(shape.nodeB, dynamicNodes) : a;
                if (reached[other] || room == 0)
                    continue;
                --room;
                reached[other] = inForest[members[member]] = true;
                queue.push_back(other);
            }
        }
    }
    return inForest;
}

/// Two joints are coupled if they hold the same dynamic node.
std::optional<Elimination> eliminateJoints(std::span<const JointShape> shapes, std::span<const Index> members,
                                           Index dynamicNodes, std::size_t budget) {
    auto byNode = jointsByNode(shapes, members, dynamicNodes);
    byNode.pop_back();
    std::vector<std::vector<Index>> neighbours(members.size());
    for (const std::vector<Index>& joints : byNode) {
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

JointPattern::JointPattern(std::span<const JointShape> shapes, Index dynamicNodes, Index rest)
    : restNode(rest) {
    std::vector<Index> members(shapes.size());
    std::iota(members.begin(), members.end(), 0);
    std::vector<Index> rigid;
    std::ranges::copy_if(members, std::back_inserter(rigid), [&](Index joint) {
        const auto kinds = std::span(shapes[joint].rows).first(shapes[joint].rowCount);
        return std::ranges::any_of(kinds, [](RowKind kind) { return kind.role == Role::Lock; });
    });

    if (const auto whole =
            eliminateJoints(shapes, members, dynamicNodes, workInAnyCase + workPerJoint * shapes.size())) {
        addGroup(shapes, members, *whole, forestOf(shapes, rigid, dynamicNodes, noIndex), dynamicNodes);
    } else {
        while (!members.empty()) {
            const std::vector<bool> inForest = forestOf(shapes, members, dynamicNodes, mostBranches - 1);
            const auto later =
                std::ranges::stable_partition(members, [&](Index joint) { return inForest[joint]; });
            const std::span<const Index> forest(members.begin(), later.begin());
            addGroup(shapes, forest, eliminateJoints(shapes, forest, dynamicNodes, SIZE_MAX).value(),
                     inForest, dynamicNodes);
            members.erase(members.begin(), later.begin());
        }
    }
    matrix.listUpdates();
}

void JointPattern::addGroup(std::span<const JointShape> shapes, std::span<const Index> members,
                            const Elimination& elimination, const std::vector<bool>& inTree,
                            Index dynamicNodes) {
    const Index firstJoint = countOf(joints);
    std::vector<Index> entryOf(members.size());
    for (const Index member : elimination.order) {
        const JointShape& shape = shapes[members[member]];
        entryOf[member] = countOf(joints);
        joints.push_back({members[member], std::min(shape.nodeA, restNode), std::min(shape.nodeB, restNode),
                          countOf(rows), countOf(rows) + shape.rowCount, !inTree[members[member]]});
        rows.insert(rows.end(), shape.rows.begin(), shape.rows.begin() + shape.rowCount);
    }
    groups.push_back({countOf(joints), countOf(rows)});

    std::vector<Index> coupled;
    for (Index i = 0; i < countOf(members); ++i) {
        coupled.clear();
        const auto addRows = [&](const Entry& joint) {
            for (Index row = joint.firstRow; row < joint.endRow; ++row)
                coupled.push_back(row);
        };
        const Entry& own = joints[firstJoint + i];
        addRows(own);
        for (const Index neighbour : elimination.neighbours[i])
            addRows(joints[entryOf[neighbour]]);
        std::ranges::sort(coupled);
        for (Index row = own.firstRow; row < own.endRow; ++row) {
            matrix.rows.insert(matrix.rows.end(), coupled.begin() + (row - own.firstRow), coupled.end());
            matrix.columnStarts.push_back(countOf(matrix.rows));
        }
    }
    addMeetings(firstJoint, dynamicNodes);
}

void JointPattern::addMeetings(Index firstJoint, Index dynamicNodes) {
    std::vector<std::tuple<Index, Index, bool>> byNode;
    for (const Entry& joint : std::span(joints).subspan(firstJoint))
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
