#include "exchange/mjcf/binary_files.hpp"

#include "exchange/mjcf/inflate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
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

std::uint32_t takeInteger(std::string_view& bytes, std::endian order = std::endian::little) {
    const std::string_view four = takeBytes(bytes, 4);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i)
        value = value << 8 | static_cast<std::uint8_t>(four[order == std::endian::big ? i : 3 - i]);
    return value;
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

/// What a PNG filter expects of a byte, from those to its left, above it, and above to the left.
int predictedByte(int filter, int left, int above, int corner) {
    const auto miss = [&](int value) { return std::abs(left + above - corner - value); };
    const int paeth = miss(left) <= std::min(miss(above), miss(corner)) ? left
                      : miss(above) <= miss(corner)                     ? above
                                                                        : corner;
    if (filter > 4)
        throw MeshFault("a row has a filter that PNG does not have");
    return std::array{0, left, above, (left + above) / 2, paeth}[static_cast<std::size_t>(filter)];
}

/// Each row starts with a byte that names its filter, which `stride` counts.
void unfilter(std::vector<std::uint8_t>& bytes, std::size_t stride, std::size_t pixelBytes) {
    for (std::size_t row = 0; row < bytes.size(); row += stride) {
        for (std::size_t at = row + 1; at < row + stride; ++at) {
            const bool hasLeft = at > row + pixelBytes;
            const int expected = predictedByte(bytes[row], hasLeft ? bytes[at - pixelBytes] : 0,
                                               row > 0 ? bytes[at - stride] : 0,
                                               hasLeft && row > 0 ? bytes[at - stride - pixelBytes] : 0);
            bytes[at] = static_cast<std::uint8_t>(bytes[at] + expected);
        }
    }
}

struct PngChunks {
    std::string_view header;
    std::string_view palette;
    std::string pixels;
};

PngChunks chunksOf(std::string_view bytes) {
    if (takeBytes(bytes, 8) != "\x89PNG\r\n\x1a\n")
        throw MeshFault("it is not a PNG picture");
    PngChunks chunks;
    for (std::string_view type; type != "IEND";) {
        const std::uint32_t size = takeInteger(bytes, std::endian::big);
        type = takeBytes(bytes, 4);
        const std::string_view data = takeBytes(bytes, size);
        takeBytes(bytes, 4); // its checksum
        if (type == "IHDR")
            chunks.header = data;
        else if (type == "PLTE")
            chunks.palette = data;
        else if (type == "IDAT")
            chunks.pixels += data;
    }
    return chunks;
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
    PngChunks chunks = chunksOf(bytes);
    const std::size_t columns = takeInteger(chunks.header, std::endian::big);
    const std::size_t rows = takeInteger(chunks.header, std::endian::big);
    checkGrid(rows, columns);
    const std::string_view format = takeBytes(chunks.header, 5);
    const std::size_t depth = static_cast<std::uint8_t>(format[0]);
    const std::size_t colourType = static_cast<std::uint8_t>(format[1]);
    constexpr std::array<std::size_t, 7> channels{1, 0, 3, 1, 2, 0, 4};
    if (colourType >= channels.size() || channels[colourType] == 0 || !std::has_single_bit(depth) ||
        depth > 16)
        throw MeshFault("its kind of pixel is not one that PNG has");
    if (format[4] != 0)
        throw MeshFault("it is interlaced; save it without interlacing");

    const std::size_t pixelBits = depth * channels[colourType];
    const std::size_t stride = 1 + (columns * pixelBits + 7) / 8;
    std::vector<std::uint8_t> pixels = inflate(chunks.pixels, rows * stride);
    unfilter(pixels, stride, (pixelBits + 7) / 8);
    Elevations grid{columns, {}};
    const std::size_t kept = std::min<std::size_t>(depth, 8);
    for (std::size_t i = 0; i < rows * columns; ++i) {
        const std::size_t bit = i % columns * pixelBits;
        const std::size_t sample =
            std::size_t{pixels[i / columns * stride + 1 + bit / 8]} >> (8 - kept - bit % 8) &
            ((1U << kept) - 1);
        const bool isIndex = colourType == 3;
        if (isIndex && 3 * sample >= chunks.palette.size())
            throw MeshFault("a pixel's colour is not in its palette");
        grid.values.push_back(
            static_cast<double>(isIndex ? static_cast<std::uint8_t>(chunks.palette[3 * sample]) : sample));
    }
    return grid;
}

} // namespace ferretsim::mjcf
