#pragma once

#include "model/model.hpp"

#include <span>
#include <string_view>
#include <unordered_map>

namespace ferretsim {

/// Finds bodies by name. It stands apart from the model, which must outlive it, so that a compile does not
/// pay for it.
class BodyFinder {
public:
    explicit BodyFinder(const Model& model);

    /// The body of that name, or all the copies that a plain name stands for, in the level's order.
    /// Empty if there is none.
    [[nodiscard]] std::span<const Index> find(std::string_view name) const;

private:
    std::unordered_map<std::string_view, std::span<const Index>> bodies_;
};

} // namespace ferretsim
