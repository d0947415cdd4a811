#pragma once

#include "level/spec/body_names.hpp"

#include <functional>
#include <set>

namespace ferretsim {

/// Checks the names in a wind's `bodies`, `shapes` and `zone`. The arguments must outlive it.
class WindScopeCheck {
public:
    static constexpr std::array<std::string_view, 3> keys{"bodies", "shapes", "zone"};

    WindScopeCheck(const Level& level, const BodyNames& bodies, const Diagnostics& diagnostics);

    /// Calls `refuse` with the cause for each bad name under that key.
    void check(const WindSpec& wind, std::string_view key,
               const std::function<void(std::string)>& refuse) const;

private:
    using Names = std::set<std::string_view>;

    // These give nothing for a good name.
    [[nodiscard]] std::optional<std::string> faultOfBody(const std::string& name) const;
    [[nodiscard]] std::optional<std::string> faultAmong(const Names& names, const std::string& name,
                                                        const char* noun) const;

    const Level& level_;
    const BodyNames& bodies_;
    const Diagnostics& diagnostics_;
    Names parts_;
    Names zones_;
};

} // namespace ferretsim
