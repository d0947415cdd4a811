// A Roblox model, or the workspace of a place, as a level.
#include "exchange/roblox/constraints.hpp"
#include "exchange/roblox/parts.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim::roblox {
namespace {

constexpr double defaultGravity = 196.2; ///< studs/s²

/// Those that join two parts as they stand.
bool isWeld(const Item& item) {
    return item.isA(
        {"WeldConstraint", "Weld", "ManualWeld", "Snap", "Glue", "ManualGlue", "Motor6D", "Motor"});
}

/// Why something that is neither a part nor a joint here would have changed the motion. Null if it would not.
const char* lossOf(const Item& item) {
    if (item.isA({"CylindricalConstraint", "UniversalConstraint", "PlaneConstraint", "Plane",
                  "TorsionSpringConstraint", "AnimationConstraint", "Rotate", "RotateP", "RotateV",
                  "VelocityMotor"}))
        return "this kind of joint is not carried over";
    if (item.isA({"VectorForce", "LineForce", "Torque", "LinearVelocity", "AngularVelocity", "AlignPosition",
                  "AlignOrientation", "BodyForce", "BodyThrust", "BodyVelocity", "BodyAngularVelocity",
                  "BodyPosition", "BodyGyro", "RocketPropulsion", "Explosion"}))
        return "its force is not carried over";
    if (item.isA({"Humanoid", "ControllerManager"}))
        return "it does not hold its character upright here";
    return item.isA({"Script"}) && !item.flag("Disabled", false) ? "scripts are not run" : nullptr;
}

/// A WeldConstraint saves that in the lowest bit of its State.
bool isEnabled(const Item& item) {
    return item.flag("Enabled", true) && item.flag("EnabledInternal", true) &&
           (!item.isA({"WeldConstraint"}) || std::fmod(item.number("State", 1), 2) == 1);
}

class Translator {
public:
    Translator(const XmlFile& xml, Diagnostics& diagnostics) : xml_(xml), diagnostics_(diagnostics) {}

    Written translate() {
        const pugi::xml_node workspace = xml_.root().find_child_by_attribute("Item", "class", "Workspace");
        gather(workspace.empty() ? xml_.root() : workspace);
        addTerrainIfUsed();
        addWelds();
        for (const Item& item : joiners_)
            if (item.isA({"NoCollisionConstraint"}))
                addPassingPair(item);
            else if (!isWeld(item) && !isWeldInPlace(item))
                addConstraint(item);
        parts_.addGroups(passThrough_);

        Written level = Written::object(xml_.placeOf(xml_.root()));
        level.set(
            "gravity",
            Vec3{0, -inSi(Item(xml_, workspace, diagnostics_).number("Gravity", defaultGravity), stud), 0});
        level.set("bodies", parts_.bodies()).set("passThrough", std::move(passThrough_));
        return level.set("markers", std::move(markers_)).set("joints", std::move(joints_));
    }

private:
    struct Attachment {
        Item item;
        std::string_view part; ///< its referent
        Pose pose;             ///< in that part's frame
        std::string marker{};  ///< its name, once a joint needs it
    };

    void gather(pugi::xml_node parent,
                const Attachment* outer = nullptr) { // NOLINT(misc-no-recursion): deepestXml bounds it.
        for (const pugi::xml_node node : parent.children("Item")) {
            const Item item(xml_, node, diagnostics_);
            const Attachment* attachment = nullptr;
            if (item.isA({"Attachment", "Bone"})) {
                const Pose pose = item.frame("CFrame");
                const Attachment found{item,
                                       outer != nullptr ? outer->part : parent.attribute("referent").value(),
                                       outer != nullptr ? outer->pose * pose : pose};
                attachment = &attachments_.emplace(node.attribute("referent").value(), found).first->second;
            } else {
                sort(item);
            }
            gather(node, attachment);
        }
    }

    void sort(const Item& item) {
        constexpr std::size_t emptyGrid = 4; // characters of its header
        if (item.isA({"Terrain"})) {
            terrain_ = item;
            if (item.text("SmoothGrid").size() > emptyGrid)
                item.warn("its voxels are not carried over");
        } else if (isBasePart(item)) {
            parts_.add(item, entityNames_);
        } else if (isWeld(item) || isMovingConstraint(item) ||
                   item.isA({"RigidConstraint", "NoCollisionConstraint"})) {
            if (isEnabled(item))
                joiners_.push_back(item);
        } else if (const char* loss = lossOf(item); loss != nullptr && isEnabled(item)) {
            item.warn(loss);
        }
    }

    void addTerrainIfUsed() {
        if (!terrain_)
            return;
        const std::string_view referent = terrain_->node().attribute("referent").value();
        const auto isOnTerrain = [&](const Item& item) {
            return std::ranges::any_of(std::array{0, 1},
                                       [&](int end) { return partAt(item, end) == referent; });
        };
        if (std::ranges::any_of(joiners_, isOnTerrain))
            parts_.add(*terrain_, entityNames_);
    }

