// A ValueType knows one kind of value in a level: how to read it, write it, describe it and follow a
// path into it. Each names the C++ type that it works on as `Value`. The field tables check that name
// against their members when they are compiled, which is what makes the void pointers safe.
#pragma once

#include "level/spec/level.hpp"
#include "level/types/name_scope.hpp"
#include "tables/path.hpp"

namespace ferretsim {

class ValueType;
class RecordType; // NOLINT(cppcoreguidelines-virtual-class-destructor)
struct Field;

/// Reports what is wrong with the values being read, with their paths.
class Reading {
public:
    Reading(const Level& level, Diagnostics& diagnostics, NameScope& scope, std::string_view basePath = "")
        : level_(level), diagnostics_(diagnostics), scope_(scope), basePath_(basePath) {}

    /// From now on it passes over the keys that the resolve stage reads for itself.
    void skipResolvedKeys(bool skips = true) { skipsResolvedKeys_ = skips; }
    [[nodiscard]] bool skipsResolvedKeys() const { return skipsResolvedKeys_; }

    /// While it lives, errors are about this part of the value in hand.
    class Inside {
    public:
        Inside(Reading& reading, const Json& part) : trail_(reading.trail_) { trail_.push_back(&part); }
        Inside(const Inside&) = delete;
        Inside& operator=(const Inside&) = delete;
        ~Inside() { trail_.pop_back(); }

    private:
        std::vector<const Json*>& trail_;
    };

    /// Reads a member or item of the value in hand.
    bool readPart(const Json& part, const ValueType& type, void* target);

    /// A number, or the value of an expression. Empty after an error.
    std::optional<double> number(const Json& json, const ValueType& type);

    /// Replaces each {expression} in text that came from `json` by its whole value. False after an error.
    bool fillIn(const Json& json, std::string& text);

    [[nodiscard]] Place placeOf(const Json& json) const;

    /// These return false, for a reader to pass on.
    bool refuse(const Json& value, std::string message);
    bool refuseAsNot(const ValueType& type, const Json& value, std::string_view hint = "");

    /// For a number that was read, and is not one that the type takes.
    bool refuseNumber(const ValueType& type, const Json& value, double number);

    void warn(const Json& value, std::string message);

    [[nodiscard]] std::size_t errorCount() const { return diagnostics_.errorCount(); }

private:
    const Level& level_;
    Diagnostics& diagnostics_;
    NameScope& scope_;
    std::string_view basePath_;
    bool skipsResolvedKeys_ = false;
    std::vector<const Json*> trail_;
};

/// A value inside another.
struct Part {
    const ValueType* type = nullptr;
    void* value = nullptr;
    const Field* field = nullptr; ///< if it is a key's value: that key, and the object that has it
    void* owner = nullptr;
    bool wasAbsent = false; ///< until it was reached
};

/// Why a step of a path fits nothing.
struct PathMismatch : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class ValueType {
public:
    /// Completes "expected ...".
    [[nodiscard]] virtual std::string expected() const = 0;
    [[nodiscard]] virtual std::string schema() const = 0;

    /// Reports every fault. False if what is left in `target` is of no use to later checks.
    virtual bool read(const Json& json, void* target, Reading& reading) const = 0;
    [[nodiscard]] virtual std::string write(const void* value) const = 0;

    /// Gives a value that was absent the one that it stood for.
    virtual void initialise(void* /*value*/) const {}

    /// Whether 12 or true, typed after --set, is text.
    [[nodiscard]] virtual bool takesBareText() const { return false; }

    /// Whether it may be a number, or a list of them.
    [[nodiscard]] virtual bool takesNumbers() const { return false; }

    /// The keys that it has when it is written as an object.
    [[nodiscard]] virtual const RecordType* record() const { return nullptr; }

    /// Numbers the parts that a step of a path stands for, making them in `level` if they are only
    /// implied. Throws PathMismatch.
    virtual std::vector<Index> select(void* value, const PathStep& step, Level& level) const;

    /// One of the parts that select gave, which is about to be changed from `place`.
    virtual Part part(void* /*value*/, Index /*number*/, Place /*place*/) const { return {}; }

protected:
    /// Not virtual: types are constants, built at compile time and never deleted.
    ~ValueType() = default;
};

template <class T>
T& as(void* value) {
    return *static_cast<T*>(value);
}

template <class T>
const T& as(const void* value) {
    return *static_cast<const T*>(value);
}

/// A schema that either of two satisfies.
std::string eitherSchema(std::string_view a, std::string_view b);

/// A JSON string holding a regular expression for these words in any letter case.
std::string anyCasePattern(std::span<const std::string_view> words);

} // namespace ferretsim
