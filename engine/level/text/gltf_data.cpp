#include "level/text/gltf_data.hpp"

#include "support/text.hpp"

#include <bit>
#include <charconv>
#include <filesystem>

namespace ferretsim::gltf_reading {
namespace {

constexpr std::size_t fileHeaderBytes = 12; ///< "glTF", the version and the length
constexpr std::size_t chunkHeaderBytes = 8; ///< its length and its type

std::size_t wholeOf(const Json& value) {
    if (!value.is(Json::Kind::Number) || value.number < 0 || value.number >= noIndex ||
        value.number != std::floor(value.number))
        throw MeshFault(value.place.line, "expected a whole number, 0 or more, found " + summaryOf(value));
    return static_cast<std::size_t>(value.number);
}

std::string fromBase64(std::string_view text, std::size_t line) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    unsigned held = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        const std::size_t value = digits.find(digit);
        if (value == std::string_view::npos)
            throw MeshFault(line, "a buffer's data is not base64");
        bits = (bits << 6) | value;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>((bits >> held) & 0xff);
        }
    }
    return bytes;
}

std::string withoutPercentEscapes(std::string_view uri) {
    std::string name;
    while (!uri.empty()) {
        unsigned code = 0;
        const bool isEscape = uri.size() >= 3 && uri[0] == '%' &&
                              std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
        name += isEscape ? static_cast<char>(code) : uri[0];
        uri.remove_prefix(isEscape ? 3 : 1);
    }
    return name;
}

struct ComponentFormat {
    std::size_t code = 0; ///< OpenGL's
    std::size_t size = 0; ///< bytes
    bool isSigned = false;
    bool isFloat = false;

    /// A normalised integer is a share of the largest that its type holds.
    [[nodiscard]] double valueOf(std::uint32_t bits, bool isNormalized) const {
        if (isFloat)
            return std::bit_cast<float>(bits);
        const auto range = static_cast<double>(std::uint64_t{1} << (8 * size));
        const double highest = (isSigned ? range / 2 : range) - 1;
        const double value = bits > highest ? bits - range : bits;
        return isNormalized ? max(value / highest, -1) : value;
    }
};

ComponentFormat componentFormatOf(const Json& owner) {
    constexpr std::array<ComponentFormat, 6> formats{
        {{5120, 1, true}, {5121, 1}, {5122, 2, true}, {5123, 2}, {5125, 4}, {5126, 4, true, true}}};
    for (const ComponentFormat& format : formats)
        if (format.code == wholeIn(owner, "componentType"))
            return format;
    throw MeshFault(owner.place.line, "this componentType is not one of glTF's");
}

} // namespace

std::span<const Json> itemsIn(const Json& owner, std::string_view key) {
    const Json* list = owner.member(key);
    if (list != nullptr && !list->is(Json::Kind::List))
        throw MeshFault(list->place.line,
                        "expected a list for " + inQuotes(key) + ", found " + summaryOf(*list));
    return list != nullptr ? list->items : std::span<const Json>();
}

const Json& requiredIn(const Json& owner, std::string_view key) {
    const Json* value = owner.member(key);
    if (value == nullptr)
        throw MeshFault(owner.place.line, inQuotes(key) + " is missing");
    return *value;
}

std::size_t wholeIn(const Json& owner, std::string_view key, std::optional<std::size_t> otherwise) {
    return otherwise && owner.member(key) == nullptr ? *otherwise : wholeOf(requiredIn(owner, key));
}

GltfData::GltfData(const NamedFile& file, const CompanionReader& read) : file_(file), read_(read) {
    try {
        root_ = parseJson(file.contents.starts_with("glTF") ? takeChunks(file.contents)
                                                            : std::string_view(file.contents),
                          file.name);
    } catch (const InputError& error) {
        throw MeshFault(error.first().place.line, error.first().message);
    }
    if (!requiredIn(requiredIn(root_, "asset"), "version").text.starts_with('2'))
        throw MeshFault("only version 2 of glTF is read; export it again");
}

/// Returns the JSON.
std::string_view GltfData::takeChunks(std::string_view bytes) {
    if (bytes.size() < fileHeaderBytes + chunkHeaderBytes)
        throw MeshFault("the file is truncated: it ends inside its header");
    if (littleEndianAt(bytes, 4) != 2)
        throw MeshFault("only version 2 of glTF is read; export it again");
    std::string_view json;
    for (bytes = bytes.substr(fileHeaderBytes, littleEndianAt(bytes, 8) - fileHeaderBytes);
         bytes.size() >= chunkHeaderBytes;) {
        const std::string_view type = bytes.substr(4, 4);
        const std::string_view chunk = bytes.substr(chunkHeaderBytes, littleEndianAt(bytes, 0));
        if (chunk.size() < littleEndianAt(bytes, 0))
            throw MeshFault("the file is truncated: it ends inside a chunk");
        if (type == "JSON")
            json = chunk.substr(0, chunk.find('\0')); // some exporters pad it with zeros
        else if (type.starts_with("BIN"))
            binaryChunk_ = chunk;
        bytes.remove_prefix(chunkHeaderBytes + chunk.size());
    }
    return json;
}

