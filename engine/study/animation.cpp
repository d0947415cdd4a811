#include "study/animation.hpp"

#include "files/gltf/document.hpp"
#include "gauges/body_selection.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

#include <numeric>

namespace ferretsim {
namespace {

/// A skin numbers its joints in 16 bits. A larger soft body is shown rigid.
constexpr std::size_t mostSkinJoints = 65'535;

GltfDocument::Value nodeAt(const Pose& pose) {
    GltfDocument::Value node = GltfDocument::Value::object();
    if (pose.position != Vec3{})
        node["translation"] = {pose.position.x, pose.position.y, pose.position.z};
    if (const Quat q = normalized(pose.rotation); q.vector() != Vec3{})
        node["rotation"] = {q.x, q.y, q.z, q.w};
    return node;
}

void appendFloats(std::vector<float>& numbers, const Vec3& v) {
    numbers.insert(numbers.end(),
                   {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)});
}

} // namespace

class Animation::Scene {
public:
    Scene(const Animation& animation, TrackSpool& spool)
        : animation_(animation), model_(animation.model_), spool_(spool), nodes_(model_.bodies.size()) {}

    void write(const std::filesystem::path& file) {
        for (const Shown& shown : animation_.shown_)
            addBody(shown);
        addMarkers();
        for (const Shown& shown : animation_.shown_)
            addChannels(shown);
        if (!channels_.empty())
            document_.add("animations", {{"name", "run"}, {"channels", channels_}, {"samplers", samplers_}});
        document_["scene"] =
            document_.add("scenes", roots_.empty() ? Value::object() : Value{{"nodes", roots_}});
        document_.write(file, animation_.name_, spool_);
    }

private:
    using Value = GltfDocument::Value;
    enum class Look : std::uint8_t { Moving, Fixed, Sensor };

    struct Nodes {
        bool isShown = false;
        std::size_t body = 0;
        std::size_t firstParticle = 0;
    };

    std::size_t materialFor(Look look) {
        constexpr std::array<std::array<double, 4>, 3> colours{
            {{0.8, 0.35, 0.1, 1}, {0.5, 0.5, 0.5, 1}, {0.2, 0.6, 0.9, 0.25}}};
        constexpr std::array names{"moving", "static", "sensor"};
        const auto [found, isNew] = materials_.try_emplace(look);
        const auto which = static_cast<std::size_t>(look);
        if (isNew)
            found->second = document_.add(
                "materials",
                {{"name", names.at(which)},
                 {"doubleSided", true},
                 {"alphaMode", look == Look::Sensor ? "BLEND" : "OPAQUE"},
                 {"pbrMetallicRoughness", {{"baseColorFactor", colours.at(which)}, {"metallicFactor", 0}}}});
        return found->second;
    }

    std::size_t addMesh(Value primitive, Look look) {
        primitive["material"] = materialFor(look);
        return document_.add("meshes", {{"primitives", Value::array({std::move(primitive)})}});
    }

    std::size_t meshOf(const Collider& part, Look look) {
        const auto [found, isNew] = meshes_.try_emplace({identityOfShape(part.shape), look});
        if (isNew)
            found->second =
                addMesh(document_.addPrimitive(drawnSurfaceOf(part.shape, 2 * animation_.reach_)), look);
        return found->second;
    }

    void addBody(const Shown& shown) {
        const Body& body = model_.bodies[shown.body];
        Value node = nodeAt(shown.first);
        node["name"] = model_.bodyNames[shown.body];
        if (!shown.startsEnabled)
            node["scale"] = {0, 0, 0};
        if (const SoftBody* soft = model_.softBodyAt(shown.body))
            addSoftSurface(shown, *soft, node);
        else
            for (const Collider& part :
                 std::span(model_.colliders).subspan(body.firstCollider, body.colliderCount))
                addPart(body, part, node);
        nodes_[shown.body].isShown = true;
        nodes_[shown.body].body = document_.add("nodes", std::move(node));
        roots_.push_back(nodes_[shown.body].body);
    }

