#include "level/levels.hpp"
#include "level/spec/roblox.hpp"

namespace ferretsim::test {
namespace {

std::string ballOf(const std::string& material) {
    return ballWith(R"("material": )" + material);
}

Material materialOf(const std::string& material) {
    return resolveMaterial(*levelOf(ballOf(material)).bodies[0].material.inPlace);
}

constexpr const char* withPairFile = R"({"materialFile": "pairs.mat"})";

std::string pairFileMessages(const std::string& contents) {
    return messagesOf(withPairFile, {}, {{"pairs.mat", contents}});
}

} // namespace

TEST_CASE("Kinetic friction follows static friction unless it is given") {
    CHECK(materialOf("{}") == Material{1000, 0.6, 0.48, 0, 1, 1, 0, 0, 1, 0.3});
    CHECK(materialOf(R"({"friction": 0.5})").kineticFriction == 0.4);
    CHECK(materialOf(R"({"friction": 10})").kineticFriction == 1.6);
    CHECK(materialOf(R"({"physicalProperties": "Ice", "friction": 0.5})").kineticFriction == 0.5);
    CHECK(materialOf(R"({"physicalProperties": "Ice", "kineticFriction": 0.01})").kineticFriction == 0.01);
}

TEST_CASE("Roblox's constructors are read and clamped") {
    CHECK(materialOf(R"({"physicalProperties": [2, 0.3, 0.5]})") ==
          Material{2000, 0.3, 0.3, 0.5, 1, 1, 0, 0, 1, 0.3});
    CHECK(materialOf(R"({"physicalProperties": [500, 3, 2, 200, -1, 4]})") ==
          Material{100'000, 2, 2, 1, 100, 0, 0, 0, 1, 1});
    CHECK(materialOf(R"({"physicalProperties": "enum.material.RUBBER"})") ==
          Material{1300, 1.5, 1.5, 0.95, 3, 2, 0, 0, 1, 0.5});
    checkSays(messagesOf(ballOf(R"({"physicalProperties": [0, 0.3, 0.5]})")), "clamped to 0.1");
    checkSays(messagesOf(ballOf(R"({"physicalProperties": [1, 1, 1, 1]})")), "found a list of 4");
    checkSays(messagesOf(ballOf(R"({"physicalProperties": "Enum.Material.Ise"})")), R"(did you mean "Ice")");
}

TEST_CASE("All 45 Roblox materials are in range, by name or as properties") {
    const NamedMaterials named(Level{});
    CHECK(named.size() == 45);
    for (const RobloxMaterial& preset : robloxMaterials()) {
        const std::string name(preset.name);
        const std::string material = R"({"physicalProperties": ")" + name + "\"}";
        CHECK(messagesOf(ballOf(material)).empty());
        CHECK(named[named.find(name)] == materialOf(material));
    }
}

TEST_CASE("The level's own names match exactly and hide Roblox's") {
    const NamedMaterials named(levelOf(R"({"materials": {"ice": {}}})"));
    CHECK(named.find("ice") == 0);
    CHECK(named.find("Ice") == noIndex);
    CHECK(named[named.find("Enum.Material.Ice")].staticFriction == 0.02);
    CHECK(named.find("MUD") == named.find("Enum.Material.Mud"));
}

TEST_CASE("Doubtful material values get a warning") {
    checkSays(messagesOf(ballOf(R"({"density": 7.85})")), "warning: bodies.ball.material.density");
    checkSays(messagesOf(ballOf(R"({"elasticity": 2})")), "clamped to 1");
    checkSays(messagesOf(ballOf(R"({"kineticFriction": 0.7})")), "raised");
    checkSays(messagesOf(R"({"materialPairs": [{"between": ["Ice", "Ice"], "restitution": 1.1}]})"),
              "gains energy");
    checkSays(messagesOf(R"({"materialPairs": [{"between": ["Ice", "Ice"], "kineticFriction": 0.1}]})"),
              "static friction 0.02 is below");
    checkSays(pairFileMessages("#A\nA;A;1;2;1;1"), "pairs.mat:2:1: warning: A;A: a restitution of 2");
}

TEST_CASE("Each combine rule gives its formula") {
    CHECK(combineValues(CombineRule::Weighted, 0.25, 3, 1, 1) == 0.4375);
    CHECK(combineValues(CombineRule::Weighted, 0.25, 0, 1, 0) == 0.625);
    CHECK(combineValues(CombineRule::Geometric, 0.25, 3, 1, 1) == 0.5);
    CHECK(combineValues(CombineRule::Min, 0.25, 3, 1, 1) == 0.25);
    CHECK(combineValues(CombineRule::Max, 0.25, 3, 1, 1) == 1);
    CHECK(combineValues(CombineRule::Multiply, 0.5, 3, 0.5, 1) == 0.25);
    CHECK(combineValues(CombineRule::Body, 0.25, 3, 1, 1) == 0.625);
}

TEST_CASE("A material file reads the same however it was saved") {
    const std::string contents =
        GENERATE("#Pot//note\nPot;Pot;1;0;1;1\nPot;Ground;0.5;0.1;0.4;0.3\n#Ground\nGround;Ground;1;0;1;1\n",
                 "\xEF\xBB\xBF# Pot ;;;;;\r\n\r\n#Ground\r\nPot;Pot;1;0;1;1;\r\n Ground ; Pot ; 0,5 ; ,1 ; "
                 "0,4 ; 3e-1\r\n"
                 "Pot;Ground;0.5;0.1;0.4;0.3 // the same again\rGround;Ground;1;0;1;1");
    const Level level = levelOf(withPairFile, {}, {{"pairs.mat", contents}});
    const MaterialFile& file = level.materialFileContents;
    CHECK(file.declared == std::vector<std::string>{"Pot", "Ground"});
    REQUIRE(file.pairs.size() == 3);
    const PairSpec& pair = file.pairs[1];
    CHECK((pair.softness == 0.5 && pair.restitution == 0.1 && pair.friction == 0.4 &&
           pair.kineticFriction == 0.3));
    const NamedMaterials named(level);
    CHECK(named[named.find("Ground")] == Material{});
}

TEST_CASE("Each mistake in a material file gets its line") {
    checkSays(pairFileMessages("#A\n#B\nA;A;1;0;1;1"), "missing: A;B, B;B");
    checkSays(pairFileMessages("#A\nA;A;1;0;1;1\nA;A;1;0;2;1"), "on line 2 and on line 3");
    checkSays(pairFileMessages("#A\nA;A;1;0;1"), "pairs.mat:2:1: error: expected #Name");
    checkSays(pairFileMessages("#A\nA;A;1;0;nan;1"),
              R"(staticFriction: expected a number, 0 or more, found "nan")");
    checkSays(pairFileMessages("#A\nA;A;1;0;1;1\nA;a;1;0;1;1"), R"("a" is not declared; did you mean "A")");
    checkSays(pairFileMessages(""), "no material is declared");
}

} // namespace ferretsim::test
