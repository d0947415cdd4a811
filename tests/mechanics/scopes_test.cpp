#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

/// Its kinetic friction is 0.48.
Json plainMaterial() {
    return object({{"friction", 0.6}});
}

TEST_CASE("a greased puck outruns a normal one") {
    const Json greased = puck("greased", 4, 20).with("friction", scale(0.05));
    const Run run(level({ground(), puck("normal"), greased}, plainMaterial()), 0.5);
    CHECK(run.last("normal").velocity.x == near(1.6456, 1e-4));
    CHECK(run.last("normal").position.x == near(1.4114, 1e-4));
    CHECK(run.last("greased").velocity.x == near(3.88228, 1e-4));
    CHECK(run.last("greased").position.x == near(1.97057, 1e-4));
}

TEST_CASE("a puck feels the most specific scope") {
    FOR_SEEDS(3);
    const double ofLevel = pick(0.6, 0.9);
    const double ofZone = pick(0.3, 0.5);
    const double ofBody = pick(0.05, 0.2);
    const auto runOn = [&](const Json& floor) {
        const Json pucks = level({floor, puck("outside"), puck("inside", 4, 10),
                                  puck("own", 4, 20).with("friction", scale(ofBody)),
                                  puck("otherKey", 4, 15).with("friction", object({{"pivot", 0.1}}))},
                                 plainMaterial());
        const Json rink = boxZone("rink", {-1, 0, 5}, {9, 1, 25}, scale(ofZone));
        return Run(pucks.with("friction", scale(ofLevel)).with("zones", Json::list({rink})), 0.5);
    };
    const auto slowedBy = [](double factor) { return near(4 - factor * 0.48 * g * 0.5, 1e-3); };

    const Run plain = runOn(ground());
    CHECK(plain.last("outside").velocity.x == slowedBy(ofLevel));
    CHECK(plain.last("inside").velocity.x == slowedBy(ofZone));
    CHECK(plain.last("own").velocity.x == slowedBy(ofBody));
    CHECK(plain.last("otherKey").velocity.x == slowedBy(ofZone));

    const Run waxed = runOn(ground().with("friction", scale(ofBody)));
    CHECK(waxed.last("outside").velocity.x == slowedBy(ofBody));
    CHECK(waxed.last("inside").velocity.x == slowedBy(ofZone));
}

TEST_CASE("an ice patch lengthens a slide by the friction that it spares") {
    FOR_SEEDS(5);
    const double start = pick(0.3, 0.6);
    const double width = pick(1, 2);
    const double factor = pick(0.02, 0.1);
    const Json patch = boxZone("patch", {start, -0.05, -1}, {start + width, 0.05, 1}, scale(factor));
    const Run run(level({ground(), puck()}, plainMaterial()).with("zones", Json::list({patch})), 3);
    CHECK(run.last("puck").position.x == near(16 / (2 * 0.48 * g) + width * (1 - factor), 0.02));
}

} // namespace
} // namespace ferretsim::testing
