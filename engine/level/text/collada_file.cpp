// The triangles of a COLLADA scene. Assimp would read it, but loading that library takes longer than a short
// run does, and it rounds to floats.
#include "level/text/mesh_scene.hpp"
#include "level/text/polygon.hpp"
#include "level/text/xml_file.hpp"
#include "math/elementary.hpp"
#include "math/rotation.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace ferretsim {
namespace {

class ColladaReader {
public:
    explicit ColladaReader(std::string_view text) : xml_(text, "") {}

    TriangleSoup read() {
        const pugi::xml_node root = xml_.root();
        if (std::string_view(root.name()) != "COLLADA")
            fail(root, "expected <COLLADA> as the outermost element");
        root.find_node([&](pugi::xml_node element) {
            if (const pugi::xml_attribute id = element.attribute("id"))
                byId_.try_emplace({element.name(), id.value()}, element);
            return false;
        });
        const pugi::xml_node asset = root.child("asset");
        const std::string_view upWord = trimmed(asset.child_value("up_axis"));
        const UpAxis up = upWord == "Z_UP" ? UpAxis::Z : upWord == "X_UP" ? UpAxis::X : UpAxis::Y;
        const double metres =
            parseDecimal(trimmed(asset.child("unit").attribute("meter").as_string("1"))).value_or(0);
        if (metres <= 0)
            fail(asset.child("unit"), "expected a number above 0 for the unit");

        MeshScene::Node top = topNode();
        top.transform = Affine{uprightingOf(up)} * Affine::scaling({metres, metres, metres});
        while (scene_.nodes.size() < nodeElements_.size()) // reading a node finds others
            scene_.nodes.push_back(nodeAt(nodeElements_[scene_.nodes.size()]));
        scene_.nodes.push_back(std::move(top));
        TriangleSoup soup = flattened(scene_, countOf(scene_.nodes) - 1);
        soup.statedUp = up;
        return soup;
    }

private:
    [[noreturn]] void fail(pugi::xml_node element, const std::string& cause) const {
        throw MeshFault(xml_.placeOf(element).line, cause);
    }

    /// Exporters give one id to elements of different kinds.
    [[nodiscard]] pugi::xml_node find(std::string_view kind, std::string_view url) const {
        const auto found = byId_.find({kind, url.substr(url.starts_with('#') ? 1 : 0)});
        return found != byId_.end() ? found->second : pugi::xml_node();
    }

    [[nodiscard]] pugi::xml_node target(pugi::xml_node element, const char* attribute,
                                        const std::string& kind) const {
        const std::string_view url = element.attribute(attribute).value();
        const pugi::xml_node found = find(kind, url);
        if (found.empty())
            fail(element, "this file has no <" + kind + "> with the id " + inQuotes(url) +
                              ", and other files are not read");
        return found;
    }

    /// Some exporters write decimal commas.
    [[nodiscard]] std::vector<double> numbersIn(pugi::xml_node element) const {
        std::vector<double> numbers;
        std::string_view text = element.child_value();
        for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
            const std::optional<double> number = parseDecimal(word);
            if (!number)
                fail(element, "expected a finite number, found " + inQuotes(word));
            numbers.push_back(*number);
        }
        return numbers;
    }

    [[nodiscard]] std::vector<double> numbersIn(pugi::xml_node element, std::size_t count) const {
        std::vector<double> numbers = numbersIn(element);
        if (numbers.size() != count)
            fail(element,
                 "expected " + std::to_string(count) + " numbers, found " + std::to_string(numbers.size()));
        return numbers;
    }

    Index indexOfNode(pugi::xml_node element) {
        const auto [found, isNew] = nodeIndices_.try_emplace(element, countOf(nodeElements_));
        if (isNew)
            nodeElements_.push_back(element);
        return found->second;
    }

    Index indexOfMesh(pugi::xml_node geometry) {
        const auto [found, isNew] = meshIndices_.try_emplace(geometry, countOf(scene_.meshes));
        if (isNew)
            scene_.meshes.push_back(
                meshAt(geometry.child(geometry.child("mesh").empty() ? "convex_mesh" : "mesh")));
        return found->second;
    }

