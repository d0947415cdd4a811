// The lists of a glTF 2.0 file, and its binary container.
#pragma once

#include "files/gltf/spool.hpp"
#include "files/gltf/surface.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace ferretsim {

class GltfDocument {
public:
    using Value = nlohmann::ordered_json;

    /// A .glb gives its length in 32 bits.
    static constexpr std::size_t mostBytes = 0xffff'ffff;

    GltfDocument();

    /// To one of the file's lists, such as "nodes". Returns its index.
    std::size_t add(const char* list, Value item);
    Value& operator[](const char* key) { return root_[key]; }

    /// These return an accessor.
    std::size_t addFloats(std::span<const float> numbers, const char* type, std::size_t width,
                          bool isVertexData);
    std::size_t addJoints(std::span<const std::uint16_t> fourForEach);

    /// Its numbers follow all others, and come from the spool when the file is written.
    std::size_t addTrack(const TrackSpool& spool, std::size_t track, const char* type);

    /// Returns a primitive, without its material.
    Value addPrimitive(const DrawnSurface& surface);

    /// Throws WriteError, which calls it `name`.
    void write(const std::filesystem::path& file, const std::string& name, TrackSpool& spool);

private:
    std::size_t addAccessor(std::size_t bytes, int target, int componentType, std::size_t count,
                            const char* type);
    void append(std::span<const std::byte> bytes);

    Value root_;
    std::string held_;
    std::size_t bytes_ = 0; ///< with the tracks
    std::vector<std::size_t> tracks_;
};

} // namespace ferretsim
