#pragma once

#include "level/types/field.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// A key that a file may have, but that is no part of the level, so no path leads to it.
struct Remark {
    std::string_view key;
    std::string_view help;
    bool isFlag = false; ///< or else text
};

/// An object whose keys a field table lists.
class RecordType : public ValueType {
public:
    struct Options {
        std::string_view name;   ///< in the schema
        std::string_view title;  ///< "a body"
        std::string_view hint{}; ///< for one who gave a number instead
        bool writesDefaults = false;
        bool writesShortcuts = false; ///< where the nested object has no key of its own
        std::size_t indent = 0;
        std::span<const Remark> remarks{}; ///< besides `description`, which any object may have
    };

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    [[nodiscard]] const RecordType* record() const override { return this; }
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;

    [[nodiscard]] std::string_view name() const { return options_.name; }
    [[nodiscard]] std::string_view title() const { return options_.title; }
    [[nodiscard]] std::string_view hint() const { return options_.hint; }
    [[nodiscard]] std::span<const Field> fields() const { return fields_; }

    [[nodiscard]] std::vector<Remark> remarks() const;

    /// By key or alias, in any letter case; noIndex if there is none.
    [[nodiscard]] Index find(std::string_view key) const;

    /// Whether a word may stand for the whole object.
    [[nodiscard]] virtual bool mayBeWord() const { return false; }

    /// An object of its Value type with every default.
    [[nodiscard]] virtual const void* defaults() const = 0;

protected:
    constexpr RecordType(std::span<const Field> fields, Options options)
        : fields_(fields), options_(options) {}

    /// Null if the object does not keep its places.
    virtual Source* sourceOf(void* value) const = 0;

private:
    static constexpr std::size_t mostFields = 64;
    using GivenKeys = std::array<const Json*, mostFields>;

    void readMember(const Json& member, void* target, GivenKeys& given, Reading& reading) const;
    [[nodiscard]] std::string explainUnknown(std::string_view key) const;

    std::span<const Field> fields_;
    Options options_;
};

template <class T>
class RecordOf : public RecordType {
public:
    using Value = T;

    constexpr RecordOf(std::span<const Field> fields, Options options) : RecordType(fields, options) {}

    [[nodiscard]] const void* defaults() const override { return &defaultsOf<T>(); }

private:
    Source* sourceOf([[maybe_unused]] void* value) const override {
        if constexpr (requires(T object) { object.source; })
            return &as<T>(value).source;
        else
            return nullptr;
    }
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