    Attachment* attachmentAt(const Item& item, int end) {
        const auto found = attachments_.find(item.text("Attachment" + std::to_string(end)));
        return found != attachments_.end() ? &found->second : nullptr;
    }

    /// The referent of the part at one of its ends.
    std::string_view partAt(const Item& item, int end) {
        if (const Attachment* attachment = attachmentAt(item, end))
            return attachment->part;
        const std::string key = "Part" + std::to_string(end);
        return item.text(item.property(key + "Internal").empty() ? key : key + "Internal");
    }

    /// Empty if it lacks one, which makes it inactive in Roblox too.
    std::optional<std::array<Index, 2>> endsOf(const Item& item) {
        const std::array ends{parts_.find(partAt(item, 0)), parts_.find(partAt(item, 1))};
        return ends[0] != noIndex && ends[1] != noIndex && ends[0] != ends[1] ? std::optional(ends)
                                                                              : std::nullopt;
    }

    /// A RigidConstraint whose attachments are apart has to draw them together instead.
    bool isWeldInPlace(const Item& item) {
        constexpr double floatSlack = 1e-4; // m, and radians
        const Attachment* a = attachmentAt(item, 0);
        const Attachment* b = attachmentAt(item, 1);
        const auto ends = endsOf(item);
        if (!item.isA({"RigidConstraint"}) || !ends || a == nullptr || b == nullptr)
            return false;
        const Pose between =
            inverse(parts_.poseOf((*ends)[0]) * a->pose) * parts_.poseOf((*ends)[1]) * b->pose;
        return length(between.position) < floatSlack && 2 * length(between.rotation.vector()) < floatSlack;
    }

    /// Those that close a loop add nothing, and would only make the assembly slow.
    void addWelds() {
        std::vector<std::array<Index, 2>> welds;
        std::vector<const Item*> items;
        for (const Item& item : joiners_) {
            if (const auto ends = endsOf(item); ends && (isWeld(item) || isWeldInPlace(item))) {
                welds.push_back(*ends);
                items.push_back(&item);
                if (item.number("MaxVelocity", 0) != 0 && item.number("DesiredAngle", 0) != 0)
                    item.warn("it does not turn here, and is a weld");
            }
        }
        parts_.formAssemblies(welds);
        DisjointSets joined;
        joined.reset(parts_.count());
        for (std::size_t i = 0; i < welds.size(); ++i)
            if (const auto [a, b] = welds[i]; !parts_.isGrounded(a) && joined.join(a, b))
                joints_.add(jointBetween(*items[i], parts_.nameOf(a), parts_.nameOf(b)));
    }

    Written jointBetween(const Item& item, const std::string& first, const std::string& second) {
        Written joint = Written::object(item.place());
        return joint.set("name", jointNames_.claim(item.name()))
            .set("entityId", second)
            .set("connectedEntityId", first);
    }

    void addPassingPair(const Item& item) {
        if (const auto ends = endsOf(item))
            passThrough_.add(Written::object(item.place())
                                 .set("bodies", Written::listOf(std::array{parts_.nameOf((*ends)[0]),
                                                                           parts_.nameOf((*ends)[1])})));
    }

    void addConstraint(const Item& item) {
        const auto ends = endsOf(item);
        Attachment* first = attachmentAt(item, 0);
        Attachment* second = attachmentAt(item, 1);
        if (!ends || first == nullptr || second == nullptr || parts_.moveAsOne((*ends)[0], (*ends)[1]))
            return;
        const std::string firstMarker = markerAt(*first);
        Written joint = jointBetween(item, firstMarker, markerAt(*second));
        if (isMovingConstraint(item))
            addConstraintKeys(joint, item);
        joints_.add(std::move(joint));
    }

    const std::string& markerAt(Attachment& attachment) {
        if (attachment.marker.empty()) {
            attachment.marker = entityNames_.claim(attachment.item.name());
            Written marker = Written::object(attachment.item.place());
            marker.set("name", attachment.marker).set("parent", parts_.nameOf(parts_.find(attachment.part)));
            markers_.add(marker.setPose(attachment.pose));
        }
        return attachment.marker;
    }

    const XmlFile& xml_;
    Diagnostics& diagnostics_;
    Parts parts_;
    std::optional<Item> terrain_;
    std::unordered_map<std::string_view, Attachment> attachments_; ///< by referent
    std::vector<Item> joiners_;
    UniqueNames entityNames_, jointNames_;
    Written markers_ = Written::list(), joints_ = Written::list(), passThrough_ = Written::list();
};

} // namespace
} // namespace ferretsim::roblox

namespace ferretsim {

Written translateRoblox(const XmlFile& xml, Diagnostics& diagnostics) {
    return roblox::Translator(xml, diagnostics).translate();
}

} // namespace ferretsim
