#include "exchange/mjcf/binary_files.hpp"

// Static, so that a program that links the library may have its own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_FAILURE_STRINGS
#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <memory>
#include <string>

namespace ferretsim::mjcf {
namespace {

std::string_view takeBytes(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size())
        throw MeshFault("it ends too soon; the file may be truncated");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

std::uint32_t takeInteger(std::string_view& bytes) {
    return littleEndianAt(takeBytes(bytes, 4), 0);
}

double takeFloat(std::string_view& bytes) {
    const auto value = static_cast<double>(std::bit_cast<float>(takeInteger(bytes)));
    if (!std::isfinite(value))
        throw MeshFault("it holds a number that is not finite");
    return value;
}

void checkGrid(std::uint64_t rows, std::uint64_t columns) {
    if (rows < 2 || columns < 2 || std::max(rows, columns) > std::uint64_t{1} << 31)
        throw MeshFault("a height field needs at least 2 rows and 2 columns");
    refuseTooManyTriangles(2 * (rows - 1) * (columns - 1));
}

} // namespace

TriangleSoup parseMsh(std::string_view bytes) {
    const std::uint32_t vertices = takeInteger(bytes);
    const std::uint64_t normals = takeInteger(bytes);
    const std::uint64_t textureCoordinates = takeInteger(bytes);
    const std::uint32_t faces = takeInteger(bytes);
    TriangleSoup soup;
    while (soup.vertices.size() < vertices)
        soup.vertices.push_back({takeFloat(bytes), takeFloat(bytes), takeFloat(bytes)});
    takeBytes(bytes, 12 * normals + 8 * textureCoordinates);
    while (soup.triangles.size() < faces) {
        soup.triangles.push_back({takeInteger(bytes), takeInteger(bytes), takeInteger(bytes)});
        if (std::ranges::max(soup.triangles.back()) >= vertices)
            throw MeshFault("a face has a corner that is not among the vertices");
    }
    return soup;
}

Elevations parseElevations(std::string_view bytes) {
    const std::size_t rows = takeInteger(bytes);
    const std::size_t columns = takeInteger(bytes);
    checkGrid(rows, columns);
    Elevations grid{columns, std::vector<double>(rows * columns)};
    for (std::size_t row = rows; row-- > 0;)
        for (std::size_t column = 0; column < columns; ++column)
            grid.values[row * columns + column] = takeFloat(bytes);
    return grid;
}

Elevations parsePng(std::string_view bytes) {
    const std::vector<stbi_uc> file(bytes.begin(), bytes.end());
    const auto size = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
    int columns = 0;
    int rows = 0;
    int channels = 0;
    if (stbi_info_from_memory(file.data(), size, &columns, &rows, &channels) == 0)
        throw MeshFault("it is not a PNG picture");
    checkGrid(static_cast<std::uint64_t>(rows), static_cast<std::uint64_t>(columns));
    constexpr int colours = 3;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(file.data(), size, &columns, &rows, &channels, colours), stbi_image_free);
    if (!pixels)
        throw MeshFault("its pixels are damaged, or the file is truncated");
    Elevations grid{static_cast<std::size_t>(columns), {}};
    for (std::size_t pixel = 0; pixel < grid.columns * static_cast<std::size_t>(rows); ++pixel)
        grid.values.push_back(pixels.get()[pixel * colours]);
    return grid;
}

} // namespace ferretsim::mjcf
