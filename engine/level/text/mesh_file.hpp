// Reading OBJ, STL, glTF and COLLADA.
#pragma once

#include "level/text/named_file.hpp"
#include "math/matrix.hpp"
#include "support/index.hpp"

#include <array>
#include <functional>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace ferretsim {

enum class UpAxis : std::uint8_t { X, Y, Z };

/// The quarter turn that makes this axis Y.
constexpr Mat3 uprightingOf(UpAxis up) {
    return up == UpAxis::X   ? Mat3{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}
           : up == UpAxis::Z ? Mat3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}
                             : Mat3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

/// Finite vertices, and triangles whose corners are among them.
struct TriangleSoup {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;
    UpAxis statedUp = UpAxis::Y; ///< in the file; the vertices have been turned from that to Y
};

/// The message is the cause alone, without the file's name.
struct MeshFault : std::runtime_error {
    using std::runtime_error::runtime_error;
    MeshFault(std::size_t line, const std::string& cause)
        : std::runtime_error("line " + std::to_string(line) + ": " + cause) {}
};

/// Gives the contents of a file that a mesh file names, such as a glTF buffer. The name starts from the same
/// folder as the mesh file's own. Throws std::system_error.
using CompanionReader = std::function<std::string(const std::string& name)>;

bool isGltfName(std::string_view name);

// These throw MeshFault.

/// The format is that of the name's extension.
TriangleSoup parseMeshFile(const NamedFile& file, const CompanionReader& read = {});
TriangleSoup parseObj(std::string_view text);
TriangleSoup parseStl(std::string_view bytes);
TriangleSoup parseGltf(const NamedFile& file, const CompanionReader& read);
TriangleSoup parseCollada(std::string_view text);

/// Of `size` bytes, at most 4, that are within `bytes`.
std::uint32_t littleEndianAt(std::string_view bytes, std::size_t offset, std::size_t size = 4);

void refuseTooManyTriangles(std::size_t count);

/// Takes the next run of characters that are not blank off the front. Empty at the end.
std::string_view takeWord(std::string_view& text);

/// Takes three finite numbers off the front of a line.
Vec3 takeVertex(std::string_view& text, std::size_t line);

} // namespace ferretsim
