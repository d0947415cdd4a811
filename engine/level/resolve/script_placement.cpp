// The paths and expressions of a level that is moved or turned.
#include "expression/parser.hpp"
#include "level/keys/fields.hpp"
#include "level/resolve/placement.hpp"
#include "level/resolve/rewriting.hpp"
#include "level/spec/body_names.hpp"
#include "level/types/basic_types.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim {
namespace {

bool isStep(const PathStep& step, std::string_view key) {
    return equalIgnoringCase(step.text, key);
}

/// Of a step such as .y or [1]; 4 or more if it is none.
std::size_t componentAt(const PathStep& step) {
    return step.kind == PathStep::Kind::Number ? step.number
           : step.text.size() == 1             ? std::string_view("xyzw").find(lowercase(step.text))
                                               : 4;
}

Path withStep(Path path, std::string word) {
    path.push_back({PathStep::Kind::Word, std::move(word)});
    return path;
}

/// The sum of the operands times their weights, and the offset. An operand of no weight may be empty.
std::string weightedSum(std::span<const double> weights, std::span<const std::string> operands,
                        double offset) {
    std::string sum;
    for (std::size_t i = 0; i < weights.size(); ++i)
        if (weights[i] != 0)
            sum += (sum.empty() ? "" : " + ") + (weights[i] == 1 ? "" : numberText(weights[i]) + " * ") +
                   operands[i];
    return '(' + sum + (offset == 0 ? "" : " + " + numberText(offset)) + ')';
}

/// A column of a body, as the prefab's own frame has it.
std::optional<std::string> localColumn(const Path& path, const FrameChange& frame) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> quantities{
        {{"position", ""}, {"velocity", "v"}, {"angularVelocity", "w"}, {"rotation", "q"}}};
    if (!isStep(path.front(), "bodies") || path.size() < 3)
        return std::nullopt;
    for (const auto& [quantity, letter] : quantities) {
        const std::string column = lowercase(path[2].text);
        const std::size_t axis = path.size() == 4 && isStep(path[2], quantity) ? componentAt(path[3])
                                 : path.size() == 3 && column.starts_with(letter)
                                     ? componentAt({PathStep::Kind::Word, column.substr(letter.size())})
                                     : 4;
        if (axis >= (letter == "q" ? 4U : 3U) || (!letter.empty() && !frame.turns()))
            continue;
        std::array<std::string, 4> columns;
        for (std::size_t i = 0; i < columns.size(); ++i)
            columns.at(i) = pathText(withStep({path[0], path[1]}, std::string(letter) + "xyzw"[i]));
        if (letter != "q") {
            const Vec3 along = frame.axes()[static_cast<int>(axis)];
            return weightedSum(std::array{along.x, along.y, along.z}, columns,
                               letter.empty() ? -dot(along, frame.origin()) : 0);
        }
        const auto [x, y, z, w] = inverse(frame.turn());
        const std::array<std::array<double, 4>, 4> product{
            {{w, -z, y, x}, {z, w, -x, y}, {-y, x, w, z}, {-x, -y, -z, w}}};
        return weightedSum(product.at(axis), columns, 0);
    }
    return std::nullopt;
}

/// The step of a path that names a vector in the world's frame, or a rotation; 0 if there is none.
std::size_t placedKeyIn(const Path& path) {
    constexpr std::array keys{"position", "rotation", "velocity",       "angularVelocity",
                              "force",    "torque",   "surfaceVelocity"};
    if (isStep(path.front(), "bodies") && path.size() > 2 &&
        std::ranges::any_of(keys, [&](const char* key) { return isStep(path[2], key); }))
        return 2;
    if (isStep(path.front(), "wind") || isStep(path.front(), "fluids"))
        for (std::size_t step = std::min<std::size_t>(path.size(), 3); step-- > 1;)
            if (isStep(path[step], "velocity"))
                return step;
    return 0;
}

/// One number that is set: by a control, or by the timeline, whose values are expressions too.
struct Setting {
    Place place;
    Path path;
    std::string text;
};

class ScriptPlacer {
public:
    ScriptPlacer(Level& level, const FrameChange& frame, const Resolution& resolution)
        : level_(level), frame_(frame), resolution_(resolution), bodies_(level) {
        for (const NamedExpression& control : level.controls)
            noteSet(control.name);
        for (const TimelineEntry& entry : level.timeline)
            for (const Json& member : entry.set ? std::span(*entry.set) : std::span<const Json>())
                noteSet(member.key);
    }

    void placeControls() {
        std::vector<Setting> settings;
        std::erase_if(level_.controls, [&](const NamedExpression& control) {
            return takeSetting(control.place, control.name, control.text, settings);
        });
        for (Setting& setting : placed(settings))
            level_.controls.push_back({setting.place, pathText(setting.path), std::move(setting.text)});
    }

