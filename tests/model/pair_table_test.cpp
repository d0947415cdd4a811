#include "support/model.hpp"
#include "support/near.hpp"

#include <tuple>

namespace ferretsim::testing {
namespace {

PairCoefficients pairOf(const Model& model, const std::string& a, const std::string& b,
                        bool bothDynamic = true) {
    return model.pairs.between(colliderOf(model, a).material, colliderOf(model, b).material, bothDynamic);
}

/// A ball of each material, called after it. The test then runs again with so many other materials that
/// the table no longer stores every pair.
Json ballsOf(const std::vector<std::string>& materials) {
    const int others = GENERATE(0, 30);
    std::vector<Json> bodies;
    bodies.reserve(materials.size() + others);
    for (int i = 0; i < others; ++i)
        bodies.push_back(ball(numbered("other", i), 1, zero).with("material", stuff(i * 1e-4)));
    for (const std::string& material : materials)
        bodies.push_back(ball(material, 1, zero).with("material", material));
    return object({{"bodies", Json::list(bodies)}});
}

Json ballsAB(const Json& a, const Json& b) {
    return ballsOf({"a", "b"}).with("materials", object({{"a", a}, {"b", b}}));
}

Json listedPair(const char* a, const char* b) {
    return object({{"between", Json::list({a, b})}});
}

TEST_CASE("each rule combines friction and restitution; the other fields have their own") {
    const Json two =
        ballsAB(stuff(0.2, 0.1).with("frictionWeight", 3).with("rollingFriction", 0.3).with("softness", 0.5),
                stuff(0.8, 0.9).with("restitutionWeight", 3).with("pivotFriction", 0.4));
    for (const auto& [rule, friction, restitution] : {std::tuple{"weighted", 0.35, 0.7},
                                                      {"geometric", 0.4, 0.3},
                                                      {"min", 0.2, 0.1},
                                                      {"max", 0.8, 0.9},
                                                      {"multiply", 0.16, 0.09},
                                                      {"body", 0.5, 0.5}}) {
        const Model model = modelOf(two.with("combine", rule));
        const Vec3 wanted{friction, friction, restitution};
        for (const PairCoefficients& pair : {pairOf(model, "a", "b"), pairOf(model, "b", "a")}) {
            CHECK(Vec3{pair.staticFriction, pair.kineticFriction, pair.restitution} == near(wanted, 1e-15));
            CHECK(Vec3{pair.rollingFriction, pair.pivotFriction, pair.softness} == Vec3{0.3, 0.4, 0.5});
        }
    }
}

TEST_CASE("under the body rule a dynamic body keeps its own values against scenery") {
    const Json pairs = Json::list({listedPair("a", "b").with("restitution", 0.3)});
    const Model model = modelOf(
        ballsAB(stuff(0.2, 0.1), stuff(0.8, 0.9)).with("combine", "body").with("materialPairs", pairs));
    CHECK(pairOf(model, "a", "b", false).kineticFriction == 0.2);
    CHECK(pairOf(model, "b", "a", false).kineticFriction == 0.8);
    CHECK(pairOf(model, "b", "a", false).restitution == 0.3);
}

TEST_CASE("each field comes from the listed pair, else the file, else the materials") {
    const Json two =
        ballsOf({"A", "B"})
            .with("materialFile", "two.mat")
            .with("materials", object({{"A", object({{"rollingFriction", 0.05}})}}))
            .with("materialPairs",
                  Json::list({listedPair("B", "A").with("friction", 2.5).with("pivotFriction", 0.2)}));
    const Model model =
        modelOf(two, {{"two.mat", "#A\n#B\nA;A;1;0;1;0.9\nA;B;0.5;0.25;0.4;0.3\nB;B;1;0;1;1\n"}});
    for (const PairCoefficients& pair : {pairOf(model, "A", "B", false), pairOf(model, "B", "A")}) {
        CHECK(Vec3{pair.staticFriction, pair.kineticFriction, pair.restitution} == Vec3{2.5, 2, 0.25});
        CHECK(Vec3{pair.rollingFriction, pair.pivotFriction, pair.softness} == Vec3{0.05, 0.2, 0.5});
    }
    CHECK(pairOf(model, "A", "A").kineticFriction == 0.9);
}

TEST_CASE("static friction is raised to kinetic only once the pair is complete") {
    const Json odd = object({{"friction", 0.1}, {"kineticFriction", 0.5}});
    const Json pairs = Json::list({listedPair("a", "b").with("kineticFriction", 0.05)});
    const Model model = modelOf(ballsAB(odd, odd).with("materialPairs", pairs));
    CHECK(pairOf(model, "a", "a").staticFriction == 0.5);
    CHECK(pairOf(model, "a", "b").staticFriction == 0.1);
}

TEST_CASE("a listed pair holds for every spelling of a Roblox material, and may be unused") {
    const Json pairs = Json::list(
        {listedPair("Ice", "wood").with("friction", 1.5), listedPair("Ice", "Sand").with("friction", 0)});
    const Model model = modelOf(ballsOf({"ICE", "Enum.Material.Ice", "Wood"}).with("materialPairs", pairs));
    CHECK(pairOf(model, "ICE", "Wood").staticFriction == 1.5);
    CHECK(pairOf(model, "Wood", "Enum.Material.Ice").staticFriction == 1.5);
    CHECK(pairOf(model, "ICE", "Enum.Material.Ice").kineticFriction == 0.02);
}

TEST_CASE("a body without a material has the default one") {
    const Model model = modelOf(level({object({{"shape", "sphere"}, {"radius", 1}})}));
    CHECK(pairOf(model, "body0", "body0").staticFriction == 0.6);
    CHECK(pairOf(model, "body0", "body0").kineticFriction == 0.48);
}

TEST_CASE("a hundred thousand materials need no table of every pair") {
    std::vector<Material> materials(100'000);
    materials.back().restitution = 0.5;
    PairTable table;
    table.assign(materials, {});
    CHECK(table.between(7, 99'999, true).restitution == 0.25);
}

} // namespace
} // namespace ferretsim::testing
