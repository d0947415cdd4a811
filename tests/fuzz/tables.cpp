// The targets that end in numbers: sweep values and CSV.
#include "fuzz/targets.hpp"
#include "study/diff/diff.hpp"
#include "study/fit/measured.hpp"
#include "study/sweep/case_file.hpp"
#include "study/sweep/values.hpp"
#include "support/digest.hpp"
#include "support/text.hpp"
#include "tables/csv/cells.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ferretsim::fuzz {
namespace {

/// A file with no name of its own, so that a crash leaves nothing behind.
class ScratchFile {
public:
    /// Returns a path by which it can be opened.
    std::string hold(std::string_view bytes) {
        const int descriptor = fileno(file_.get());
        require(pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes) &&
                    ftruncate(descriptor, std::ssize(bytes)) == 0,
                "a scratch file can be written");
        return "/dev/fd/" + std::to_string(descriptor);
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

void readCases(const std::string& file) {
    static const Level ball = [] {
        Diagnostics diagnostics;
        return parseLevel(R"({"bodies": [{"name": "puck", "shape": "sphere", "radius": 1}]})", nowhere, {},
                          diagnostics);
    }();
    for (CaseFile cases(file, ball); cases.next();) {
        for (std::size_t path = cases.labelCount(); path < cases.columns().size(); ++path) {
            const std::string value(cases.value(path));
            require(!value.empty(), "a case has every value");
            if (const std::optional<double> number = parseNumber(value))
                require(numberInCell(numberCell(*number)) == number, "a number reads back", value);
        }
    }
}

void readSightings(const std::string& file) {
    const Measured measured = readMeasured(file);
    const std::vector<Sighting>& sightings = measured.sightings;
    require(sightings.front().time == 0 && sightings.back().time > 0, "measurements span some time from 0");
    require(std::ranges::is_sorted(sightings, {}, &Sighting::time), "measurements are in order");
    for (const Sighting& sighting : sightings)
        require(sighting.body < measured.bodies.size(), "a sighting is of a known body");
}

void compare(const std::string& a, const std::string& b) {
    const DiffResult result = diffFiles({a}, {b}, {});
    require(result.text.ends_with('\n'), "a report is whole lines", result.text);
    require(accepts([&] { parseJson(result.json, ""); }), "a report is JSON", result.json);
}

} // namespace

void values(std::string_view input) {
    const Values read(input);
    if (read.isRandom()) {
        for (const std::uint64_t key : {std::uint64_t{0}, ~std::uint64_t{0}, scrambled(input.size())})
            require(std::isfinite(read.draw(key)), "a draw is finite");
        return;
    }
    require(read.count() >= 1 && read.count() <= mostCases, "the count is within the limit");
    if (!read.items().empty()) {
        require(std::ssize(read.items()) == read.count(), "a list has as many values as items");
        return;
    }
    const std::int64_t last = read.count() - 1;
    const double low = std::min(read.at(0), read.at(last));
    const double high = std::max(read.at(0), read.at(last));
    require(std::isfinite(low) && std::isfinite(high), "the ends are finite");
    for (const std::int64_t position : {std::min<std::int64_t>(1, last), last / 2, last - (last > 0 ? 1 : 0)})
        require(read.at(position) >= low && read.at(position) <= high, "values lie between the ends",
                numberText(read.at(position)));
}

void csv(std::string_view input) {
    static ScratchFile first;
    static ScratchFile second;
    const std::string_view text = takeUntil(input, attachmentMark);
    if (text.starts_with("\x89HDF") || input.starts_with("\x89HDF"))
        return; // that parser is not this project's
    const std::string file = first.hold(text);
    const std::string other = input.empty() ? file : second.hold(input);
    // Each cell that is no path costs the case reader an exception, so it is spared the other kinds of file.
    const bool mayBeCases = text.find("puck") != std::string_view::npos;
    const std::array accepted{mayBeCases && accepts([&] { readCases(file); }),
                              accepts([&] { readSightings(file); }), accepts([&] { compare(file, other); })};
    if (std::ranges::count(accepted, true) == 0)
        throw InputError("no reader takes it");
}

} // namespace ferretsim::fuzz