    /// Holds the file's chosen scene, or else its first, or else its bare meshes.
    MeshScene::Node topNode() {
        const pugi::xml_node chosen = xml_.root().child("scene").child("instance_visual_scene");
        const pugi::xml_node scene = chosen.empty()
                                         ? xml_.root().child("library_visual_scenes").child("visual_scene")
                                         : target(chosen, "url", "visual_scene");
        if (!scene.empty())
            return {.children = {indexOfNode(scene)}};
        MeshScene::Node top;
        for (const pugi::xml_node geometry : xml_.root().child("library_geometries").children("geometry"))
            top.meshes.push_back(indexOfMesh(geometry));
        return top;
    }

    /// A controller is taken as a node that holds its mesh in the pose in which it was bound.
    MeshScene::Node nodeAt(pugi::xml_node element) {
        MeshScene::Node node;
        for (const pugi::xml_node child : element.children()) {
            const std::string_view kind = child.name();
            if (kind == "node" || kind == "skin" || kind == "morph")
                node.children.push_back(indexOfNode(child));
            else if (kind == "instance_node" || kind == "instance_controller")
                node.children.push_back(
                    indexOfNode(target(child, "url", std::string(kind.substr(kind.find('_') + 1)))));
            else if (kind == "instance_geometry")
                node.meshes.push_back(indexOfMesh(target(child, "url", "geometry")));
            else
                node.transform = node.transform * transformAt(child);
        }
        if (const pugi::xml_attribute source = element.attribute("source")) {
            if (const pugi::xml_node controller = find("controller", source.value()))
                node.children.push_back(indexOfNode(controller));
            else
                node.meshes.push_back(indexOfMesh(target(element, "source", "geometry")));
        }
        return node;
    }

    /// The identity for an element that is no transform.
    [[nodiscard]] Affine transformAt(pugi::xml_node element) const {
        const std::string_view kind = element.name();
        if (kind == "matrix" || kind == "bind_shape_matrix") {
            const std::vector<double> rows = numbersIn(element, 16);
            const auto column = [&](std::size_t i) { return Vec3{rows[i], rows[4 + i], rows[8 + i]}; };
            return {{column(0), column(1), column(2)}, column(3)};
        }
        if (kind == "translate" || kind == "scale") {
            const std::vector<double> v = numbersIn(element, 3);
            return kind == "scale" ? Affine::scaling({v[0], v[1], v[2]}) : Affine::moving({v[0], v[1], v[2]});
        }
        if (kind == "rotate") {
            const std::vector<double> v = numbersIn(element, 4);
            const double halfAngle = v[3] / 360 * std::numbers::pi;
            const Vec3 axis{v[0], v[1], v[2]};
            const Vec3 sine = axis * (inverseOrZero(length(axis)) * portable::sin(halfAngle));
            return {axesOf(Quat{sine.x, sine.y, sine.z, portable::cos(halfAngle)})};
        }
        if (kind == "lookat") {
            const std::vector<double> v = numbersIn(element, 9);
            const Vec3 eye{v[0], v[1], v[2]};
            const Vec3 back = normalized(eye - Vec3{v[3], v[4], v[5]});
            const Vec3 right = normalized(cross(Vec3{v[6], v[7], v[8]}, back));
            return {{right, cross(back, right), back}, eye};
        }
        if (kind == "skew")
            fail(element, "<skew> is not read; export the file with its transforms as matrices");
        return {};
    }