    void placeSet(PathValues& members) {
        std::vector<Setting> settings;
        for (Json& member : members)
            attempt(member.place, member.key, [&] { placeWhole(member); });
        std::erase_if(members, [&](const Json& member) {
            return member.is(Json::Kind::Number) &&
                   takeSetting(member.place, member.key, numberText(member.number), settings);
        });
        for (const Setting& setting : placed(settings))
            attempt(setting.place, pathText(setting.path), [&] {
                Json& member = members.emplace_back(numberAt(setting.place, KeyFormula(setting.text)({}, 0)));
                member.key = pathText(setting.path);
            });
    }

private:
    void noteSet(const std::string& text) {
        if (const std::optional<Path> path = pathIn(text); path && placedKeyIn(*path) > 0)
            everSet_.push_back(*path);
    }

    void attempt(Place place, const std::string& path, const auto& action) const {
        try {
            action();
        } catch (const CannotTurn& error) {
            resolution_.refuse(place, path, std::string("the include cannot turn this: ") + error.what());
        }
    }

    /// Says whether it sets one number of a vector or a rotation.
    bool takeSetting(Place place, const std::string& pathWritten, const std::string& text,
                     std::vector<Setting>& settings) const {
        const std::optional<Path> path = pathIn(pathWritten);
        if (path && frame_.turns() && path->size() > 3 && isStep((*path)[path->size() - 2], "axis"))
            attempt(place, pathWritten, [] { throw CannotTurn("it sets a part of an axis; set the whole"); });
        const std::size_t key = path ? placedKeyIn(*path) : 0;
        if (key == 0 || path->size() != key + 2 || (!frame_.turns() && !isStep((*path)[key], "position")))
            return false;
        if (!isStep((*path)[key], "rotation") && componentAt(path->back()) > 2)
            return false;
        settings.push_back({place, *path, '(' + text + ')'});
        return true;
    }

    void placeWhole(Json& value) const {
        const std::optional<Path> path = pathIn(value.key);
        if (!path)
            return;
        const std::size_t key = placedKeyIn(*path);
        if (key == 0)
            return placeAnisotropy(value, *path);
        if (path->size() > key + 1)
            return;
        if (isStep(path->back(), "rotation"))
            return placeRotation(value);
        if (value.is(Json::Kind::Null) && isStep(path->back(), "position"))
            replace(value, "[0, 0, 0]");
        placeVector(value, isStep(path->back(), "position"));
    }

    void placeVector(Json& value, bool isPoint) const {
        if (!value.isRowOf(3))
            return;
        const Vec3 written{value.items[0].number, value.items[1].number, value.items[2].number};
        const Vec3 moved = isPoint ? frame_.point(written) : frame_.vector(written);
        for (int axis = 0; axis < 3; ++axis)
            value.items[axis].number = moved[axis];
    }

    void placeAnisotropy(Json& value, const Path& path) const {
        constexpr std::array keys{"friction", "anisotropy", "axis"};
        const auto* key =
            std::ranges::find_if(keys, [&](const char* each) { return isStep(path.back(), each); });
        if (key == keys.end())
            return;
        for (Json* part = &value; ++key != keys.end();) {
            const Json* frame = part->member("frame");
            const Json* inner = part->member(*key);
            if (inner == nullptr || (frame != nullptr && equalIgnoringCase(frame->text, "body")))
                return;
            part = &part->items[static_cast<std::size_t>(inner - part->items.data())];
            if (key + 1 == keys.end())
                return placeVector(*part, false);
        }
        placeVector(value, false);
    }

    void placeRotation(Json& value) const {
        Level scratch;
        scratch.bodies.resize(1);
        Diagnostics leftToTheChecks;
        Slot(scratch, parsePath("bodies[0].rotation"), "", {}).set(scratch, value, leftToTheChecks);
        const RotationSpec turned = frame_.rotation(scratch.bodies.front().rotation);
        if (frame_.turns() && leftToTheChecks.errorCount() == 0)
            replace(value, bodyType().fields()[bodyType().find("rotation")].type->write(&turned));
    }

    static void replace(Json& value, const std::string& text) {
        Json replacement = parseJson(text, "");
        placeAll(replacement, value.place);
        replacement.key = std::move(value.key);
        value = std::move(replacement);
    }

    /// Those of one vector are turned together.
    [[nodiscard]] std::vector<Setting> placed(const std::vector<Setting>& settings) const {
        std::vector<Setting> result;
        std::map<std::string, std::array<const Setting*, 3>> vectors;
        for (const Setting& setting : settings) {
            const Path vector(setting.path.begin(), setting.path.end() - 1);
            if (isStep(vector.back(), "rotation"))
                attempt(setting.place, pathText(setting.path),
                        [&] { result.push_back(placedAngle(setting)); });
            else
                vectors[pathText(vector)].at(componentAt(setting.path.back())) = &setting;
        }
        for (const auto& each : vectors) {
            const Setting& any =
                **std::ranges::find_if(each.second, [](const Setting* given) { return given != nullptr; });
            attempt(any.place, each.first, [&] { placeComponents(each.second, any, result); });
        }
        return result;
    }

