// The schema and the manual's reference come from the field tables. To write them anew, run
//     level_tests "[.rewrite]"
#include "level/keys/reference.hpp"
#include "level/levels.hpp"
#include "support/read_file.hpp"

#include <filesystem>
#include <fstream>

namespace ferretsim::test {
namespace {

constexpr const char* schemaFile = FERRETSIM_SOURCE_DIR "/schemas/level.schema.json";
constexpr const char* manualFile = FERRETSIM_SOURCE_DIR "/docs/level.md";

std::string manualWithCurrentReference() {
    const std::string marker = "<!-- The rest is generated; see tests/level/generated_test.cpp. -->\n";
    const std::string manual = readFile(manualFile, mostLevelBytes);
    return manual.substr(0, manual.find(marker)) + marker + levelReference();
}

} // namespace

TEST_CASE("The stored schema and reference are current") {
    INFO("To bring them up to date, run: level_tests \"[.rewrite]\"");
    CHECK((readFile(schemaFile, mostLevelBytes) == levelSchema()));
    CHECK((readFile(manualFile, mostLevelBytes) == manualWithCurrentReference()));
}

TEST_CASE("Rewrite the schema and reference", "[.rewrite]") {
    const std::string manual = manualWithCurrentReference();
    CHECK((std::ofstream(manualFile) << manual).flush().good());
    CHECK((std::ofstream(schemaFile) << levelSchema()).flush().good());
}

TEST_CASE("The example levels read without warnings") {
    for (const auto& entry : std::filesystem::directory_iterator(FERRETSIM_SOURCE_DIR "/levels")) {
        if (entry.path().extension() != ".json")
            continue;
        Diagnostics diagnostics;
        loadLevel(entry.path().string(), {}, diagnostics);
        INFO(diagnostics.text());
        CHECK(diagnostics.warningCount() == 0);
    }
}

} // namespace ferretsim::test
