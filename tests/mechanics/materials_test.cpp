#include "level/spec/roblox.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

/// Reads the coefficients of one material on another back from the motion that they cause.
struct Trial {
    Json floor;
    Json top;
    Json keys = {}; ///< of the level
    std::vector<NamedFile> files = {};

    [[nodiscard]] Sample end(const Json& moving, const Vec3& gravity) const {
        const Json bodies = Json::list({ground().with("material", floor), moving.with("material", top)});
        return Run(modelOf(keys.with("bodies", bodies).with("gravity", gravity), files), 0.25).last("top");
    }

    [[nodiscard]] double friction() const {
        return (10 - end(puck("top", 10), up * -g).velocity.x) / (g * 0.25);
    }

    [[nodiscard]] double restitution() const {
        return end(ball("top", 0.1, up * 0.4).with("velocity", up * -2), zero).velocity.y / 2;
    }
};

double measuredDensity(const Json& material) {
    const Json pushed = box("box", {1, 1, 1}, zero).with("material", material).with("force", {1, 0, 0});
    return 1 / Run(space({pushed}).with("sleep", false), 1).last("box").velocity.x;
}

Json physicalProperties(const Json& value) {
    return object({{"physicalProperties", value}});
}

TEST_CASE("friction and restitution are weighted averages") {
    FOR_SEEDS(3);
    const auto material = [](double value, double weight) {
        return object({{"friction", 2 * value},
                       {"frictionWeight", weight},
                       {"elasticity", value},
                       {"elasticityWeight", 10 - weight}});
    };
    const double a = pick(0.2, 1);
    const double b = pick(0.2, 1);
    const double weightA = pick(0.1, 9);
    const double weightB = pick(0.1, 9);
    const Trial trial{material(a, weightA), material(b, weightB)};
    CHECK(trial.friction() == near(0.8 * 2 * (a * weightA + b * weightB) / (weightA + weightB), 1e-3));
    CHECK(trial.restitution() ==
          near((a * (10 - weightA) + b * (10 - weightB)) / (20 - weightA - weightB), 1e-3));
    CHECK(Trial{material(a, 0), material(b, 0)}.friction() == near(0.8 * (a + b), 1e-3));
}

TEST_CASE("every combine rule reaches the contact") {
    FOR_SEEDS(2);
    const double a = pick(0.1, 0.4);
    const double b = pick(0.6, 1);
    const auto under = [&](const Json& rule) {
        return Trial{stuff(b, b), stuff(a, a), object({{"combine", rule}})};
    };
    CHECK(under("geometric").friction() == near(sqrt(a * b), 1e-3));
    CHECK(under("min").friction() == near(a, 1e-3));
    CHECK(under("max").friction() == near(b, 1e-3));
    CHECK(under("multiply").friction() == near(a * b, 1e-3));
    CHECK(under("body").friction() == near(a, 1e-3));
    const Trial restitutionOnly = under(object({{"restitution", "max"}}));
    CHECK(restitutionOnly.restitution() == near(b, 1e-3));
    CHECK(restitutionOnly.friction() == near((a + b) / 2, 1e-3));
}

TEST_CASE("Roblox's materials slide and weigh as their presets say") {
    FOR_SEEDS(8);
    const auto anyPreset = [&] { return robloxMaterials()[static_cast<std::size_t>(pick(0, 45))]; };
    const RobloxMaterial a = anyPreset();
    const RobloxMaterial b = anyPreset();
    const Trial trial{std::string(a.name), physicalProperties("Enum.Material." + std::string(b.name))};
    const double weighted =
        (a.values[1] * a.values[3] + b.values[1] * b.values[3]) / (a.values[3] + b.values[3]);
    CHECK(trial.friction() == near(weighted, 1e-3));
    CHECK(measuredDensity(std::string(a.name)) == near(1000 * a.values[0], 0.01));
}

TEST_CASE("physical properties act with their clamped values") {
    FOR_SEEDS(2);
    const Json wild =
        physicalProperties(Json::list({pick(200, 900), pick(3, 9), pick(2, 5), pick(200, 900), 1}));
    const Trial trial{wild, physicalProperties(Json::list({1, 0, 0, 100, 1, 0.5}))};
    CHECK(trial.friction() == near(1, 1e-3));
    CHECK(trial.restitution() == near(0.5, 1e-3));
    CHECK(measuredDensity(wild) == near(1e5, 0.1));
    CHECK(measuredDensity(physicalProperties(Json::list({0, 0.3, 0.5}))) == near(0.1, 1e-6));
}

TEST_CASE("a pair's own values act unclamped, on that pair alone") {
    FOR_SEEDS(2);
    const double mu = pick(2.1, 3);
    const double restitution = pick(1.1, 1.4);
    const Json pair =
        object({{"between", Json::list({"b", "a"})}, {"friction", mu}, {"restitution", restitution}});
    const Json keys = object(
        {{"materials", object({{"a", Json{}}, {"b", Json{}}})}, {"materialPairs", Json::list({pair})}});
    CHECK(Trial{"a", "b", keys}.friction() == near(0.8 * mu, 1e-3));
    CHECK(Trial{"a", "b", keys}.restitution() == near(restitution, 1e-3));
    CHECK(Trial{"a", "a", keys}.friction() == near(0.48, 1e-3));
}

TEST_CASE("a material file acts the same however it was saved") {
    const char* clean =
        "#Peg\nPeg;Peg;1;0.7;0.9;0.8\nTray;Peg;1;0.35;0.25;0.15\n#Tray\nTray;Tray;1;0.5;0.5;0.4\n";
    const char* asSaved =
        "\xEF\xBB\xBF#Peg\r\n\r\nPeg ; Peg;1;0,7;0,9;0,8\r\nTray ; Peg ; 1 ; 0,35 ; 0,25 ; 0,15\r\n"
        "#Tray // tin\r\nTray;Tray;1;0,5;0,5;0,4";
    for (const char* text : {clean, asSaved}) {
        const Trial trial{"Tray", "Peg", object({{"materialFile", "pegs.mat"}}), {{"pegs.mat", text}}};
        CHECK(trial.friction() == near(0.15, 1e-3));
        CHECK(trial.restitution() == near(0.35, 1e-3));
    }
}

} // namespace
} // namespace ferretsim::testing
