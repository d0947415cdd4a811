#include "exchange/urdf/mesh_files.hpp"

#include "geometry/closed_surface.hpp"
#include "geometry/hull.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace ferretsim::urdf {
namespace {

/// Folders above the model's, or below an entry of ROS_PACKAGE_PATH, that are looked through.
constexpr int mostFoldersUp = 32;
constexpr int mostFoldersDown = 4;

/// As ROS does, this looks at every depth but not inside a package.
void addFoldersNamed(const std::string& package, const std::filesystem::path& top,
                     std::vector<std::filesystem::path>& found) {
    std::error_code error;
    if ((top / "").parent_path().filename() == package)
        found.push_back(top);
    const auto before = std::ssize(found);
    constexpr auto options = std::filesystem::directory_options::follow_directory_symlink |
                             std::filesystem::directory_options::skip_permission_denied;
    for (std::filesystem::recursive_directory_iterator at(top, options, error), end; !error && at != end;
         at.increment(error)) {
        std::error_code unreachable;
        if (at->path().filename() == package)
            found.push_back(at->path());
        if (at.depth() + 1 == mostFoldersDown ||
            std::filesystem::exists(at->path() / "package.xml", unreachable))
            at.disable_recursion_pending();
    }
    std::sort(found.begin() + before, found.end());
}

/// Named from the model's folder.
std::vector<std::string> foldersInPackagePath(const std::string& package, const std::string& modelFile) {
    const char* variable =
        std::getenv("ROS_PACKAGE_PATH"); // NOLINT(concurrency-mt-unsafe): nothing sets any.
    std::vector<std::filesystem::path> found;
    for (std::string_view rest = variable != nullptr ? variable : ""; !rest.empty();) {
        const std::string_view entry = rest.substr(0, rest.find(':'));
        addFoldersNamed(package, entry, found);
        rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
    }
    std::error_code error;
    const std::filesystem::path base = std::filesystem::absolute(modelFile, error).parent_path();
    std::vector<std::string> folders(found.size());
    std::ranges::transform(found, folders.begin(), [&](const std::filesystem::path& folder) {
        return std::filesystem::proximate(folder, base, error).generic_string();
    });
    return folders;
}

std::string nameInFolder(const std::string& folder, const std::string& name) {
    return (std::filesystem::path(folder) / name).lexically_normal().generic_string();
}

/// Spans the points with the largest triangle that a greedy choice finds, and measures their height over it.
std::optional<Vec3> thickeningOf(const std::vector<Vec3>& points) {
    constexpr double flatShare = 1e-4; // of the extent; ten times what makeHull refuses
    constexpr double thickShare = 1e-3;
    const auto farthest = [&](const auto& distance) {
        return *std::ranges::max_element(points, {}, [&](const Vec3& p) {
            return distance(p - points.front());
        }) - points.front();
    };
    const Vec3 along = farthest([](const Vec3& v) { return lengthSquared(v); });
    const Vec3 aside = farthest([&](const Vec3& v) { return lengthSquared(cross(along, v)); });
    const Vec3 normal = cross(along, aside) * inverseOrZero(length(cross(along, aside)));
    if (abs(dot(normal, farthest([&](const Vec3& v) { return abs(dot(normal, v)); }))) >
        flatShare * length(along))
        return std::nullopt;
    return normal * (thickShare * length(along));
}

} // namespace

UrdfMesh::UrdfMesh(std::string name, TriangleSoup soup)
    : name_(std::move(name)), soup_(std::move(soup)),
      thickening_(soup_.vertices.empty() ? Vec3{} : thickeningOf(soup_.vertices)) {}

bool UrdfMesh::isClosed() {
    if (!isClosed_)
        isClosed_ = !soup_.triangles.empty() &&
                    std::holds_alternative<ClosedSurface>(closeSurface(soup_.vertices, soup_.triangles));
    return *isClosed_;
}

std::vector<Vec3> UrdfMesh::verticesAt(const Vec3& scale) const {
    std::vector<Vec3> points = soup_.vertices;
    for (Vec3& point : points)
        point = scaled(point, scale);
    return points;
}

