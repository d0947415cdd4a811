// Many worlds of one level, which are set, stepped and read together.
// A program written against this header keeps working in every later release.
#pragma once

#include <ferretsim/world.hpp>

namespace ferretsim {

/// A value of the level that differs from world to world.
struct Variation {
    std::string path;
    std::vector<std::string> values; ///< one for each world, as for --set
};

/// Each of its worlds has the bits that a World would have if the same were done to it. The options' threads
/// take whole worlds. Tables of numbers have a row for each world, and lie row after row. A mask has a flag
/// for each world, and an empty one chooses all.
class Batch {
public:
    /// The variations are made after the options' `set`. These throw LevelError.
    static Batch fromFile(const std::filesystem::path& level, std::size_t size,
                          const WorldOptions& options = {}, const std::vector<Variation>& variations = {});
    static Batch fromText(std::string_view level, std::size_t size, const WorldOptions& options = {},
                          const std::vector<Variation>& variations = {});

    Batch(Batch&& other) noexcept;
    Batch& operator=(Batch&& other) noexcept;
    ~Batch();

    [[nodiscard]] std::size_t size() const;

    /// As a World's. Of those that the run gives, it has the first of each kind.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

    /// These are of the first world.
    [[nodiscard]] double rate() const;
    [[nodiscard]] const std::vector<std::string>& bodyNames() const;

    /// Sets a number for each path, from left to right, in the chosen worlds that have not failed. Throws
    /// LevelError, and changes no world if a path or a value is refused.
    void set(const std::vector<std::string>& paths, const std::vector<double>& values,
             const std::vector<bool>& mask = {});

    /// Takes that many steps in every world that has neither stopped nor failed. Then it throws RunError if
    /// any has failed, now or earlier. `proceed` is asked about twice a second, and if it gives false, all
    /// worlds end at the same earlier step.
    void step(std::int64_t count = 1, const std::function<bool()>& proceed = {});

    /// A column for each expression of the present state. A batch looks for events only once an expression
    /// has named them, which must be before the first step. Throws LevelError.
    [[nodiscard]] std::vector<double> get(const std::vector<std::string>& expressions);

    /// Puts the chosen worlds back at time 0, as they were loaded.
    void reset(const std::vector<bool>& mask = {});

    [[nodiscard]] std::vector<bool> stopped() const;
    [[nodiscard]] std::vector<bool> failed() const;
    [[nodiscard]] std::vector<std::string> checksums() const;

private:
    struct Parts;
    explicit Batch(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace ferretsim
