#include "dynamics/joints/joint_pattern.hpp"

#include "support/sort_uniquely.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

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

std::uint8_t usualLocksOf(const JointShape& shape) {
    std::uint8_t count = 0;
    while (count < shape.rowCount && count < 5 && shape.rows[count].role == Role::Lock &&
           shape.rows[count].coordinate == rowOrder[count])
        ++count;
    return count == 5 ? 5 : count >= 3 ? 3 : 0;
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
std::optional<Elimination> eliminateJoints(std::size_t count, const JointsByNode& byNode,
                                           std::size_t budget) {
    std::vector<std::vector<Index>> neighbours(count);
    for (const std::vector<Index>& joints : std::span(byNode).first(byNode.size() - 1)) {
        if (square(joints.size()) > budget)
            return std::nullopt;
        for (const Index joint : joints)
            std::ranges::copy_if(joints, std::back_inserter(neighbours[joint]),
                                 [&](Index other) { return other != joint; });
    }
    for (std::vector<Index>& list : neighbours)
        sortUniquely(list);
    return eliminate(std::move(neighbours), budget);
}

} // namespace

std::optional<JointPattern> JointPattern::of(std::span<const JointShape> shapes, Index dynamicNodes,
                                             Index restNode, std::size_t budget) {
    const JointsByNode byNode = jointsByNode(shapes, dynamicNodes);
    const std::optional<Elimination> elimination = eliminateJoints(shapes.size(), byNode, budget);
    if (!elimination)
        return std::nullopt;
    const std::vector<bool> inForest = rigidForest(shapes, byNode);

    JointPattern pattern;
    for (const Index joint : elimination->order) {
        const JointShape& shape = shapes[joint];
        const Index firstRow = countOf(pattern.rows);
        pattern.joints.push_back({joint, std::min(shape.nodeA, restNode), std::min(shape.nodeB, restNode),
                                  firstRow, firstRow + shape.rowCount, !inForest[joint],
                                  usualLocksOf(shape)});
        pattern.rows.insert(pattern.rows.end(), shape.rows.begin(), shape.rows.begin() + shape.rowCount);
    }
    pattern.hasMotor = std::ranges::any_of(pattern.rows, [](RowKind row) { return row.role == Role::Motor; });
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
        matrix.addColumns(joints[i].endRow - joints[i].firstRow, coupled);
    }
    matrix.listUpdates();
}

void JointPattern::addMeetings(Index dynamicNodes) {
    std::vector<std::tuple<Index, bool, Index, Index, bool>> byNode;
    for (Index entry = 0; entry < countOf(joints); ++entry)
        for (Index row = joints[entry].firstRow; row < joints[entry].endRow; ++row)
            for (const bool isA : {true, false})
                if (const Index node = isA ? joints[entry].nodeA : joints[entry].nodeB; node < dynamicNodes)
                    byNode.emplace_back(node, rows[row].isAngular(), row, entry, isA);
    std::ranges::sort(byNode);

    Index first = 0;
    for (const auto& [node, isAngular, row, entry, isA] : byNode) {
        if (meetings.empty() || meetings.back().node != node) {
            first = countOf(holds);
            meetings.push_back({node, first, first});
        }
        holds.push_back({row, entry, isA});
        meetings.back().endHold = countOf(holds);
        if (!isAngular)
            meetings.back().endLinear = countOf(holds);
        for (const Hold& earlier : std::span(holds).subspan(first))
            products.push_back(matrix.entryAt(std::max(row, earlier.row), std::min(row, earlier.row)));
        mostHolds = std::max(mostHolds, countOf(holds) - first);
    }
}

} // namespace ferretsim