    std::vector<Vec3> verticesOf(pugi::xml_node mesh) {
        const pugi::xml_node input =
            mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
        if (input.empty())
            fail(mesh, "this mesh has no <vertices> with a POSITION");
        const pugi::xml_node source = target(input, "source", "source");
        const pugi::xml_node accessor = source.child("technique_common").child("accessor");
        const pugi::xml_node own = source.child("float_array");
        const std::vector<double> numbers =
            numbersIn(own.empty() ? target(accessor, "source", "float_array") : own);
        budget_.spend(numbers.size() / 3);
        const std::size_t stride = accessor.attribute("stride").as_uint(3);
        const std::size_t count = accessor.attribute("count").as_uint(noIndex);
        if (stride < 3)
            fail(accessor, "expected a stride of 3 or more for positions");
        std::vector<Vec3> vertices;
        for (std::size_t i = accessor.attribute("offset").as_uint();
             i + 2 < numbers.size() && vertices.size() < count; i += stride)
            vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
        return vertices;
    }

    TriangleSoup meshAt(pugi::xml_node mesh) {
        TriangleSoup soup;
        if (mesh.child("vertices").empty()) // a spline, or the hull of another geometry
            return soup;
        soup.vertices = verticesOf(mesh);
        constexpr std::array<std::string_view, 5> kinds{"triangles", "tristrips", "trifans", "polygons",
                                                        "polylist"};
        for (const pugi::xml_node faces : mesh.children())
            if (std::ranges::count(kinds, faces.name()) > 0)
                addFaces(faces, soup);
        return soup;
    }

    /// Each corner of a face has an index for each input, and only that of the vertex is needed.
    void addFaces(pugi::xml_node faces, TriangleSoup& soup) {
        std::size_t stride = 1;
        for (const pugi::xml_node input : faces.children("input"))
            stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
        const std::size_t offset =
            faces.find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint();
        const std::string_view kind = faces.name();
        if (const pugi::xml_node holed = faces.child("ph"))
            fail(holed, "polygons with holes are not read; export the file with triangles");
        for (const pugi::xml_node list : faces.children("p")) {
            const std::vector<Index> corners = cornersIn(list, offset, stride, soup.vertices.size());
            if (kind == "polylist") {
                addPolygons(faces.child("vcount"), corners, soup);
                return;
            }
            if (kind != "polygons")
                addTriangles(kind == "tristrips" ? Topology::Strip
                             : kind == "trifans" ? Topology::Fan
                                                 : Topology::Triangles,
                             corners, soup);
            else if (corners.size() >= 3)
                triangulate(corners, soup.vertices, soup.triangles);
        }
    }

    std::vector<Index> cornersIn(pugi::xml_node list, std::size_t offset, std::size_t stride,
                                 std::size_t vertexCount) {
        const std::vector<double> indices = numbersIn(list);
        std::vector<Index> corners;
        for (std::size_t i = offset; i < indices.size(); i += stride) {
            if (indices[i] < 0 || indices[i] >= static_cast<double>(vertexCount))
                fail(list, "the index " + numberText(indices[i]) + " is out of range; there are " +
                               std::to_string(vertexCount) + " vertices");
            corners.push_back(static_cast<Index>(indices[i]));
        }
        budget_.spend(corners.size());
        return corners;
    }

    void addPolygons(pugi::xml_node sizes, std::span<const Index> corners, TriangleSoup& soup) const {
        for (const double size : numbersIn(sizes)) {
            if (size < 0 || size > static_cast<double>(corners.size()))
                fail(sizes, "the polygons have more corners than <p> lists; the file may be truncated");
            if (size >= 3)
                triangulate(corners.first(static_cast<std::size_t>(size)), soup.vertices, soup.triangles);
            corners = corners.subspan(static_cast<std::size_t>(size));
        }
    }

    XmlFile xml_;
    std::map<std::pair<std::string_view, std::string_view>, pugi::xml_node> byId_; ///< by kind, and then id
    std::map<pugi::xml_node, Index> nodeIndices_;
    std::map<pugi::xml_node, Index> meshIndices_;
    std::vector<pugi::xml_node> nodeElements_;
    MeshScene scene_;
    DecodingBudget budget_;
};

} // namespace

TriangleSoup parseCollada(std::string_view text) {
    try {
        return ColladaReader(text).read();
    } catch (const InputError& error) {
        throw MeshFault(error.first().place.line, error.first().message);
    }
}

} // namespace ferretsim