Index GltfData::indexInto(std::string_view list, const Json& index) const {
    const std::size_t count = itemsIn(root_, list).size();
    if (wholeOf(index) >= count)
        throw MeshFault(index.place.line, "the index " + numberText(index.number) +
                                              " is out of range; there are " + std::to_string(count) + ' ' +
                                              std::string(list));
    return static_cast<Index>(index.number);
}

const Json& GltfData::entryOf(std::string_view list, const Json& index) const {
    return itemsIn(root_, list)[indexInto(list, index)];
}

std::string_view GltfData::bufferOf(const Json& view) {
    const Json& buffer = entryOf("buffers", requiredIn(view, "buffer"));
    const Json* uri = buffer.member("uri");
    if (uri == nullptr)
        return binaryChunk_;
    const auto [known, isNew] = buffers_.try_emplace(&buffer);
    if (isNew) {
        const auto [file, isUnread] = filesByName_.try_emplace(uri->text);
        if (isUnread)
            file->second = contentsAt(*uri);
        known->second = file->second;
    }
    return known->second;
}

std::string GltfData::contentsAt(const Json& uri) const {
    const std::string_view text = uri.text;
    if (text.starts_with("data:"))
        return fromBase64(text.substr(text.find(',') + 1), uri.place.line);
    const std::string relative = withoutPercentEscapes(text);
    if (relative.find(':') < relative.find('/') || relative.starts_with('/') || !read_)
        throw MeshFault(uri.place.line,
                        "the buffer " + inQuotes(text) +
                            " is not fetched; embed it, or name a file from this one's folder");
    try {
        return read_((std::filesystem::path(file_.name).parent_path() / relative).generic_string());
    } catch (const std::system_error& error) {
        throw MeshFault(uri.place.line,
                        "cannot read the buffer " + inQuotes(relative) + ": " + error.code().message());
    }
}

std::vector<double> GltfData::decode(const Json& owner, const Json& format, std::size_t count,
                                     std::size_t width) {
    const ComponentFormat component = componentFormatOf(format);
    const bool isNormalized = format.member("normalized") != nullptr && format.member("normalized")->flag;
    const Json& view = entryOf("bufferViews", requiredIn(owner, "bufferView"));
    const std::string_view buffer = bufferOf(view);
    const std::size_t viewStart = wholeIn(view, "byteOffset", 0);
    const std::size_t viewEnd = viewStart + wholeIn(view, "byteLength");
    if (viewEnd > buffer.size())
        throw MeshFault(view.place.line, "a buffer view ends after its buffer; the file may be truncated");
    const std::size_t start = viewStart + wholeIn(owner, "byteOffset", 0);
    const std::size_t stride = std::max(wholeIn(view, "byteStride", 0), width * component.size);
    budget_.spend(count);
    if (count > 0 && start + (count - 1) * stride + width * component.size > viewEnd)
        throw MeshFault(owner.place.line, "an accessor ends after its buffer view");
    std::vector<double> numbers(count * width);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = component.valueOf(
            littleEndianAt(buffer, start + i / width * stride + i % width * component.size, component.size),
            isNormalized);
    return numbers;
}

void GltfData::replaceSparse(const Json& accessor, std::size_t width, std::vector<double>& numbers) {
    const Json& sparse = requiredIn(accessor, "sparse");
    const std::size_t count = wholeIn(sparse, "count");
    const Json& indices = requiredIn(sparse, "indices");
    const std::vector<double> places = decode(indices, indices, count, 1);
    const std::vector<double> values = decode(requiredIn(sparse, "values"), accessor, count, width);
    const auto elements = static_cast<double>(wholeIn(accessor, "count"));
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::isfinite(places[i]) || places[i] < 0 || places[i] >= elements)
            throw MeshFault(sparse.place.line, "a sparse accessor has an index that is out of range");
        for (std::size_t k = 0; k < width; ++k)
            numbers[static_cast<std::size_t>(places[i]) * width + k] = values[i * width + k];
    }
}

std::vector<double> GltfData::numbersOf(const Json& accessorIndex, std::size_t width) {
    const Json& accessor = entryOf("accessors", accessorIndex);
    if (const std::string type = width == 1 ? "SCALAR" : "VEC3"; requiredIn(accessor, "type").text != type)
        throw MeshFault(accessor.place.line, "expected an accessor of type " + type);
    const std::size_t count = wholeIn(accessor, "count");
    std::vector<double> numbers;
    if (accessor.member("bufferView") != nullptr) {
        numbers = decode(accessor, accessor, count, width);
    } else {
        budget_.spend(count);
        numbers.resize(count * width);
    }
    if (accessor.member("sparse") != nullptr)
        replaceSparse(accessor, width, numbers);
    return numbers;
}

} // namespace ferretsim::gltf_reading