    void addPart(const Body& body, const Collider& part, Value& bodyNode) {
        constexpr double roundoff = 1e-12;
        const std::size_t mesh = meshOf(part, part.sensor                     ? Look::Sensor
                                              : body.motion == Motion::Static ? Look::Fixed
                                                                              : Look::Moving);
        const Pose pose = inverse(body.frame) * part.pose;
        if (body.colliderCount == 1 && length(pose.position) + length(pose.rotation.vector()) < roundoff) {
            bodyNode["mesh"] = mesh;
            return;
        }
        Value node = nodeAt(pose);
        node["mesh"] = mesh;
        bodyNode["children"].push_back(document_.add("nodes", std::move(node)));
    }

    void addSoftSurface(const Shown& shown, const SoftBody& soft, Value& bodyNode) {
        constexpr int lines = 1;
        Value primitive = document_.addPrimitive(drawnSurfaceOf(soft.mesh));
        if (soft.mesh.grid.kind == SoftKind::Rope)
            primitive["mode"] = lines;
        if (shown.particles == 0) {
            bodyNode["mesh"] = addMesh(std::move(primitive), Look::Moving);
            return;
        }
        std::vector<std::uint16_t> joints;
        std::vector<float> weights;
        std::vector<float> unbindings;
        std::vector<std::size_t> particles;
        for (const Vec3& place : soft.mesh.places) {
            joints.insert(joints.end(), {static_cast<std::uint16_t>(particles.size()), 0, 0, 0});
            weights.insert(weights.end(), {1, 0, 0, 0});
            unbindings.insert(unbindings.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
            appendFloats(unbindings, -place);
            unbindings.push_back(1);
            particles.push_back(document_.add("nodes", nodeAt({shown.first * place, {}})));
        }
        primitive["attributes"]["JOINTS_0"] = document_.addJoints(joints);
        primitive["attributes"]["WEIGHTS_0"] = document_.addFloats(weights, "VEC4", 4, true);
        const std::size_t skin = document_.add(
            "skins", {{"joints", particles},
                      {"inverseBindMatrices", document_.addFloats(unbindings, "MAT4", 16, false)}});
        const std::string& name = model_.bodyNames[shown.body];
        nodes_[shown.body].firstParticle = particles.front();
        roots_.push_back(document_.add("nodes", {{"name", name + " particles"}, {"children", particles}}));
        roots_.push_back(document_.add("nodes", {{"name", name + " surface"},
                                                 {"mesh", addMesh(std::move(primitive), Look::Moving)},
                                                 {"skin", skin}}));
    }

    void addMarkers() {
        for (const Marker& marker : model_.markers) {
            const bool isCarried = marker.body != noIndex;
            if (isCarried && !nodes_[marker.body].isShown)
                continue;
            Value node =
                nodeAt(isCarried ? inverse(model_.bodies[marker.body].frame) * marker.pose : marker.pose);
            node["name"] = marker.name;
            const std::size_t index = document_.add("nodes", std::move(node));
            (isCarried ? document_["nodes"][nodes_[marker.body].body]["children"] : roots_).push_back(index);
        }
    }

    void addChannels(const Shown& shown) {
        const std::size_t node = nodes_[shown.body].body;
        if (shown.moves || model_.bodies[shown.body].motion != Motion::Static) {
            addChannel(node, "translation", shown.firstTrack);
            addChannel(node, "rotation", shown.firstTrack + 1);
        }
        if (shown.vanishes)
            addChannel(node, "scale", shown.firstTrack + 2);
        for (Index particle = 0; particle < shown.particles; ++particle)
            addChannel(nodes_[shown.body].firstParticle + particle, "translation",
                       shown.firstTrack + 3 + particle);
    }

    void addChannel(std::size_t node, std::string_view path, std::size_t track) {
        if (channels_.empty()) {
            times_ = document_.addTrack(spool_, 0, "SCALAR");
            document_["accessors"][times_].update(
                {{"min", {animation_.firstTime_}}, {"max", {animation_.lastTime_}}});
        }
        channels_.push_back({{"sampler", samplers_.size()}, {"target", {{"node", node}, {"path", path}}}});
        samplers_.push_back(
            {{"input", times_},
             {"output", document_.addTrack(spool_, track, path == "rotation" ? "VEC4" : "VEC3")},
             {"interpolation", path == "scale" ? "STEP" : "LINEAR"}});
    }

    const Animation& animation_;
    const Model& model_;
    TrackSpool& spool_;
    GltfDocument document_;
    std::vector<Nodes> nodes_; ///< for each of the model's bodies
    std::map<Look, std::size_t> materials_;
    std::map<std::pair<std::string, Look>, std::size_t> meshes_;
    Value roots_ = Value::array(), channels_ = Value::array(), samplers_ = Value::array();
    std::size_t times_ = 0;
};

bool isAnimation(const std::filesystem::path& name) {
    return lowercase(name.extension().string()) == ".glb";
}

// The static bodies are the scenery, and so are shown whatever is selected.
Animation::Animation(const std::filesystem::path& name, const Level& level, const Model& model,
                     const Selection& selection, Sampling sampling)
    : name_(name.string()), model_(model), sampling_(sampling), pending_(name) {
    const std::vector<Index> selected = selectedBodies(level, selection);
    std::vector<std::size_t> widths{1}; // the time
    for (Index rank = 0; rank < countOf(model.listedBodies); ++rank) {
        const Index body = model.listedBodies[rank];
        if (model.bodies[body].motion != Motion::Static && !std::ranges::binary_search(selected, rank))
            continue;
        const SoftBody* soft = model.softBodyAt(body);
        shown_.push_back(
            {body, widths.size(),
             soft != nullptr && soft->mesh.places.size() <= mostSkinJoints ? countOf(soft->mesh.places) : 0});
        widths.insert(widths.end(), {3, 4, 3});
        widths.resize(widths.size() + shown_.back().particles, 3);
    }
    const auto samples = static_cast<std::size_t>(sampling.sampleCount(model.clock));
    if (samples * std::accumulate(widths.begin(), widths.end(), std::size_t{0}) * sizeof(float) >
        GltfDocument::mostBytes)
        throw errorIn(name_,
                      "its samples are past the limit of 4 GiB; record less, with --every or --bodies");
    spool_.emplace(std::move(widths), samples, name_);
}

void Animation::observe(const Instant& instant) {
    const auto time = static_cast<float>(instant.state.time);
    if (!spool_ || !sampling_.takes(instant) ||
        (spool_->samples() > 0 && time <= lastTime_)) // glTF's times must rise
        return;
    firstTime_ = spool_->samples() == 0 ? time : firstTime_;
    lastTime_ = time;
    const bool isFirst = sample_.empty();
    sample_.assign(1, time);
    for (Shown& shown : shown_) {
        if (isFirst) {
            shown.first = frameOf(model_, instant.state, shown.body);
            shown.startsEnabled = instant.state.settings.bodies[shown.body].enabled;
        }
        take(instant.state, shown);
    }
    spool_->add(sample_);
}

void Animation::take(const State& state, Shown& shown) {
    const Pose frame = frameOf(model_, state, shown.body);
    const bool isEnabled = state.settings.bodies[shown.body].enabled;
    shown.moves = shown.moves || frame.position != shown.first.position ||
                  frame.rotation.vector() != shown.first.rotation.vector();
    shown.vanishes = shown.vanishes || isEnabled != shown.startsEnabled;
    reach_ = max(reach_, largest(abs(frame.position)) + model_.bodies[shown.body].turningRadius);

    // Of q and −q, the nearer to the last, so that a player turns the short way.
    const Quat& q = frame.rotation;
    const double sign =
        dot(q.vector(), shown.lastRotation.vector()) + q.w * shown.lastRotation.w < 0 ? -1 : 1;
    shown.lastRotation = {sign * q.x, sign * q.y, sign * q.z, sign * q.w};
    appendFloats(sample_, frame.position);
    appendFloats(sample_, shown.lastRotation.vector());
    sample_.push_back(static_cast<float>(shown.lastRotation.w));
    sample_.resize(sample_.size() + 3, isEnabled ? 1 : 0);
    for (Index particle = 0; particle < shown.particles; ++particle)
        appendFloats(sample_,
                     state.particles[model_.softBodyAt(shown.body)->firstParticle + particle].position);
}

std::filesystem::path Animation::finish(Completeness completeness) {
    if (!spool_ || spool_->samples() == 0) // as when only the end is sampled, and the run did not get there
        return {};
    Scene(*this, *spool_).write(pending_.scratch());
    spool_.reset();
    if (completeness == Completeness::Partial)
        return pending_.keepAsPartial();
    pending_.keep();
    return name_;
}

} // namespace ferretsim
