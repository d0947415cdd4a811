#include "files/gltf/document.hpp"

#include "files/program_version.hpp"
#include "files/write_error.hpp"

#include <bit>

namespace ferretsim {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are written as they lie in memory");

// The format's codes, which are OpenGL's.
constexpr int gltfShort = 5123;
constexpr int gltfWord = 5125;
constexpr int gltfFloat = 5126;
constexpr int gltfVertexData = 34962;
constexpr int gltfIndexData = 34963;

std::string wordBytes(std::size_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    return {bytes.begin(), bytes.end()};
}

} // namespace

GltfDocument::GltfDocument()
    : root_({{"asset", {{"version", "2.0"}, {"generator", "ferretsim " + std::string(programVersion())}}}}) {}

std::size_t GltfDocument::add(const char* list, Value item) {
    root_[list].push_back(std::move(item));
    return root_[list].size() - 1;
}

std::size_t GltfDocument::addAccessor(std::size_t bytes, int target, int componentType, std::size_t count,
                                      const char* type) {
    Value view{{"buffer", 0}, {"byteOffset", bytes_}, {"byteLength", bytes}};
    if (target != 0)
        view["target"] = target;
    bytes_ += bytes;
    return add("accessors", {{"bufferView", add("bufferViews", std::move(view))},
                             {"componentType", componentType},
                             {"count", count},
                             {"type", type}});
}

void GltfDocument::append(std::span<const std::byte> bytes) {
    std::ranges::transform(bytes, std::back_inserter(held_),
                           [](std::byte each) { return static_cast<char>(each); });
}

std::size_t GltfDocument::addFloats(std::span<const float> numbers, const char* type, std::size_t width,
                                    bool isVertexData) {
    append(std::as_bytes(numbers));
    return addAccessor(numbers.size_bytes(), isVertexData ? gltfVertexData : 0, gltfFloat,
                       numbers.size() / width, type);
}

std::size_t GltfDocument::addJoints(std::span<const std::uint16_t> fourForEach) {
    append(std::as_bytes(fourForEach));
    return addAccessor(fourForEach.size_bytes(), gltfVertexData, gltfShort, fourForEach.size() / 4, "VEC4");
}

std::size_t GltfDocument::addTrack(const TrackSpool& spool, std::size_t track, const char* type) {
    tracks_.push_back(track);
    return addAccessor(spool.bytesOf(track), 0, gltfFloat, spool.samples(), type);
}

GltfDocument::Value GltfDocument::addPrimitive(const DrawnSurface& surface) {
    std::vector<float> numbers;
    std::array<float, 3> low{};
    std::array<float, 3> high{};
    for (const Vec3& vertex : surface.vertices) {
        for (int axis = 0; axis < 3; ++axis) {
            const float value = numbers.emplace_back(static_cast<float>(vertex[axis]));
            low.at(axis) = numbers.size() <= 3 ? value : std::min(low.at(axis), value);
            high.at(axis) = numbers.size() <= 3 ? value : std::max(high.at(axis), value);
        }
    }
    const std::size_t positions = addFloats(numbers, "VEC3", 3, true);
    root_["accessors"][positions].update({{"min", low}, {"max", high}});
    append(std::as_bytes(std::span(surface.corners)));
    const std::size_t indices = addAccessor(surface.corners.size() * sizeof(Index), gltfIndexData, gltfWord,
                                            surface.corners.size(), "SCALAR");
    return {{"attributes", {{"POSITION", positions}}}, {"indices", indices}};
}

void GltfDocument::write(const std::filesystem::path& file, const std::string& name, TrackSpool& spool) {
    if (bytes_ > 0)
        add("buffers", {{"byteLength", bytes_}});
    std::string text = root_.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string binaryHeader = bytes_ > 0 ? wordBytes(bytes_) + std::string("BIN\0", 4) : "";
    constexpr std::size_t headerBytes = 20;
    const std::size_t length = headerBytes + text.size() + binaryHeader.size() + bytes_;
    if (length > mostBytes)
        throw WriteError(name, "it is past the 4 GiB that a .glb can hold");

    std::ofstream out(file, std::ios::binary);
    out << "glTF" << wordBytes(2) << wordBytes(length) << wordBytes(text.size()) << "JSON" << text
        << binaryHeader << held_;
    for (const std::size_t track : tracks_)
        spool.copy(track, out);
    out.close();
    if (!out)
        throw WriteError(name, errno);
}

} // namespace ferretsim
