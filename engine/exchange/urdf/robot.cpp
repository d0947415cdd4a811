#include "exchange/urdf/robot.hpp"

#include "support/disjoint_sets.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim::urdf {
namespace {

/// In the order of UrdfJointType.
constexpr std::array<std::string_view, 7> jointTypeWords{"fixed",  "revolute", "continuous", "prismatic",
                                                         "planar", "floating", "spherical"};

class RobotReader {
public:
    RobotReader(const UrdfFile& file, bool fixedBase) : file_(file), fixedBase_(fixedBase) {}

    UrdfRobot read() {
        for (const pugi::xml_node element : file_.root().children("link"))
            robot_.links.push_back({element, claimName(element, linksByName_, robot_.links)});
        if (robot_.links.empty())
            file_.refuse(file_.root(), "a robot needs at least one <link>");
        for (const pugi::xml_node element : file_.root().children("joint"))
            addJoint(element);
        placeLinks();
        findLeaders();
        return std::move(robot_);
    }

private:
    using IndicesByName = std::unordered_map<std::string_view, Index>;

    std::string claimName(pugi::xml_node element, IndicesByName& indices, const auto& earlier) const {
        const std::string_view name = element.attribute("name").value();
        if (name.empty())
            file_.refuse(element, "this needs a name");
        if (const auto [first, isNew] = indices.try_emplace(name, countOf(earlier)); !isNew)
            file_.refuse(element, "this name is taken on line " +
                                      std::to_string(file_.placeOf(earlier[first->second].element).line));
        return std::string(name);
    }

    [[nodiscard]] Index endOf(pugi::xml_node joint, const std::string& end) const {
        const pugi::xml_node element = joint.child(end.c_str());
        const std::string_view name = element.attribute("link").value();
        if (name.empty())
            file_.refuse(joint, "a joint needs <" + end + R"( link="..."/>)");
        if (const auto found = linksByName_.find(name); found != linksByName_.end())
            return found->second;
        NearMiss nearMiss(name);
        for (const UrdfLink& link : robot_.links)
            nearMiss.offer(link.name);
        file_.refuse(element, "no link is named " + inQuotes(name) + nearMiss.hint());
    }

    [[nodiscard]] Vec3 axisOf(const UrdfJoint& joint) const {
        if (!joint.hasOneCoordinate() && joint.type != UrdfJointType::Planar)
            return joint.axis;
        const pugi::xml_node element = joint.element.child("axis");
        const Vec3 axis = file_.vector(element, "xyz", joint.axis);
        if (axis != Vec3{})
            return normalized(axis / largest(abs(axis)));
        file_.warn(element, "the axis has no direction, so it is taken as 1 0 0");
        return joint.axis;
    }

    void addJoint(pugi::xml_node element) {
        UrdfJoint joint{element, claimName(element, jointsByName_, robot_.joints)};
        const std::string_view word = element.attribute("type").value();
        const auto* type = std::ranges::find(jointTypeWords, word);
        if (type == jointTypeWords.end())
            file_.refuse(element,
                         "expected a type of " + alternatives(jointTypeWords) + ", found " + inQuotes(word));
        joint.type = static_cast<UrdfJointType>(type - jointTypeWords.begin());
        joint.parent = endOf(element, "parent");
        joint.child = endOf(element, "child");
        joint.axis = axisOf(joint);
        UrdfLink& child = robot_.links[joint.child];
        if (child.joint != noIndex)
            file_.refuse(
                element,
                "the link " + inQuotes(child.name) +
                    " would have two parents, since it hangs from the joint " +
                    inQuotes(robot_.joints[child.joint].name) +
                    " too; URDF describes a tree, so close a loop in a level that includes this file");
        child.joint = countOf(robot_.joints);
        child.parent = joint.parent;
        robot_.joints.push_back(std::move(joint));
    }

    /// Its parent has been placed.
    void place(Index index) {
        UrdfLink& link = robot_.links[index];
        robot_.parentsFirst.push_back(index);
        link.weld = index;
        if (link.parent == noIndex) {
            link.isStatic = fixedBase_ || link.name == "world" ||
                            file_.number(link.element.child("inertial").child("mass"), "value", 1) == 0;
            return;
        }
        const UrdfLink& parent = robot_.links[link.parent];
        const UrdfJoint& joint = robot_.joints[link.joint];
        link.pose = parent.pose * file_.originOf(joint.element);
        if (joint.type == UrdfJointType::Fixed) {
            link.weld = parent.weld;
            link.isStatic = parent.isStatic;
        }
    }

    void placeLinks() {
        const std::vector<UrdfLink>& links = robot_.links;
        std::vector<bool> isMet(links.size());
        std::vector<Index> unplaced;
        for (Index first = 0; first < countOf(links); ++first) {
            for (Index at = first; at != noIndex && links[at].weld == noIndex; at = links[at].parent) {
                if (isMet[at])
                    file_.refuse(robot_.joints[links[at].joint].element,
                                 "the joints form a cycle, in which the link " + inQuotes(links[at].name) +
                                     " hangs from itself");
                isMet[at] = true;
                unplaced.push_back(at);
            }
            for (; !unplaced.empty(); unplaced.pop_back())
                place(unplaced.back());
        }
    }

    /// The readers take any <mimic>, so one that cannot hold gets only a warning.
    void findLeaders() {
        DisjointSets trains;
        trains.reset(countOf(robot_.joints));
        for (Index index = 0; index < countOf(robot_.joints); ++index) {
            UrdfJoint& joint = robot_.joints[index];
            const pugi::xml_node mimic = joint.element.child("mimic");
            if (mimic.empty() || joint.type == UrdfJointType::Fixed)
                continue;
            const std::string_view name = mimic.attribute("joint").value();
            const auto leader = jointsByName_.find(name);
            if (leader == jointsByName_.end()) {
                file_.warn(mimic, "<mimic> is left out, since no joint is named " + inQuotes(name));
            } else if (!joint.hasOneCoordinate() || !robot_.joints[leader->second].hasOneCoordinate()) {
                file_.warn(
                    mimic,
                    "<mimic> is left out, since both joints must be revolute, continuous or prismatic");
            } else if (!trains.join(index, leader->second)) {
                file_.warn(mimic, "<mimic> is left out, since this joint would end up following itself");
            } else {
                joint.leader = leader->second;
            }
        }
    }

    const UrdfFile& file_;
    bool fixedBase_;
    UrdfRobot robot_;
    IndicesByName linksByName_;
    IndicesByName jointsByName_;
};

} // namespace

UrdfRobot readRobot(const UrdfFile& file, bool fixedBase) {
    return RobotReader(file, fixedBase).read();
}

} // namespace ferretsim::urdf