const std::optional<Hull>& UrdfMesh::hullAt(const Vec3& scale) {
    const auto [found, isNew] = hulls_.try_emplace({scale.x, scale.y, scale.z});
    if (!isNew)
        return found->second;
    std::vector<Vec3> points = verticesAt(scale);
    if (thickening_) {
        const Vec3 half = scaled(*thickening_, scale) / 2;
        for (std::size_t i = points.size(); i-- > 0;) {
            points.push_back(points[i] + half);
            points[i] -= half;
        }
    }
    return found->second = makeHull(points);
}

std::optional<std::string> UrdfMeshes::lookUpwards(const std::string& name) const {
    std::string folder;
    for (int up = 0; up <= mostFoldersUp; ++up, folder += "../")
        if (model_.exists(nameInFolder(folder, name)))
            return nameInFolder(folder, name);
    return std::nullopt;
}

std::string UrdfMeshes::locateInPackage(pugi::xml_node element, const std::string& package,
                                        const std::string& rest) {
    if (const auto given = model_.options.packages.find(package); given != model_.options.packages.end())
        return nameInFolder(given->second, rest);
    const auto [folders, isNew] = packageFolders_.try_emplace(package);
    if (isNew)
        folders->second = foldersInPackagePath(package, model_.file);
    for (const std::string& folder : folders->second)
        if (model_.exists(nameInFolder(folder, rest)))
            return nameInFolder(folder, rest);
    // The second is for a model within its own package, whose folder may have another name.
    for (const std::string& name : {nameInFolder(package, rest), rest})
        if (std::optional<std::string> found = lookUpwards(name))
            return std::move(*found);
    file_.refuse(element, "cannot find " + jsonQuoted(rest) + " of the package " + inQuotes(package) +
                              "; say where that is with --package " + shellQuoted(package + "=DIR") +
                              R"(, or with "packages" in an include)");
}

std::string UrdfMeshes::locate(pugi::xml_node element) {
    std::string name(trimmed(element.attribute("filename").value()));
    std::ranges::replace(name, '\\', '/');
    if (name.empty())
        file_.refuse(element, "<mesh> needs the attribute filename");
    if (name.find("$(") != std::string::npos || name.find("${") != std::string::npos)
        file_.refuse(element, file_.xacroAdvice());
    if (const std::size_t mark = name.find("://"); mark != std::string::npos) {
        const std::string scheme = name.substr(0, mark);
        name.erase(0, mark + 3);
        if (scheme == "package" || scheme == "model") {
            const std::size_t slash = name.find('/');
            if (slash != std::string::npos && slash > 0)
                return locateInPackage(
                    element, name.substr(0, slash),
                    name.substr(std::min(name.find_first_not_of('/', slash), name.size())));
        } else if (scheme != "file") {
            file_.refuse(element,
                         "a URL is never fetched; save the mesh beside the model, and name that file");
        }
    }
    return lookUpwards(name).value_or(name); // Bullet too looks in the folders above
}

UrdfMesh& UrdfMeshes::of(pugi::xml_node element) {
    const std::string given = element.attribute("filename").value();
    if (const auto known = meshes_.find(given); known != meshes_.end())
        return known->second;
    const std::string name = locate(element);
    const std::string shown = jsonQuoted((std::filesystem::path(model_.file).parent_path() / name).string());
    try {
        return meshes_.try_emplace(given, name, parseMeshFile({name, model_.read(name)}, model_.read))
            .first->second;
    } catch (const std::system_error& error) {
        file_.refuse(element, "cannot read " + shown + ": " + error.code().message());
    } catch (const MeshFault& fault) {
        file_.refuse(element, "cannot use " + shown + ": " + fault.what());
    }
}

void UrdfMeshes::countRows(pugi::xml_node element, std::size_t count) {
    constexpr std::size_t mostRows = 500'000; // each takes half a kilobyte until the level is read
    rowCount_ += count;
    if (rowCount_ > mostRows)
        file_.refuse(element, "mirrored and flat meshes are past the limit of " + std::to_string(mostRows) +
                                  " points and triangles; mirror them in their own files");
}

} // namespace ferretsim::urdf
