// A glTF 2.0 file's JSON, and the numbers in its buffers. All here throws MeshFault.
#pragma once

#include "level/text/json.hpp"
#include "level/text/mesh_scene.hpp"

#include <map>
#include <optional>

namespace ferretsim::gltf_reading {

/// Those of a list that may be absent.
std::span<const Json> itemsIn(const Json& owner, std::string_view key);

/// A member that is a whole number, 0 or more. It is required unless there is a value for `otherwise`.
std::size_t wholeIn(const Json& owner, std::string_view key, std::optional<std::size_t> otherwise = {});

const Json& requiredIn(const Json& owner, std::string_view key);

class GltfData {
public:
    /// Both must outlive it. Buffers are read only when they are needed.
    GltfData(const NamedFile& file, const CompanionReader& read);

    [[nodiscard]] const Json& root() const { return root_; }

    /// Checks an index into one of the root's lists.
    [[nodiscard]] Index indexInto(std::string_view list, const Json& index) const;
    [[nodiscard]] const Json& entryOf(std::string_view list, const Json& index) const;

    /// The elements of an accessor, end to end. The width is 1 or 3.
    std::vector<double> numbersOf(const Json& accessorIndex, std::size_t width);

private:
    std::string_view takeChunks(std::string_view bytes);
    std::string_view bufferOf(const Json& view);
    [[nodiscard]] std::string contentsAt(const Json& uri) const;
    void replaceSparse(const Json& accessor, std::size_t width, std::vector<double>& numbers);

    /// From where `owner` points in a buffer view. `format` has the type of the components.
    std::vector<double> decode(const Json& owner, const Json& format, std::size_t count, std::size_t width);

    const NamedFile& file_;
    const CompanionReader& read_;
    Json root_;
    std::string_view binaryChunk_;
    std::map<std::string, std::string> filesByName_;
    std::map<const Json*, std::string_view> buffers_;
    DecodingBudget budget_;
};

} // namespace ferretsim::gltf_reading
