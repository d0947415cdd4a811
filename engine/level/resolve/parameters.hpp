// Parameters, which may be given in any order and in terms of each other.
#pragma once

#include "level/resolve/resolution.hpp"

#include <forward_list>

namespace ferretsim {

class Parameters;

/// The seed is worked out with the parameters, under a name that none of them can have.
inline constexpr std::string_view seedName{"\0seed", 5};

struct Definition {
    enum class State : std::uint8_t { Waiting, Underway, Known, Failed };

    std::string_view name;
    const Json* written = nullptr;
    const Parameters* scope = nullptr; ///< gives the names in it their meaning
    Place place;
    State state = State::Waiting;
    double value = 0;
    bool isDeclared =
        false; ///< whether a file has a parameter of this name, so that giving it does something
};

/// Those that one use of a file can see. Their definitions may belong to the level that includes it.
class Parameters {
public:
    /// `owner` is the prefab's whole name, for draws.
    Parameters(Resolution& resolution, std::string owner, bool isLevelsOwn)
        : resolution_(resolution), owner_(std::move(owner)), isLevelsOwn_(isLevelsOwn) {}

    /// A value from outside the file, which wins over the file's own. Of two, the first holds.
    Definition& give(std::string_view name, const Json& written, const Parameters& scope, Place place);
    void give(Definition& definition);

    /// Adds those of the file's own that are not given.
    void declare(const Json& root, Index inclusion);

    /// Adds all of the other's that it lacks.
    void adopt(const Parameters& other);

    /// Adds those that were given to the includer of a base, and that it has no use for itself.
    void passOnGiven(const Parameters& includer);

    /// Works out every value, and reports those that cannot be.
    void solve() const;

    /// Reports it if no file has declared it.
    void requireDeclared(const Definition& given, const std::string& file) const;

    [[nodiscard]] Definition* find(std::string_view name) const;
    [[nodiscard]] bool isEmpty() const { return visible_.size() == (find(seedName) != nullptr ? 1U : 0U); }
    [[nodiscard]] const std::string& owner() const { return owner_; }
    void offerNames(NearMiss& nearMiss) const;

    /// In the order of their names.
    [[nodiscard]] std::vector<Parameter> values() const;

private:
    void declareOne(std::string_view name, const Json& member, Index inclusion);
    void solve(Definition& first) const;

    /// Returns one that must be worked out before it, if there is any. Throws InputError.
    Definition* attempt(Definition& definition) const;
    void noteUse(const Definition& definition, const std::shared_ptr<const KeyFormula>& formula,
                 std::uint64_t drawKey) const;

    Resolution& resolution_;
    std::string owner_;
    bool isLevelsOwn_;
    std::forward_list<Definition> own_;
    std::vector<Definition*> visible_;
    std::unordered_map<std::string_view, Definition*> byName_;
};

} // namespace ferretsim
