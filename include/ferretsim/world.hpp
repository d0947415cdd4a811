// The library's whole interface: load a level, step it, and read its state. SI units, right-handed, Y up.
// A program written against this header keeps working in every later release.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ferretsim {

/// The level, an option or a name is wrong. The message has a line for each fault, with its file and line.
class LevelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The run cannot go on, as when a body's state is no longer finite. The message names the body.
class RunError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WorldOptions {
    /// Changes to the level before it runs, each PATH=VALUE as for --set.
    std::vector<std::string> set{};

    // These two change no result.
    int threads = 1;
    std::string simd = "auto"; ///< or one of simdNames()
};

/// A row of the bodies table: the pose of the body's frame and the velocity of its centre of mass, in
/// world axes.
struct BodyMotion {
    std::array<double, 3> position{};
    std::array<double, 4> rotation{}; ///< x, y, z, w
    std::array<double, 3> velocity{};
    std::array<double, 3> angularVelocity{};
};

/// One run of a level. It gives the same bits as the program does. Worlds share nothing, so each may be used
/// on a thread of its own. One that has been moved from may only be assigned to or destroyed.
class World {
public:
    /// Throws LevelError.
    static World fromFile(const std::filesystem::path& level, const WorldOptions& options = {});

    /// Files that the text names are found from the current folder. Throws LevelError.
    static World fromText(std::string_view level, const WorldOptions& options = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// What the program would print on reading the level, a line for each.
    [[nodiscard]] const std::vector<std::string>& warnings() const;

    /// The level's `time.rate`, in steps a second, and its `time.seconds`. A run may go on for longer.
    [[nodiscard]] double rate() const;
    [[nodiscard]] double duration() const;

    /// Advances by 1 / rate(), or less if the level stops the run on the way. Throws RunError, then and on
    /// every later call.
    void step();

    /// Whether a `stop` in the level's timeline has ended the run. It can then take no more steps.
    [[nodiscard]] bool stopped() const;

    [[nodiscard]] std::int64_t steps() const;
    [[nodiscard]] double time() const;

    /// Of all rigid bodies in the level's order, static ones too, and then of the soft bodies.
    [[nodiscard]] const std::vector<std::string>& bodyNames() const;

    /// By its place in bodyNames(), or by name. Throws LevelError if there is no such body.
    [[nodiscard]] BodyMotion body(std::size_t place) const;
    [[nodiscard]] BodyMotion body(std::string_view name) const;

    /// Sixteen hexadecimal digits from every pose and velocity, as in --stats.
    [[nodiscard]] std::string checksum() const;

private:
    struct Parts;
    explicit World(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// The vector targets that this build can run on this processor, narrowest first.
std::vector<std::string> simdNames();

} // namespace ferretsim
