#include "level/check/markers.hpp"

#include "level/check/check.hpp"
#include "support/text.hpp"

namespace ferretsim {
namespace {

class MarkerChains {
public:
    MarkerChains(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics)
        : level_(level), bodies_(bodies), diagnostics_(diagnostics), mounts_(level.markers.size()),
          progress_(level.markers.size()) {
        for (Index i = 0; i < countOf(level.markers); ++i)
            byName_.emplace(level.markers[i].name, i);
    }

    std::vector<MarkerMount> resolve() {
        for (Index marker = 0; marker < countOf(mounts_); ++marker)
            if (progress_[marker] == Progress::Untouched)
                resolveChainFrom(marker);
        return std::move(mounts_);
    }

private:
    enum class Progress : std::uint8_t { Untouched, Climbed, Mounted };

    /// Up to the first parent whose place is known, and down again. A loop, since a chain may be long.
    void resolveChainFrom(Index start) {
        std::vector<Index> chain;
        Index above = start;
        for (; above != noIndex && progress_[above] == Progress::Untouched; above = parentMarker(above)) {
            progress_[above] = Progress::Climbed;
            chain.push_back(above);
        }
        if (above != noIndex && progress_[above] == Progress::Climbed)
            refuseCycle(above);

        MarkerMount mount = above != noIndex ? mounts_[above] : MarkerMount{bodyUnder(chain.back()), {}};
        for (; !chain.empty(); chain.pop_back()) {
            const Index link = chain.back();
            const MarkerSpec& marker = level_.markers[link];
            checkRotation(marker.rotation, checkOf(link));
            if (diagnostics_.errorCount() == 0)
                mount.pose = mount.pose * Pose{marker.position, rotationOf(marker.rotation)};
            mounts_[link] = mount;
            progress_[link] = Progress::Mounted;
        }
    }

    [[nodiscard]] Index parentMarker(Index marker) const {
        const auto found = byName_.find(level_.markers[marker].parent);
        return found != byName_.end() ? found->second : noIndex;
    }

    [[nodiscard]] Index bodyUnder(Index marker) const {
        return parentBody(level_, bodies_, level_.markers[marker].parent, checkOf(marker));
    }

    void refuseCycle(Index start) const {
        constexpr int mostShown = 8;
        std::string names = inQuotes(level_.markers[start].name);
        Index marker = parentMarker(start);
        for (int shown = 1; marker != start && shown < mostShown; ++shown, marker = parentMarker(marker))
            names += " on " + inQuotes(level_.markers[marker].name);
        names += marker == start ? " on " + inQuotes(level_.markers[start].name) : " on ...";
        checkOf(start).error("parent", "these markers form a cycle: " + names);
    }

    [[nodiscard]] ObjectCheck checkOf(Index marker) const {
        return {level_, diagnostics_, level_.markers[marker].source, "markers", level_.markers[marker].name};
    }

    const Level& level_;
    const BodyNames& bodies_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, Index> byName_;
    std::vector<MarkerMount> mounts_;
    std::vector<Progress> progress_;
};

} // namespace

std::string entityHint(const Level& level, const std::string& name) {
    NearMiss nearMiss(name);
    forEachBodyEntry(level, [&](const auto& body) { nearMiss.offer(body.name); });
    for (const MarkerSpec& marker : level.markers)
        nearMiss.offer(marker.name);
    return nearMiss.hint();
}

std::string explainNotOneBody(const Level& level, const std::string& name,
                              const std::vector<BodyRange>& found) {
    if (found.empty())
        return "no body or marker is named " + inQuotes(name);
    if (found.size() == 1 && found.front().count <= 1)
        return "";
    return inQuotes(name) + " stands for several copies; name one, such as " +
           inQuotes(copyName(level.bodies[found.front().entry], 0));
}

Index parentBody(const Level& level, const BodyNames& bodies, const std::string& parent,
                 const ObjectCheck& check) {
    if (parent.empty())
        return noIndex;
    if (const Index soft = bodies.findSoft(parent); soft != noIndex)
        return soft;
    const std::vector<BodyRange> found = bodies.find(parent);
    if (const std::string fault = explainNotOneBody(level, parent, found); !fault.empty())
        check.error("parent",
                    fault + (found.empty() && check.showsErrors() ? entityHint(level, parent) : ""));
    return found.empty() ? noIndex : found.front().first;
}

std::vector<MarkerMount> resolveMarkers(const Level& level, const BodyNames& bodies,
                                        Diagnostics& diagnostics) {
    return MarkerChains(level, bodies, diagnostics).resolve();
}

} // namespace ferretsim
