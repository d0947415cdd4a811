#include "level/resolve/placement.hpp"

namespace ferretsim {
namespace {

class Placer {
public:
    explicit Placer(const FrameChange& frame) : frame_(frame) {}

    void place(BodySpec& body) const {
        placeMoving(body);
        for (Vec3* vector : {&body.angularVelocity, &body.force, &body.torque})
            *vector = frame_.vector(*vector);
        if (body.surfaceVelocity)
            *body.surfaceVelocity = frame_.vector(*body.surfaceVelocity);
        if (body.friction)
            place(*body.friction);
        if (frame_.turns()) {
            body.lockRotation = frame_.locks(body.lockRotation);
            body.lockTranslation = frame_.locks(body.lockTranslation);
        }
    }

    void place(SoftBodySpec& body) const {
        placeMoving(body);
        place(body.friction);
    }

    void place(MarkerSpec& marker) const {
        if (marker.parent.empty())
            placeFrame(marker);
    }

    void place(ZoneSpec& zone) const {
        place(zone.friction);
        if (zone.min && zone.max && frame_.keepsAxes())
            return frame_.turnCorners(*zone.min, *zone.max);
        if (zone.min && zone.max && !zone.shape.type) {
            zone.shape.type = ShapeType::Box;
            zone.shape.size = *zone.max - *zone.min;
            zone.position = poseOf(zone).position;
            zone.min = zone.max = std::nullopt;
        }
        placeFrame(zone);
    }

    void place(JointSpec& joint) const {
        if (joint.connectedEntityId.empty() && joint.anchorOther)
            joint.anchorOther = frame_.point(*joint.anchorOther);
        for (Boxed<RegionSpec>* region : {&joint.regionSelf, &joint.regionOther})
            if (*region && (*region)->world)
                place(**region);
    }

    void place(WindSpec& wind) const { wind.velocity = frame_.vector(wind.velocity); }

    void place(FluidSpec& fluid) const {
        fluid.velocity = frame_.vector(fluid.velocity);
        if (fluid.surface && frame_.axes().y != Vec3{0, 1, 0})
            throw CannotTurn("its surface would be tilted");
        if (fluid.surface)
            *fluid.surface += frame_.origin().y;
    }

    void place(SoundPointSpec& point) const {
        if (point.parent.empty())
            point.position = frame_.point(point.position);
    }

    void place(TimelineEntry& entry) const {
        if (entry.explosion)
            entry.explosion->position = frame_.point(entry.explosion->position);
        if (entry.impulse)
            entry.impulse->impulse = frame_.vector(entry.impulse->impulse);
        if (entry.impulse && entry.impulse->point)
            entry.impulse->point = frame_.point(*entry.impulse->point);
    }

    void place(FrictionScope& scope) const {
        if (scope.anisotropy && scope.anisotropy->frame == AnisotropyFrame::World)
            scope.anisotropy->axis = frame_.vector(scope.anisotropy->axis);
    }

private:
    void placeFrame(auto& entity) const {
        entity.position = frame_.point(entity.position);
        entity.rotation = frame_.rotation(entity.rotation);
    }

    void placeMoving(auto& body) const {
        placeFrame(body);
        body.velocity = frame_.vector(body.velocity);
    }

    void place(RegionSpec& region) const {
        if (region.point)
            region.point = frame_.point(*region.point);
        if (region.min && region.max && !frame_.keepsAxes())
            throw CannotTurn("its region is a box along the world's axes, and would be turned off them; give "
                             "it in the soft body's frame");
        if (region.min && region.max)
            frame_.turnCorners(*region.min, *region.max);
    }

    const FrameChange& frame_;
};

} // namespace

void placeIncluded(Level& included, const FrameChange& frame, const Resolution& resolution) {
    if (!frame.moves())
        return;
    placeScript(included, frame, resolution);
    if (frame.turns()) // a grid lies along the world's axes
        splitRepeats(included.bodies, [](const BodySpec& /*body*/) { return true; });
    const Placer placer(frame);
    const auto placeAll = [&](const char* key, auto& list) {
        for (auto& item : list) {
            try {
                placer.place(item);
            } catch (const CannotTurn& error) {
                resolution.refuse(item.source.place, key,
                                  std::string("the include cannot turn this: ") + error.what());
            }
        }
    };
    placeAll("bodies", included.bodies);
    placeAll("softBodies", included.softBodies);
    placeAll("markers", included.markers);
    placeAll("zones", included.zones);
    placeAll("joints", included.joints);
    placeAll("wind", included.wind);
    placeAll("fluids", included.fluids);
    placeAll("timeline", included.timeline);
    placer.place(included.friction);
    if (included.sound) {
        placeAll("sound.emitters", included.sound->emitters);
        placeAll("sound.listeners", included.sound->listeners);
    }
}

} // namespace ferretsim
