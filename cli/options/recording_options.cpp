#include "cli/options/recording_options.hpp"

#include "cli/output/pages.hpp"
#include "files/output_files.hpp"
#include "gauges/body_selection.hpp"
#include "level/spec/level.hpp"
#include "study/animation.hpp"
#include "study/stored_tables.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <sstream>

namespace ferretsim::cli {

void RecordingOptions::addTo(Arguments& arguments, const std::vector<const Table*>& offered) {
    arguments.group("Output");
    arguments.option("-o,--output", "FILE", files_,
                     "A .csv, .h5, .html or .glb file to write; may be repeated");
    arguments.option("--table", "NAME", tables_,
                     offered.size() > 1 ? namesOf(offered) + "; the default is bodies"
                                        : "Only " + namesOf(offered));
    for (const Table* table : offered)
        arguments.choice(table->layout.name);
    if (offered.size() > 1)
        arguments.option("--columns", "A,B", columns_,
                         "Further columns to append, such as ay or power, or all");
    arguments.option("--bodies", "A,B*", bodies_, "Record only these; static ones and markers too");
    arguments.option("--every", "S", every_, "Seconds between samples; the default is every step");
    arguments.flag("--final", final_, "Sample only the end");
}

std::vector<std::filesystem::path> RecordingOptions::files() const {
    std::vector<std::filesystem::path> names(files_.begin(), files_.end());
    std::erase_if(names, isPage);
    std::erase_if(names, isAnimation);
    for (const std::filesystem::path& name : names)
        if (!formatIfAny(name))
            throw InputError("cannot write " + name.string() +
                             ": expected a name that ends in .csv, .h5, .hdf5, .html or .glb");
    return names;
}

std::vector<std::filesystem::path> RecordingOptions::pages() const {
    std::vector<std::filesystem::path> names(files_.begin(), files_.end());
    std::erase_if(names, std::not_fn(isPage));
    return names;
}

std::vector<std::filesystem::path> RecordingOptions::animations() const {
    std::vector<std::filesystem::path> names(files_.begin(), files_.end());
    std::erase_if(names, std::not_fn(isAnimation));
    return names;
}

std::vector<const Table*> RecordingOptions::tables() const {
    std::vector<const Table*> tables;
    for (const std::string& name : tables_)
        tables = joined(tables, std::array{blaming("--table " + name, [&] { return &tableNamed(name); })});
    if (tables.empty())
        tables.push_back(&bodiesTable());

    const std::vector<std::filesystem::path> names = files();
    const auto hdf5Files = std::ranges::count(names, FileFormat::Hdf5, formatOf);
    if (tables.size() > 1 && (names.empty() || hdf5Files < std::ssize(names)))
        throw InputError("a CSV holds one table; give --table once, or write only .h5 files");
    return hdf5Files > 0 ? joined(tables, standardTables()) : tables;
}

std::vector<std::string> RecordingOptions::columns(std::span<const Table* const> tables) const {
    std::vector<std::string_view> offered;
    for (const Table* table : tables)
        for (const Quantity& column : table->layout.further)
            if (std::ranges::count(offered, column.name) == 0)
                offered.push_back(column.name);
    std::vector<std::string> columns;
    for (const std::string& list : columns_) {
        std::istringstream names(list + ',');
        for (std::string typed; std::getline(names, typed, ',');) {
            const std::string_view name = trimmed(typed);
            const std::size_t before = columns.size();
            for (const std::string_view column : offered)
                if (equalIgnoringCase(name, column) || equalIgnoringCase(name, "all"))
                    columns.emplace_back(column);
            if (columns.size() == before)
                throw errorIn("--columns " + list,
                              offered.empty()
                                  ? "this table has no further columns"
                                  : "expected all, " + alternatives(offered) + ", found " + inQuotes(name));
        }
    }
    return columns;
}

Selection RecordingOptions::selection(const Level& level) const {
    Selection selection;
    for (const std::string& list : bodies_) {
        const std::vector<PathStep> names = parseBodyList(level, list);
        // Not every table looks at them, and a mistake must not pass for that reason.
        blaming("--bodies", [&] { bodiesNamed(level, names); });
        selection.bodies.insert(selection.bodies.end(), names.begin(), names.end());
    }
    return selection;
}

std::optional<Sampling> RecordingOptions::sampling(const Clock& clock) const {
    if (!every_)
        return final_ ? std::optional(Sampling::onlyTheEnd()) : std::nullopt;
    if (final_)
        throw InputError("give --every or --final, not both");
    const double seconds = parseNumber(*every_).value_or(0);
    if (seconds <= 0)
        throw errorIn("--every " + *every_, "expected a positive number of seconds");
    return Sampling::every(seconds, clock);
}

} // namespace ferretsim::cli
