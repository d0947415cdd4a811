// One use of a file: the level itself, a base, or one copy of a prefab.
#pragma once

#include "level/resolve/parameters.hpp"
#include "level/spec/include_spec.hpp"
#include "level/types/value_type.hpp"

namespace ferretsim {

/// One of the copies that a repeat makes.
struct Copy {
    Index number = 0;
    Vec3 cell; ///< i, j and k
};

/// The copies of an entry. One without a repeat has a single copy.
struct Copies {
    std::optional<Repeat> repeat;
    std::optional<std::vector<Index>> kept; ///< the numbers that `where` leaves
    std::size_t cells = 1;

    [[nodiscard]] std::size_t size() const { return kept ? kept->size() : cells; }
    [[nodiscard]] Copy operator[](std::size_t position) const;
    [[nodiscard]] std::string nameOf(const std::string& entry, const Copy& copy) const;
    [[nodiscard]] Vec3 offsetOf(const Copy& copy) const {
        return repeat ? ferretsim::offsetOf(*repeat, copy.cell) : Vec3{};
    }
};

/// Whether an entry of `include` is a prefab that is given no values.
bool isPlainPrefab(const Json& entry);

/// It knows what the names in the file's expressions mean, and so how many copies its repeats and includes
/// make.
class Instance final : public NameScope {
public:
    /// The level's own file. `overrides` are values for its parameters and seed, by those names. Reports
    /// errors.
    Instance(Resolution& resolution, const WrittenFile& file, std::span<const Json> overrides);

    /// While it lives, expressions are about one entry of a list, or one copy of it.
    class Entry {
    public:
        Entry(Instance& instance, const Json& list, const Json& item, std::string name,
              std::optional<Copy> copy = {});
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry() { instance_.entry_ = outer_; }

        /// Whether an expression in it has given something that another copy would not have.
        [[nodiscard]] bool variesByCopy() const { return variesByCopy_; }

    private:
        friend Instance;

        Instance& instance_;
        Entry* outer_;
        Reading::Inside list_, item_;
        std::string name_;
        std::optional<Copy> copy_;
        bool isRepeated_;
        bool variesByCopy_ = false;
    };

    /// Called within an Entry of the include, with the instance that it makes and where that goes.
    using IncludeVisitor =
        std::function<bool(Instance& included, const IncludeSpec& spec, const Json& entry)>;

    /// Stops, and gives false, when the visitor gives false or there is an error.
    bool forEachInclude(const IncludeVisitor& visit);

    /// Has none after an error. Throws InputError past a limit.
    Copies copiesOf(const Json& list, const Json& item);

    [[nodiscard]] const WrittenFile& file() const { return file_; }
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    [[nodiscard]] Reading& reading() { return reading_; }

    /// While this is set, its parameters hide those of this instance.
    void setInnerScope(const Parameters* inner) { inner_ = inner; }

    std::optional<double> evaluate(std::string_view text, Trail trail, Use use) override;
    [[nodiscard]] bool hasNames() const override {
        return !parameters_.isEmpty() || (entry_ != nullptr && entry_->copy_);
    }
    [[nodiscard]] Index inclusion() const override { return inclusion_; }

    /// Throws InputError, blaming the value, that the level is past a limit.
    [[noreturn]] void refuseSize(const Json& value, const std::string& limit);

private:
    Instance(Instance& includer, const Json& entry, const std::string& prefabName);

    /// Declares its own parameters, and then gains those of its bases.
    void gatherParameters();
    void solveParameters() const;
    void giveParameters(const Json& entry, const Json& map, Instance& included);
    bool visitCopies(const Json& list, const Json& entry, const IncludeVisitor& visit);
    std::optional<double> valueOf(const KeyFormula& formula, std::size_t name, Trail trail);
    void noteUse(const std::shared_ptr<const KeyFormula>& formula, Trail trail, Use use,
                 std::uint64_t drawKey);

    Resolution& resolution_;
    const WrittenFile& file_;
    Index inclusion_ = 0;
    Parameters parameters_;
    std::vector<Definition*> given_;
    std::vector<std::unique_ptr<Instance>> bases_; ///< for each entry of `include`; null for a prefab
    Reading reading_;
    Entry* entry_ = nullptr;
    const Parameters* inner_ = nullptr;
    std::vector<double> inputs_;
};

} // namespace ferretsim
