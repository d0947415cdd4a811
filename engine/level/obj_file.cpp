#include "level/mesh_file.hpp"
#include "level/polygon.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>

namespace ferretsim {
namespace {

/// Hands the library one statement at a time, so that we know which line it is on. The library knows neither
/// comments at the end of a line, nor lines continued by a backslash, nor capitals.
class ObjStatements : public std::streambuf {
public:
    explicit ObjStatements(std::string_view text) : rest_(text) {}

    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::string_view current() const { return statement_; }

private:
    int_type underflow() override {
        if (rest_.empty())
            return traits_type::eof();
        statement_ = nextLine();
        while (statement_.ends_with('\\') && !rest_.empty()) {
            statement_.back() = ' ';
            statement_ += nextLine();
        }
        if (statement_.starts_with('V') || statement_.starts_with('F'))
            statement_ = lowercase(statement_);
        statement_ += " \n"; // the library would pass over a bare "v" or "f"
        setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
        return traits_type::to_int_type(statement_.front());
    }

    std::string_view nextLine() {
        const std::string_view line = takeLine(rest_);
        ++line_;
        return trimmed(line.substr(0, line.find('#')));
    }

    std::string_view rest_;
    std::string statement_;
    std::size_t line_ = 0;
};

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : statements_(text) {}

    TriangleSoup read() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, double, double, double, double) {
            static_cast<ObjReader*>(self)->addVertex();
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjReader*>(self)->addFace({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(&statements_);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        if (std::string_view last = statements_.current(); takeWord(last) == "f" && trimmed(last).empty())
            refuseCornerCount(0);
        if (highest_ > std::ssize(soup_.vertices))
            throw MeshFault(highestLine_, explainIndex(highest_));

        soup_.triangles.reserve(triangleCount_);
        std::span<const Index> unused = corners_;
        for (const Index size : faceSizes_) {
            triangulate(unused.first(size), soup_.vertices, soup_.triangles);
            unused = unused.subspan(size);
        }
        return std::move(soup_);
    }

private:
    /// The library's own numbers will not do: it rounds them through pow, so that they depend on the machine,
    /// and takes "nan" and a missing coordinate for 0.
    void addVertex() {
        std::string_view text = statements_.current();
        takeWord(text);
        soup_.vertices.push_back(takeVertex(text, statements_.line()));
    }

    void addFace(std::span<const tinyobj::index_t> corners) {
        if (corners.size() < 3)
            refuseCornerCount(corners.size());
        triangleCount_ += corners.size() - 2;
        refuseTooManyTriangles(triangleCount_);
        faceSizes_.push_back(countOf(corners));
        for (const tinyobj::index_t& corner : corners) {
            // From 1, or back from the latest vertex.
            const int given = corner.vertex_index;
            const std::ptrdiff_t vertex = given < 0 ? std::ssize(soup_.vertices) + given : given - 1;
            if (vertex < 0)
                throw MeshFault(statements_.line(), explainIndex(given));
            if (given > highest_) {
                highest_ = given;
                highestLine_ = statements_.line();
            }
            corners_.push_back(static_cast<Index>(vertex));
        }
    }

    [[noreturn]] void refuseCornerCount(std::size_t count) const {
        throw MeshFault(statements_.line(), "a face has " + std::to_string(count) +
                                                " corners, and needs at least 3; the file may be truncated");
    }

    [[nodiscard]] std::string explainIndex(int index) const {
        if (index == 0)
            return "a face has an index that is 0 or not a number; vertices count from 1";
        return "the index " + std::to_string(index) + " is out of range; there are " +
               std::to_string(soup_.vertices.size()) + " vertices";
    }

    ObjStatements statements_;
    TriangleSoup soup_;
    std::vector<Index> corners_; ///< faces wait for the end, since they may name vertices that come later
    std::vector<Index> faceSizes_;
    std::size_t triangleCount_ = 0;
    int highest_ = 0;
    std::size_t highestLine_ = 0;
};

} // namespace

TriangleSoup parseObj(std::string_view text) {
    if (text.find('\0') != std::string_view::npos)
        throw MeshFault(zeroByteFault);
    return ObjReader(withoutByteOrderMark(text)).read();
}

} // namespace ferretsim
