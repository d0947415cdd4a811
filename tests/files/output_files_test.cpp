#include "files/output_files.hpp"
#include "support/catch.hpp"
#include "support/diagnostics.hpp"

#include <unistd.h>

#include <fstream>
#include <set>
#include <sstream>

namespace ferretsim {
namespace fs = std::filesystem;

namespace {

/// A folder that holds out.csv from an earlier run, and a sample to write into it.
struct EarlierRun {
    EarlierRun() {
        fs::create_directories(folder);
        std::ofstream(csv) << "earlier";
        sample.tables.emplace_back(layout).add(std::string_view("a"), Vec3{1, -0.0, 0.25}, 7.0);
    }
    EarlierRun(const EarlierRun&) = delete;
    EarlierRun& operator=(const EarlierRun&) = delete;
    ~EarlierRun() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    [[nodiscard]] std::set<std::string> listing() const {
        std::set<std::string> names;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder))
            names.insert(entry.path().filename().string());
        return names;
    }

    fs::path folder = fs::temp_directory_path() / ("ferretsim-files-" + std::to_string(getpid()));
    fs::path csv = folder / "out.csv";
    std::vector<fs::path> both{csv, folder / "out.h5"};
    TableLayout layout{
        "things", RowSet::Fixed, {"thing"}, {{"position", "m", {"x", "y", "z"}}, {"mass", "kg"}}};
    Sample sample{0.5, {}};
};

constexpr std::string_view sampleAsCsv = "time,thing,x,y,z,mass\n0.5,a,1,0,0.25,7\n";

std::string textOf(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

} // namespace

TEST_CASE_METHOD(EarlierRun, "files take their names only when they are whole") {
    OutputFiles files(both, sample, {});
    files.write(sample);
    CHECK(textOf(csv) == "earlier");
    CHECK_FALSE(fs::exists(both[1]));
    files.finish(Completeness::Whole);
    CHECK(textOf(csv) == sampleAsCsv);
    CHECK(listing() == std::set<std::string>{"out.csv", "out.h5"});
}

TEST_CASE_METHOD(EarlierRun, "a run that stops short keeps its rows under another name") {
    OutputFiles files(both, sample, {});
    files.write(sample);
    files.finish(Completeness::Partial);
    CHECK(textOf(csv) == "earlier");
    CHECK(textOf(folder / "out.partial.csv") == sampleAsCsv);
    CHECK(listing() == std::set<std::string>{"out.csv", "out.partial.csv", "out.partial.h5"});
}

TEST_CASE_METHOD(EarlierRun, "one bad name leaves nothing of the other files") {
    fs::create_directory(folder / "folder.csv");
    both.push_back(folder / GENERATE("missing/out.csv", "folder.csv", "out.xlsx", "out.html"));
    CHECK_THROWS_AS(OutputFiles(both, sample, {}), InputError);
    CHECK(textOf(csv) == "earlier");
    CHECK(listing() == std::set<std::string>{"folder.csv", "out.csv"});
}

TEST_CASE_METHOD(EarlierRun, "a link stays a link, and its file keeps its permissions") {
    const std::vector names{folder / "link.csv"};
    const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    fs::create_symlink(csv, names[0]);
    fs::permissions(csv, ownerOnly);
    OutputFiles files(names, sample, {});
    files.write(sample);
    files.finish(Completeness::Whole);
    CHECK(fs::is_symlink(names[0]));
    CHECK(textOf(csv) == sampleAsCsv);
    CHECK(fs::status(csv).permissions() == ownerOnly);
}

TEST_CASE_METHOD(EarlierRun, "an output may be neither an input nor another output") {
    fs::create_hard_link(csv, folder / "level.json");
    CHECK_NOTHROW(refuseClashes(both, std::vector{folder / "other.json"}));
    CHECK_THROWS_AS(refuseClashes(both, std::vector{folder / "level.json"}), InputError);
    CHECK_THROWS_AS(refuseClashes(both, std::vector{folder / "out.partial.h5"}), InputError);
    CHECK_THROWS_AS(refuseClashes(std::vector{folder / "new.h5", folder / "." / "new.h5"}, {}), InputError);
}

} // namespace ferretsim
