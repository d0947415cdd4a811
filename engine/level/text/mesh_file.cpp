#include "level/text/mesh_file.hpp"

#include "level/limits.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

namespace ferretsim {

bool isGltfName(std::string_view name) {
    const std::string lower = lowercase(name);
    return lower.ends_with(".gltf") || lower.ends_with(".glb");
}

TriangleSoup parseMeshFile(const NamedFile& file, const CompanionReader& read) {
    const std::string name = lowercase(file.name);
    if (!name.ends_with(".obj") && !name.ends_with(".stl") && !name.ends_with(".dae") && !isGltfName(name))
        throw MeshFault("expected a name that ends in .obj, .stl, .gltf, .glb or .dae");
    if (trimmed(file.contents).empty())
        throw MeshFault("the file is empty");
    if (isGltfName(name))
        return parseGltf(file, read);
    if (name.ends_with(".dae"))
        return parseCollada(file.contents);
    return name.ends_with(".obj") ? parseObj(file.contents) : parseStl(file.contents);
}

std::uint32_t littleEndianAt(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint32_t value = 0;
    for (unsigned i = 0; i < size; ++i)
        value |= std::uint32_t{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
    return value;
}

void refuseTooManyTriangles(std::size_t count) {
    if (count > mostTriangles)
        throw MeshFault("this is past the limit of " + std::to_string(mostTriangles) +
                        " triangles in a level");
}

std::string_view takeWord(std::string_view& text) {
    const auto isBlank = [&](std::size_t i) { return static_cast<unsigned char>(text[i]) <= ' '; };
    std::size_t start = 0;
    while (start < text.size() && isBlank(start))
        ++start;
    std::size_t end = start;
    while (end < text.size() && !isBlank(end))
        ++end;
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

Vec3 takeVertex(std::string_view& text, std::size_t line) {
    Vec3 vertex;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = takeWord(text);
        if (word.empty())
            throw MeshFault(line, "a vertex has " + std::to_string(axis) +
                                      " of its 3 coordinates; the file may be truncated");
        const std::optional<double> number = parseDecimal(word);
        if (!number)
            throw MeshFault(line, "expected a finite number, found " + inQuotes(word) + lookalikeHint(word));
        vertex[axis] = *number;
    }
    return vertex;
}

} // namespace ferretsim
