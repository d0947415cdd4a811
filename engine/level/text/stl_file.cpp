#include "level/text/mesh_file.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <bit>

namespace ferretsim {
namespace {

// Binary STL is 80 free bytes and the number of facets, and then for each facet 12 floats (a normal and three
// corners) and two spare bytes. All is little-endian.
constexpr std::size_t stlHeaderBytes = 84;
constexpr std::size_t stlFacetBytes = 50;

constexpr std::string_view solidInUtf16("s\0o\0l\0i\0d", 9);

void closeFacet(TriangleSoup& soup) {
    const Index end = countOf(soup.vertices);
    soup.triangles.push_back({end - 3, end - 2, end - 1});
    refuseTooManyTriangles(soup.triangles.size());
}

TriangleSoup parseBinaryStl(std::string_view bytes) {
    if (bytes.size() < stlHeaderBytes)
        throw MeshFault("the file is truncated: it ends inside the header of a binary STL");
    const std::size_t stated = littleEndianAt(bytes, stlHeaderBytes - 4);
    const std::size_t held = (bytes.size() - stlHeaderBytes) / stlFacetBytes;
    // An exporter that writes to a stream cannot go back to fill the count in.
    const std::size_t count =
        stated == 0 && (bytes.size() - stlHeaderBytes) % stlFacetBytes == 0 ? held : stated;
    if (held != count && bytes.substr(0, stlHeaderBytes).find(solidInUtf16) != std::string_view::npos)
        throw MeshFault(zeroByteFault);
    if (held != count)
        throw MeshFault(std::string(held < count ? "the file is truncated: " : "") + "its header says " +
                        std::to_string(count) + " triangles, but it holds " + std::to_string(held));
    refuseTooManyTriangles(count);

    TriangleSoup soup;
    soup.vertices.reserve(3 * count);
    soup.triangles.reserve(count);
    for (std::size_t facet = 0; facet < count; ++facet) {
        const auto number = [&](std::size_t i) -> double {
            return std::bit_cast<float>(
                littleEndianAt(bytes, stlHeaderBytes + facet * stlFacetBytes + 4 * i));
        };
        for (std::size_t first = 3; first < 12; first += 3)
            if (!isFinite(
                    soup.vertices.emplace_back(Vec3{number(first), number(first + 1), number(first + 2)})))
                throw MeshFault("triangle " + std::to_string(facet + 1) + " has a corner that is not finite");
        closeFacet(soup);
    }
    return soup;
}

class TextStl {
public:
    TriangleSoup parse(std::string_view text) {
        for (line_ = 1; !text.empty(); ++line_)
            readLine(takeLine(text));
        if (!mayEnd_)
            throw MeshFault(line_ - 1, "the file is truncated: it ends inside a facet");
        return std::move(soup_);
    }

private:
    /// Normals are passed over: both sides collide, and exporters write "nan" there for a facet with no area.
    void readLine(std::string_view text) {
        for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
            // Some exporters write "end facet" and "end solid".
            const std::string keyword =
                lowercase(word) + lowercase(equalIgnoringCase(word, "end") ? takeWord(text) : "");
            const bool isBoundary = keyword == "solid" || keyword == "endsolid" || keyword == "end";
            mayEnd_ = isBoundary || keyword == "endfacet";
            if (keyword == "vertex") {
                soup_.vertices.push_back(takeVertex(text, line_));
            } else if (keyword == "endfacet") {
                expectOpenCorners(3);
                closeFacet(soup_);
            } else if (isBoundary) {
                expectOpenCorners(0);
                return; // the rest is its name
            }
        }
    }

    void expectOpenCorners(std::size_t expected) const {
        const std::size_t corners = soup_.vertices.size() - 3 * soup_.triangles.size();
        if (corners != expected)
            throw MeshFault(line_, expected == 0
                                       ? R"(expected "endfacet")"
                                       : "a facet has " + std::to_string(corners) + " vertices; expected 3");
    }

    TriangleSoup soup_;
    std::size_t line_ = 0;
    bool mayEnd_ = false; ///< the last line, "endsolid", is often left out
};

} // namespace

TriangleSoup parseStl(std::string_view bytes) {
    // A binary header may begin with "solid" too, but text has no zero byte. Any count under 2²⁴ has one, as
    // have the spare bytes of most facets.
    if (bytes.substr(0, stlHeaderBytes + stlFacetBytes).find('\0') != std::string_view::npos)
        return parseBinaryStl(bytes);
    const std::string_view text = withoutByteOrderMark(bytes);
    if (std::string_view start = text; !equalIgnoringCase(takeWord(start), "solid"))
        throw MeshFault(R"(this is not STL, or is truncated: expected "solid" or a binary header)");
    return TextStl().parse(text);
}

} // namespace ferretsim
