// Of OBJ, only the statements `v` and `f` make a shape. They are read here, because the libraries for it
// give no line numbers, wrap large indices, and round numbers in ways that depend on the machine.
#include "level/text/mesh_file.hpp"
#include "level/text/polygon.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <cmath>

namespace ferretsim {
namespace {

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : rest_(text) {}

    TriangleSoup read() {
        while (!rest_.empty()) {
            std::string_view statement = nextStatement();
            const std::string_view keyword = takeWord(statement);
            if (equalIgnoringCase(keyword, "v"))
                soup_.vertices.push_back(takeVertex(statement, line_));
            else if (equalIgnoringCase(keyword, "f"))
                addFace(statement);
        }
        if (highest_ > vertexCount())
            throw MeshFault(highestLine_, outOfRange(highest_));

        soup_.triangles.reserve(triangleCount_);
        std::span<const Index> unused = corners_;
        for (const Index size : faceSizes_) {
            triangulate(unused.first(size), soup_.vertices, soup_.triangles);
            unused = unused.subspan(size);
        }
        return std::move(soup_);
    }

private:
    /// A backslash continues a line.
    std::string_view nextStatement() {
        statement_ = nextLine();
        while (statement_.ends_with('\\') && !rest_.empty()) {
            statement_.back() = ' ';
            statement_ += nextLine();
        }
        return statement_;
    }

    std::string_view nextLine() {
        const std::string_view line = takeLine(rest_);
        ++line_;
        return trimmed(line.substr(0, line.find('#')));
    }

    void addFace(std::string_view text) {
        Index size = 0;
        for (std::string_view corner = takeWord(text); !corner.empty(); corner = takeWord(text), ++size)
            addCorner(corner.substr(0, corner.find('/')));
        if (size == 2 && (!rest_.empty() || hasLooseEdges_)) { // as Blender has written them
            corners_.resize(corners_.size() - size);
            hasLooseEdges_ = true;
            return;
        }
        if (size < 3)
            throw MeshFault(line_, "a face has " + std::to_string(size) +
                                       " corners, and needs at least 3; the file may be truncated");
        triangleCount_ += size - 2;
        refuseTooManyTriangles(triangleCount_);
        faceSizes_.push_back(size);
    }

    /// An index counts from 1, or back from the latest vertex.
    void addCorner(std::string_view word) {
        const double given = parseNumber(word).value_or(0);
        if (given == 0 || given != std::floor(given))
            throw MeshFault(line_,
                            "a face has an index that is 0 or not a whole number; vertices count from 1");
        const double vertex = given < 0 ? vertexCount() + given : given - 1;
        if (vertex < 0 || vertex >= noIndex)
            throw MeshFault(line_, outOfRange(given));
        if (given > highest_) {
            highest_ = given;
            highestLine_ = line_;
        }
        corners_.push_back(static_cast<Index>(vertex));
    }

    [[nodiscard]] double vertexCount() const { return static_cast<double>(soup_.vertices.size()); }

    [[nodiscard]] std::string outOfRange(double index) const {
        return "the index " + numberText(index) + " is out of range; there are " +
               std::to_string(soup_.vertices.size()) + " vertices";
    }

    std::string_view rest_;
    std::string statement_;
    std::size_t line_ = 0;
    TriangleSoup soup_;
    std::vector<Index> corners_; ///< faces wait for the end, since they may name vertices that come later
    std::vector<Index> faceSizes_;
    std::size_t triangleCount_ = 0;
    bool hasLooseEdges_ = false; ///< if not, two corners on the last line mean that the file was cut
    double highest_ = 0;
    std::size_t highestLine_ = 0;
};

} // namespace

TriangleSoup parseObj(std::string_view text) {
    if (text.find('\0') != std::string_view::npos)
        throw MeshFault(zeroByteFault);
    return ObjReader(withoutByteOrderMark(text)).read();
}

} // namespace ferretsim
