// ferretsim diff A B
#include "study/diff/diff.hpp"

#include "cli/options/arguments.hpp"
#include "cli/options/parse_tolerance.hpp"
#include "support/text.hpp"

namespace ferretsim::cli {
namespace {

DiffInput diffInputFrom(const std::string& name) {
    return name == "-" ? DiffInput{"/dev/stdin", "standard input"} : DiffInput{name};
}

} // namespace

int diffCommand(Words words) {
    Arguments arguments("ferretsim diff",
                        "Compares two outputs, CSV or HDF5, by name and time. Numbers agree if\n"
                        "|a - b| <= atol + rtol * |b|. Exits with 0 if all do, and with 1 if not.",
                        "Examples:\n"
                        "  ferretsim diff new.h5 old.h5\n"
                        "  ferretsim diff new.csv old.h5 --atol 1e-2 --tol position=1e-4\n"
                        "  ferretsim level.json | ferretsim diff - old.csv --json");
    std::string a;
    std::string b;
    std::optional<std::string> absolute;
    std::optional<std::string> relative;
    std::vector<std::string> named;
    bool json = false;
    arguments.positional("A", a, "An output, or - for CSV on standard input");
    arguments.positional("B", b, "The output that it should agree with");
    arguments.option("--atol", "X", absolute, "Absolute tolerance (0)");
    arguments.option("--rtol", "X", relative, "Relative tolerance (0)");
    arguments.option("--tol", "NAME=X", named,
                     "In place of --atol for a column (vx), a quantity (position; rotation, in radians) or a "
                     "table (energy); repeatable");
    arguments.flag("--json", json, "Report as one JSON object");
    arguments.parse(words);
    if (a == "-" && b == "-")
        throw InputError("only one of the two can be standard input");

    DiffTolerances tolerances;
    tolerances.absolute = parseTolerance("--atol", absolute.value_or("0"));
    tolerances.relative = parseTolerance("--rtol", relative.value_or("0"));
    for (const std::string& assignment : named)
        blaming("--tol", [&] { tolerances.parse(assignment); });

    const DiffResult result = diffFiles(diffInputFrom(a), diffInputFrom(b), tolerances);
    print(json ? result.json : result.text);
    return result.agree ? exitDone : exitDiffers;
}

} // namespace ferretsim::cli
