#include "levels.hpp"

namespace ferretsim::test {
namespace {

std::string withFluids(const std::string& fluids, const std::string& more = "") {
    return R"({"fluids": )" + fluids + more + '}';
}

TEST_CASE("Fluids are a word, one object or a list of either") {
    CHECK(densityOf(levelOf(withFluids(R"("Water")")).fluids.at(0)) == 998);
    CHECK(densityOf(levelOf(withFluids("{}")).fluids.at(0)) == 1.225);
    CHECK(viscosityOf(levelOf(withFluids(R"({"name": "water"})")).fluids.at(0)) == 1e-3);
    const Level level =
        levelOf(withFluids(R"(["air", {"type": "water", "surface": 1}, {"type": "water", "surface": 0}])"));
    CHECK(level.fluids.at(0).name == "air");
    CHECK(level.fluids.at(1).name == "water");
    CHECK(level.fluids.at(2).name == "water2");
    CHECK(levelJson(levelOf(levelJson(level))) == levelJson(level));
}

TEST_CASE("Paths lead into fluids") {
    CHECK(levelOf("{}", {"fluids=water", "fluids.surface=2"}).fluids.at(0).surface == 2);
    CHECK(levelOf("{}", {"fluids.velocity.x=3"}).fluids.at(0).name == "air");
    CHECK(levelOf("{}", {"fluids=[air,water]", "fluids.water.surface=0"}).fluids.at(1).surface == 0);
    CHECK(levelOf(withFluids(R"("air")"), {"fluids=null"}).fluids.empty());
    checkSays(messagesOf(withFluids(R"(["air", {"type": "water", "surface": 0}])"), {"fluids.density=2"}),
              "there are several fluids; say which, as in fluids.air.density");
}

TEST_CASE("Mistakes in fluids and explosions are explained") {
    const auto timeline = [](const std::string& entry) {
        return R"(, "timeline": [{"time": 1, )" + entry + "}]";
    };
    for (const auto& [text, words] : Mistakes{
             {withFluids(R"("watr")"), "water"},
             {withFluids("3"), "expected air, water or a fluid"},
             {withFluids(R"({"density": 0})"), "fluids.density"},
             {withFluids(R"({"viscosity": -1})"), "fluids.viscosity"},
             {withFluids(R"({"zone": "pool"})"), R"(no zone is named "pool")"},
             {withFluids(R"({"velocity": [1e200, 0, 0]})"), "would overflow"},
             {withFluids(R"([{"name": "a"}, {"name": "a", "surface": 0}])"), "is taken by the fluid"},
             {withFluids(R"([{"type": "water", "surface": 0}, "air"])"), R"(list "air" first)"},
             {withFluids(R"("air")", timeline(R"("set": {"fluids.density": 2})")), "it can set velocity"},
             {withFluids("null", timeline(R"("set": {"fluids.velocity.x": 2})")), "no fluid to change"},
             {withFluids("null", timeline(R"("explosion": {"radius": 1})")),
              R"("impulsePerArea" is missing)"},
             {withFluids("null", timeline(R"("explosion": {"radius": -1, "impulsePerArea": 1})")),
              "explosion.radius"},
             {withFluids("null", timeline(R"("set": {}, "explosion": {"radius": 1, "impulsePerArea": 1})")),
              "give each an entry of its own"}})
        checkSays(messagesOf(text), words);
}

} // namespace
} // namespace ferretsim::test