    [[nodiscard]] Setting placedAngle(const Setting& setting) const {
        const std::vector<BodyRange> found = bodies_.find(setting.path[1]);
        const bool inDegrees = isStep(setting.path.back(), "degrees");
        if (found.empty())
            return setting;
        const RotationSpec& start = level_.bodies[found.front().entry].rotation;
        const std::optional<double> angle =
            start.form != RotationSpec::Form::Quaternion ? frame_.angleAbout(start.vector) : std::nullopt;
        if (!angle || (!inDegrees && !isStep(setting.path.back(), "radians")))
            throw CannotTurn("it sets a part of a rotation that is not about the include's own axis; drive a "
                             "hinge instead");
        return {setting.place, setting.path,
                setting.text + " + " + numberText(*angle * (inDegrees ? 180 / std::numbers::pi : 1))};
    }

    void placeComponents(const std::array<const Setting*, 3>& given, const Setting& any,
                         std::vector<Setting>& result) const {
        const Path vector(any.path.begin(), any.path.end() - 1);
        for (int to = 0; to < 3; ++to) {
            const std::array weights{frame_.axes().x[to], frame_.axes().y[to], frame_.axes().z[to]};
            if (std::ranges::none_of(std::array{0, 1, 2}, [&](int from) {
                    return given.at(from) != nullptr && weights.at(from) != 0;
                }))
                continue;
            std::array<std::string, 3> operands;
            for (int from = 0; from < 3; ++from)
                if (weights.at(from) != 0)
                    operands.at(from) = given.at(from) != nullptr ? given.at(from)->text
                                                                  : operandText(steadyValue(vector, from));
            const double offset = isStep(vector.back(), "position") ? frame_.origin()[to] : 0;
            result.push_back({any.place, withStep(vector, std::string(axisNames.at(to))),
                              weightedSum(weights, operands, offset)});
        }
    }

    /// Of a component that is not set with the others, and that the turn mixes with them.
    [[nodiscard]] double steadyValue(const Path& vector, int axis) const {
        std::optional<double> value;
        const auto note = [&](const Vec3& start, bool isSteady) {
            if (!isSteady || value.value_or(start[axis]) != start[axis])
                value = infinity;
            else
                value = start[axis];
        };
        if (isStep(vector.front(), "bodies"))
            for (const BodyRange& range : bodies_.find(vector[1]))
                noteStart(level_.bodies[range.entry], vector.back(), note);
        const auto noteFlows = [&](std::string_view key, const auto& list) {
            for (const auto& flow : list)
                if (isStep(vector.front(), key) && (vector.size() == 2 || vector[1].matches(flow.name)))
                    note(flow.velocity, true);
        };
        noteFlows("wind", level_.wind);
        noteFlows("fluids", level_.fluids);
        const bool isSetElsewhere = std::ranges::any_of(everSet_, [&](const Path& other) {
            return other.size() >= vector.size() &&
                   pathText({other.begin(), other.begin() + std::ssize(vector)}) == pathText(vector) &&
                   (other.size() == vector.size() ||
                    componentAt(other.back()) == static_cast<std::size_t>(axis));
        });
        if (value.value_or(infinity) == infinity || isSetElsewhere)
            throw CannotTurn("the turn mixes this with the " + std::string(axisNames.at(axis)) +
                             " of the same vector, which may change; set both together");
        return *value;
    }

    static void noteStart(const BodySpec& body, const PathStep& key, const auto& note) {
        const bool isDriven = typeOf(body) != BodyType::Dynamic;
        if (isStep(key, "position"))
            note(body.position, isDriven && !body.repeat && body.velocity == Vec3{});
        else if (isStep(key, "velocity") || isStep(key, "angularVelocity"))
            note(isStep(key, "velocity") ? body.velocity : body.angularVelocity, isDriven);
        else
            note(isStep(key, "force")    ? body.force
                 : isStep(key, "torque") ? body.torque
                                         : body.surfaceVelocity.valueOr({}),
                 true);
    }

    Level& level_;
    const FrameChange& frame_;
    const Resolution& resolution_;
    BodyNames bodies_;
    std::vector<Path> everSet_; ///< the vectors, or parts of them
};

} // namespace

void placeScript(Level& included, const FrameChange& frame, const Resolution& resolution) {
    if (included.controls.empty() && included.timeline.empty())
        return;
    const Rewriting toOwnFrame{[&](const Path& path) { return localColumn(path, frame); }};
    forEachRule(included, [&](std::string& text) { rewrite(text, toOwnFrame); });
    ScriptPlacer placer(included, frame, resolution);
    placer.placeControls();
    for (TimelineEntry& entry : included.timeline)
        if (entry.set)
            placer.placeSet(*entry.set);
}

} // namespace ferretsim
