// The pose of each body's frame and the velocity of its centre of mass, in world axes. A marker has the
// velocity of its own origin.
#include "gauges/body_selection.hpp"
#include "gauges/table.hpp"
#include "math/elementary.hpp"
#include "state/state.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

enum class BodyColumn : std::uint8_t { Ax, Ay, Az, Speed, AngularSpeed, Tilt, Moved };

/// The position, rotation, velocity and angular velocity come before the further columns.
constexpr std::size_t usualBodyColumns = 13;
constexpr std::size_t bodyColumns = usualBodyColumns + static_cast<std::size_t>(BodyColumn::Moved) + 1;

/// A row of the table. Nothing is worked out before it is asked for.
class BodyRow {
public:
    BodyRow(const Snapshot& now, Index rank) : now_(now), body_(now.model.listedBodies[rank]) {}

    [[nodiscard]] std::string_view name() const { return now_.model.bodyNames[body_]; }
    [[nodiscard]] Pose frame() const { return frameOf(now_.model, now_.state, body_); }
    [[nodiscard]] Vec3 velocity() const { return now_.state.bodies[body_].velocity; }
    [[nodiscard]] Vec3 spin() const { return now_.state.bodies[body_].angularVelocity; }
    [[nodiscard]] const PointRecord& record() const { return now_.state.loads.bodies[body_].centre; }

    [[nodiscard]] Pose firstFrame() const {
        return poseOf(now_.model.initialBodies[body_]) * now_.model.bodies[body_].frame;
    }

private:
    const Snapshot& now_;
    Index body_;
};

class MarkerRow {
public:
    MarkerRow(const Snapshot& now, Index index)
        : now_(now), index_(index), marker_(now.model.markers[index]) {}

    [[nodiscard]] std::string_view name() const { return marker_.name; }
    [[nodiscard]] Pose frame() const { return poseOf(body()) * marker_.pose; }
    [[nodiscard]] Vec3 velocity() const { return velocityOf(marker_, now_.state); }
    [[nodiscard]] Vec3 spin() const { return body().angularVelocity; }
    [[nodiscard]] const PointRecord& record() const { return now_.state.loads.markers[index_]; }

    [[nodiscard]] Pose firstFrame() const {
        return marker_.body == noIndex ? marker_.pose
                                       : poseOf(now_.model.initialBodies[marker_.body]) * marker_.pose;
    }

private:
    [[nodiscard]] BodyState body() const {
        return marker_.body == noIndex ? BodyState{} : now_.state.bodies[marker_.body];
    }

    const Snapshot& now_;
    Index index_;
    const Marker& marker_;
};

double furtherBodyColumn(const Snapshot& now, const auto& row, std::size_t place, Figure figure) {
    switch (static_cast<BodyColumn>(place)) {
    case BodyColumn::Speed:
        return length(row.velocity());
    case BodyColumn::AngularSpeed:
        return length(row.spin());
    case BodyColumn::Tilt: {
        const Vec3& gravity = now.model.initialSettings.gravity;
        const Vec3 up = gravity == Vec3{} ? Vec3{0, 1, 0} : -gravity;
        const Vec3 axis = rotate(row.frame().rotation, unrotate(row.firstFrame().rotation, up));
        return portable::atan2(length(cross(axis, up)), dot(axis, up));
    }
    case BodyColumn::Moved:
        return length(row.frame().position - row.firstFrame().position);
    default:
        if (!now.state.loads.kept)
            return 0;
        const Vec3 gained = row.velocity() - row.record().firstVelocity;
        return row.record().acceleration.of(place, gained[static_cast<int>(place)] * now.perStep(), figure);
    }
}

struct BodyRows {
    std::vector<Index> ranks;
    std::vector<Index> markers;
    std::vector<std::size_t> further;
    Figure figure = Figure::Mean;

    void add(const Snapshot& now, const auto& row, Rows& rows) const {
        const Pose frame = row.frame();
        rows.add(row.name(), frame.position, frame.rotation, row.velocity(), row.spin());
        for (const std::size_t place : further)
            rows.add(furtherBodyColumn(now, row, place, figure));
    }

    void operator()(const Snapshot& now, Rows& rows) const {
        rows.reserve(ranks.size() + markers.size());
        for (const Index rank : ranks)
            add(now, BodyRow(now, rank), rows);
        for (const Index index : markers)
            add(now, MarkerRow(now, index), rows);
    }
};

template <class Row, std::size_t Column>
double bodyCell(const Snapshot& now, Index subject, Figure figure) {
    const Row row(now, subject);
    if constexpr (Column < 3) {
        return row.frame().position[static_cast<int>(Column)];
    } else if constexpr (Column < 7) {
        const Quat rotation = row.frame().rotation;
        return std::array{rotation.x, rotation.y, rotation.z, rotation.w}[Column - 3];
    } else if constexpr (Column < usualBodyColumns) {
        return (Column < 10 ? row.velocity() : row.spin())[static_cast<int>((Column - 7) % 3)];
    } else {
        return furtherBodyColumn(now, row, Column - usualBodyColumns, figure);
    }
}

template <class Row, std::size_t... Column>
Cell::Reader bodyCellReader(std::size_t column, std::index_sequence<Column...> /*all*/) {
    return std::array{&bodyCell<Row, Column>...}[column];
}

std::vector<Cell> bodyCells(const Level& level, const Selection& selection, std::size_t column) {
    constexpr std::make_index_sequence<bodyColumns> all;
    std::vector<Cell> cells;
    for (const Index rank : selectedBodies(level, selection))
        cells.push_back({bodyCellReader<BodyRow>(column, all), rank, selection.figure});
    for (const Index index : selectedMarkers(level, selection))
        cells.push_back({bodyCellReader<MarkerRow>(column, all), index, selection.figure});
    return cells;
}

RowReader selectBodies(const Level& level, const Selection& selection) {
    BodyRows reader{selectedBodies(level, selection), selectedMarkers(level, selection),
                    furtherColumns(bodiesTable().layout, selection), selection.figure};
    const bool several = reader.ranks.size() + reader.markers.size() > 1;
    const bool accelerates = std::ranges::any_of(
        reader.further, [](std::size_t place) { return static_cast<BodyColumn>(place) <= BodyColumn::Az; });
    return {std::move(reader), several, accelerates};
}

} // namespace

const Table& bodiesTable() {
    static const Table table{{"bodies",
                              RowSet::Fixed,
                              {"body"},
                              {{"position", "m", {"x", "y", "z"}},
                               {"rotation", "1", {"qx", "qy", "qz", "qw"}},
                               {"velocity", "m/s", {"vx", "vy", "vz"}},
                               {"angularVelocity", "rad/s", {"wx", "wy", "wz"}}},
                              {},
                              false,
                              {{"ax", "m/s2", {}, true},
                               {"ay", "m/s2", {}, true},
                               {"az", "m/s2", {}, true},
                               {"speed", "m/s"},
                               {"angularSpeed", "rad/s"},
                               {"tilt", "rad"},
                               {"moved", "m"}}},
                             selectBodies,
                             nullptr,
                             bodyCells};
    return table;
}

} // namespace ferretsim
