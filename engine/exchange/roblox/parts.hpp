// Parts, and the assemblies that welds make of them.
#pragma once

#include "exchange/roblox/item.hpp"
#include "support/disjoint_sets.hpp"

namespace ferretsim::roblox {

bool isBasePart(const Item& item);

class Parts {
public:
    /// Gives it its name.
    void add(const Item& item, UniqueNames& names);

    /// By the referent of its item. noIndex if it is no part, or not in the workspace.
    [[nodiscard]] Index find(std::string_view referent) const;

    [[nodiscard]] Index count() const { return countOf(parts_); }
    [[nodiscard]] const std::string& nameOf(Index part) const { return parts_[part].name; }
    [[nodiscard]] Pose poseOf(Index part) const { return parts_[part].item.frame("CFrame"); }

    /// To be called once, when all have been added. Each pair is welded.
    void formAssemblies(std::span<const std::array<Index, 2>> welds);

    /// Whether it is anchored, or welded to one that is.
    [[nodiscard]] bool isGrounded(Index part) const { return parts_[parts_[part].assembly].isGrounded; }
    [[nodiscard]] bool moveAsOne(Index a, Index b) const;

    [[nodiscard]] Written bodies() const;

    /// The parts of an assembly do not touch each other.
    void addGroups(Written& passThrough) const;

private:
    struct Member {
        Item item;
        std::string name;
        Index assembly = 0; ///< its first part

        // Of the assembly, in its first part.
        bool isGrounded = false;
        Index bearer = noIndex; ///< the part that has its mass even if it is Massless
    };

    [[nodiscard]] Written bodyOf(Index part) const;

    std::vector<Member> parts_;
    std::unordered_map<std::string_view, Index> referents_;
};

} // namespace ferretsim::roblox
