#include "study/page/overlay_data.hpp"

#include "study/diff/levels.hpp"
#include "study/diff/rows.hpp"
#include "study/diff/table.hpp"
#include "study/stored_tables.hpp"
#include "support/text.hpp"

#include <unordered_map>

namespace ferretsim::page {
namespace {

/// The gaps of this many bodies are plotted: those that are the first to part.
constexpr std::size_t mostGapBodies = 100;
constexpr std::size_t mostGapSamples = 1000;

/// Of position, rotation, velocity and angular velocity.
using Gap = std::array<double, 4>;

/// A column that either file lacks counts for nothing, and so does what saving it as text may have done.
Gap gapBetween(const StoredRow& a, const StoredRow& b, bool isText) {
    const auto apart = [&](std::size_t i) {
        const double difference = a.numbers[i] - b.numbers[i];
        return std::isnan(difference) || (isText && explainedByRounding(a.numbers[i], b.numbers[i]))
                   ? 0
                   : difference;
    };
    const auto distanceAt = [&](std::size_t i) { return length(Vec3{apart(i), apart(i + 1), apart(i + 2)}); };
    const double angle = turnBetween(std::span(a.numbers).subspan(3), std::span(b.numbers).subspan(3)).angle;
    const bool turned = std::isfinite(angle) && (apart(3) != 0 || distanceAt(4) > 0);
    return {distanceAt(0), turned ? angle : 0, distanceAt(7), distanceAt(10)};
}

class Gaps {
public:
    void add(double time, const std::string& body, const Gap& gap) {
        if (moments_ == 0 || time > frame_.time + sameTimeWithin)
            beginMoment(time);
        bodyCount_ += moments_ == 1 ? 1 : 0;
        if (gap == Gap{})
            return;
        const auto [entry, isNew] = places_.try_emplace(body, parted_.size());
        if (isNew)
            parted_.push_back({body, time, gap, gap, time});
        Parted& parted = parted_[entry->second];
        parted.widestAt = gap[0] > parted.widest[0] ? time : parted.widestAt;
        const std::size_t column = entry->second < mostGapBodies ? (1 + entry->second) * gap.size() : 0;
        frame_.floats.resize(std::max(frame_.floats.size(), column + gap.size()));
        for (std::size_t i = 0; i < gap.size(); ++i) {
            parted.widest.at(i) = max(parted.widest.at(i), gap.at(i));
            for (const std::size_t at : {i, column + i})
                frame_.floats[at] = std::max(frame_.floats[at], static_cast<float>(gap.at(i)));
        }
    }

    void finish(JsonText& overlay) {
        if (moments_ > 0)
            frames_.add(frame_);
        overlay.add("moments", std::to_string(moments_));
        overlay.add("bodyCount", std::to_string(bodyCount_));
        overlay.add("partedCount", std::to_string(parted_.size()));
        const auto plotted = std::span(parted_).first(std::min(parted_.size(), mostGapBodies));
        overlay.add("parted", jsonListOf(plotted, textOf));
        const auto widest = std::ranges::max_element(parted_, {}, &Parted::widest);
        overlay.add("widest", widest == parted_.end() ? "null" : textOf(*widest));
        addFrames(overlay, frames_.items(), (1 + plotted.size()) * Gap{}.size());
    }

private:
    struct Parted {
        std::string body;
        double time = 0;
        Gap first{};
        Gap widest{};
        double widestAt = 0; ///< for the position
    };

    static std::string textOf(const Parted& parted) {
        JsonText object('{');
        object.add("body", jsonQuoted(parted.body));
        object.add("time", number(parted.time));
        object.add("first", jsonListOf(parted.first, number));
        object.add("widest", jsonListOf(parted.widest, number));
        object.add("widestAt", number(parted.widestAt));
        return object.finish();
    }

    void beginMoment(double time) {
        if (moments_++ > 0)
            frames_.add(frame_);
        frame_ = {time, {}};
    }

    std::size_t moments_ = 0;
    std::size_t bodyCount_ = 0;
    std::vector<Parted> parted_; ///< in the order in which they did
    std::unordered_map<std::string, std::size_t> places_;
    Frame frame_; ///< the widest gap of any body, and then each one's
    Thinned<Frame> frames_{mostGapSamples};
};

std::string levelChangesOf(const Both<std::optional<Provenance>>& made, const Both<std::string>& labels) {
    if (!made[0] || !made[1])
        return "null";
    const LevelChanges changes = compareLevels({*made[0], *made[1]}, labels);
    JsonText object('{');
    object.add(
        "changes", jsonListOf(changes.listed, [](const LevelChange& change) {
            const auto value = [&](std::size_t side) {
                return change.values.at(side) ? jsonQuoted(*change.values.at(side)) : "null";
            };
            return jsonListOf(std::array{jsonQuoted(change.path), value(0), value(1)}, std::identity());
        }));
    object.add("more", flag(changes.more));
    object.add("versions",
               jsonListOf(made, [](const auto& each) { return jsonQuoted(each->programVersion); }));
    return object.finish();
}

} // namespace

std::string overlayData(const PageInput& a, const PageInput& b) {
    const Both<std::unique_ptr<OutputReader>> files{openOutput(a.file), openOutput(b.file)};
    const bool isText = files[0]->isText() || files[1]->isText();
    const TableLayout& layout = bodiesTable().layout;
    const Both<std::unique_ptr<TableReader>> tables{files[0]->read(layout), files[1]->read(layout)};
    Gaps gaps;
    compareTables(layout, {tables[0].get(), tables[1].get()}, {}, {.looseNames = isText},
                  [&](const StoredRow& mine, const StoredRow& theirs) {
                      gaps.add(mine.time, mine.keys[0], gapBetween(mine, theirs, isText));
                  });
    JsonText overlay('{');
    gaps.finish(overlay);
    overlay.add("level",
                levelChangesOf({files[0]->provenance(), files[1]->provenance()}, {a.label, b.label}));
    return overlay.finish();
}

} // namespace ferretsim::page
