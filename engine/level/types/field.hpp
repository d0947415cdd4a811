// One key of one kind of object: a line of a field table.
#pragma once

#include "level/types/value_type.hpp"

#include <algorithm>
#include <array>
#include <concepts>

namespace ferretsim {

struct Field {
    const char* key = nullptr;
    const ValueType* type = nullptr;
    std::string_view unit;
    std::string_view help;
    std::string_view alias;
    std::string_view absentMeans; ///< for the manual, where the default is not a value of the member
    bool isRequired = false;
    bool isOptional = false; ///< its member can be empty
    bool isResolved = false; ///< in a file, the resolve stage reads it
    bool isShortcut = false; ///< for a key of a nested object, which is where it is written

    /// The member of `owner`. An empty one is filled by `reach`, and is null to `peek`.
    void* (*reach)(void* owner) = nullptr;
    const void* (*peek)(const void* owner) = nullptr;
    void (*reset)(void* owner) = nullptr;
    bool (*isDefault)(const void* owner) = nullptr;
    void (*copy)(const void* from, void* owner) = nullptr;

    [[nodiscard]] constexpr Field alsoCalled(std::string_view other) const {
        Field field = *this;
        field.alias = other;
        return field;
    }
    [[nodiscard]] constexpr Field byDefault(std::string_view words) const {
        Field field = *this;
        field.absentMeans = words;
        return field;
    }
    [[nodiscard]] constexpr Field resolved() const {
        Field field = *this;
        field.isResolved = true;
        return field;
    }
    [[nodiscard]] constexpr Field required() const {
        Field field = byDefault("required");
        field.isRequired = true;
        return field;
    }
};

/// An object with every default.
template <class Owner>
const Owner& defaultsOf() {
    static const Owner defaults{};
    return defaults;
}

template <class Owner, class Member>
Owner ownerOfMember(Member Owner::*);

/// The functions of a Field for the member that a chain of member pointers leads to.
template <auto First, auto... Rest>
struct MemberAccess {
    using Owner = decltype(ownerOfMember(First));

    static auto& member(auto& owner) { return ((owner.*First).*....*Rest); }

    using Member = std::remove_cvref_t<decltype(member(std::declval<Owner&>()))>;
    static constexpr bool isOptional = requires(Member m) { *m; };

    template <class Value>
    static void* reach(void* owner) {
        Member& held = member(as<Owner>(owner));
        Value* value = nullptr; // does not compile if the table gives the member another's type
        if constexpr (isOptional)
            value = held ? &*held : &held.emplace();
        else
            value = &held;
        return value;
    }

    static const void* peek(const void* owner) {
        const Member& held = member(as<Owner>(owner));
        if constexpr (isOptional)
            return held ? &*held : nullptr;
        else
            return &held;
    }

    static void reset(void* owner) { member(as<Owner>(owner)) = member(defaultsOf<Owner>()); }

    static void copy(const void* from, void* owner) { member(as<Owner>(owner)) = member(as<Owner>(from)); }

    /// False where it cannot tell, as for a nested object.
    static bool isDefault(const void* owner) {
        const Member& held = member(as<Owner>(owner));
        if constexpr (isOptional)
            return !held;
        else if constexpr (requires { held.capacity(); } && !std::same_as<Member, std::string>)
            return held.empty();
        else if constexpr (std::equality_comparable<Member>)
            return held == member(defaultsOf<Owner>());
        else
            return false;
    }
};

template <auto... Members, class Type>
constexpr Field field(const char* key, const Type& type, std::string_view unit, std::string_view help) {
    using Access = MemberAccess<Members...>;
    Field line;
    line.key = key;
    line.type = &type;
    line.unit = unit;
    line.help = help;
    line.isOptional = Access::isOptional;
    line.isShortcut = sizeof...(Members) > 1;
    line.reach = Access::template reach<typename Type::Value>;
    line.peek = Access::peek;
    line.reset = Access::reset;
    line.isDefault = Access::isDefault;
    line.copy = Access::copy;
    return line;
}

/// A key that has no member, because nothing is left of it in a resolved level.
constexpr Field vanishingField(const char* key, const ValueType& type, std::string_view help) {
    Field line;
    line.key = key;
    line.type = &type;
    line.help = help;
    line.peek = [](const void* /*owner*/) -> const void* { return nullptr; };
    return line.resolved();
}

/// Two tables of fields as one.
template <std::size_t A, std::size_t B>
constexpr std::array<Field, A + B> operator+(const std::array<Field, A>& first,
                                             const std::array<Field, B>& second) {
    std::array<Field, A + B> all;
    std::ranges::copy(second, std::ranges::copy(first, all.begin()).out);
    return all;
}

} // namespace ferretsim
