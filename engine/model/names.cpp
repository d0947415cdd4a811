#include "model/names.hpp"

namespace ferretsim {

BodyFinder::BodyFinder(const Model& model) {
    bodies_.reserve(model.bodies.size() + model.groups.size());
    for (const Index& body : model.listedBodies)
        bodies_.try_emplace(model.bodyNames[body], &body, 1U);
    for (const BodyGroup& group : model.groups)
        bodies_.try_emplace(group.name, std::span(model.listedBodies).subspan(group.first, group.count));
}

std::span<const Index> BodyFinder::find(std::string_view name) const {
    const auto found = bodies_.find(name);
    return found != bodies_.end() ? found->second : std::span<const Index>{};
}

} // namespace ferretsim
