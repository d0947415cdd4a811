// Reading OBJ and STL.
#pragma once

#include "level/text/named_file.hpp"
#include "math/vector.hpp"
#include "support/index.hpp"

#include <array>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace ferretsim {

/// Finite vertices, and triangles whose corners are among them.
struct TriangleSoup {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;
};

/// The message is the cause alone, without the file's name.
struct MeshFault : std::runtime_error {
    using std::runtime_error::runtime_error;
    MeshFault(std::size_t line, const std::string& cause)
        : std::runtime_error("line " + std::to_string(line) + ": " + cause) {}
};

// These throw MeshFault.

/// The format is that of the name's extension.
TriangleSoup parseMeshFile(const NamedFile& file);
TriangleSoup parseObj(std::string_view text);
TriangleSoup parseStl(std::string_view bytes);

void refuseTooManyTriangles(std::size_t count);

/// Takes the next run of characters that are not blank off the front. Empty at the end.
std::string_view takeWord(std::string_view& text);

/// Takes three finite numbers off the front of a line.
Vec3 takeVertex(std::string_view& text, std::size_t line);

} // namespace ferretsim
