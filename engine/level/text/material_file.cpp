#include "level/text/material_file.hpp"

#include "support/index.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace ferretsim {
namespace {

struct PairColumn {
    std::string_view title;
    std::optional<double> PairSpec::*member;
};

constexpr std::array<PairColumn, 4> pairColumns{{{"softness", &PairSpec::softness},
                                                 {"elasticity", &PairSpec::restitution},
                                                 {"staticFriction", &PairSpec::friction},
                                                 {"dynamicFriction", &PairSpec::kineticFriction}}};

std::string_view withoutQuotes(std::string_view cell) {
    return cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"') ? cell.substr(1, cell.size() - 2)
                                                                            : cell;
}

/// "Static Friction" and "static_friction" are both the title staticFriction.
bool hasTitle(std::string_view cell, const PairColumn& column) {
    std::string joined(cell);
    std::erase_if(joined, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return equalIgnoringCase(joined, column.title);
}

/// Between semicolons or, in a pair's line that has none, tabs.
std::vector<std::string_view> cellsOf(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("\"//")) // a spreadsheet quotes a comment that has semicolons
        return {};
    line = line.substr(0, line.find("//"));
    const char separator = line.starts_with('#') || line.find(';') != std::string_view::npos ? ';' : '\t';
    std::vector<std::string_view> cells;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find(separator, start), line.size());
        cells.push_back(withoutQuotes(trimmed(line.substr(start, end - start))));
        start = end + 1;
    }
    // A spreadsheet pads every line to the longest.
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

class MaterialFileParser {
public:
    MaterialFileParser(MaterialFile& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics), text_(withoutByteOrderMark(file.text)) {}

    void parse() {
        if (text_.find('\0') != std::string_view::npos) {
            file_.unreadable = true;
            error({1, 1}, zeroByteFault);
            return;
        }
        std::string_view rest = text_;
        for (std::uint32_t line = 1; !rest.empty(); ++line)
            readLine(cellsOf(takeLine(rest)), {line, 1});
        // Only now, since a line may name a material that is declared further down.
        for (PairSpec& pair : lines_)
            keep(std::move(pair));
        if (file_.declared.empty())
            error({1, 1}, "no material is declared; expected lines such as #Steel");
        reportMissingPairs();
    }

private:
    void error(Place place, std::string message) {
        diagnostics_.add({Severity::Error, file_.shownName, place, "", std::move(message)});
    }

    void readLine(const std::vector<std::string_view>& cells, Place place) {
        if (cells.empty() || (cells.size() == 1 && cells[0] == "sep=") || readHeader(cells))
            return;
        if (!std::ranges::all_of(cells, isUtf8)) {
            file_.unreadable = true;
            error(place, encodingFault);
        }
        const std::string_view declared = cells[0].starts_with('#') ? trimmed(cells[0].substr(1)) : "";
        if (cells.size() == 1 && !declared.empty()) {
            if (indices_.emplace(declared, countOf(file_.declared)).second) {
                file_.declared.emplace_back(declared);
                declarations_.push_back(place);
            }
            return;
        }
        const bool complete = cells.size() == 2 + pairColumns.size();
        if (!complete)
            error(place, "expected #Name, or A;B;softness;elasticity;staticFriction;dynamicFriction, found " +
                             (cells.size() == 1 ? inQuotes(cells[0]) + "; a comment starts with //"
                                                : std::to_string(cells.size()) + " fields"));
        if (cells.size() < 2)
            return;
        PairSpec& pair = lines_.emplace_back();
        pair.source.place = place;
        pair.between = {std::string(cells[0]), std::string(cells[1])};
        for (std::size_t i = 0; complete && i < pairColumns.size(); ++i)
            pair.*columns_[i].member = readNumber(cells[2 + i], columns_[i], place);
    }

    /// A line with the titles in place of the numbers gives the order of the columns below it.
    bool readHeader(std::span<const std::string_view> cells) {
        if (cells.size() != 2 + pairColumns.size())
            return false;
        const auto titles = cells.subspan(2);
        auto columns = pairColumns;
        for (const PairColumn& column : pairColumns) {
            const auto found =
                std::ranges::find_if(titles, [&](std::string_view cell) { return hasTitle(cell, column); });
            if (found == titles.end())
                return false;
            columns.at(static_cast<std::size_t>(found - titles.begin())) = column;
        }
        columns_ = columns;
        return true;
    }

    std::optional<double> readNumber(std::string_view cell, const PairColumn& column, Place place) {
        const std::optional<double> value = parseDecimal(cell);
        if (value && *value >= 0)
            return value;
        error(place, std::string(column.title) + ": expected a number, 0 or more, found " + inQuotes(cell) +
                         lookalikeHint(cell));
        return std::nullopt;
    }

    Index indexOf(const std::string& name, Place place) {
        if (const auto found = indices_.find(name); found != indices_.end())
            return found->second;
        NearMiss nearMiss(name);
        if (diagnostics_.keepsErrors())
            for (const std::string& declared : file_.declared)
                nearMiss.offer(declared);
        const std::string hint = lookalikeHint(name) + nearMiss.hint();
        error(place, "the material " + inQuotes(name) + " is not declared" +
                         (hint.empty() ? "; add a line " + inQuotes('#' + name) : hint));
        return noIndex;
    }

    void keep(PairSpec pair) {
        const Place place = pair.source.place;
        const Index a = indexOf(pair.between[0], place);
        const Index b = pair.between[0] == pair.between[1] ? a : indexOf(pair.between[1], place);
        if (a == noIndex || b == noIndex)
            return;
        const auto [entry, isNew] = kept_.emplace(std::minmax({a, b}), countOf(file_.pairs));
        if (isNew) {
            file_.pairs.push_back(std::move(pair));
            return;
        }
        const PairSpec& first = file_.pairs[entry->second];
        if (std::ranges::any_of(pairColumns,
                                [&](const PairColumn& c) { return first.*c.member != pair.*c.member; }))
            error(place, "the pair " + pair.between[0] + ';' + pair.between[1] + " has different values" +
                             onLine(first.source.place) + " and" + onLine(place));
    }

    void reportMissingPairs() {
        constexpr std::size_t mostListed = 100;
        const std::size_t count = file_.declared.size();
        const std::size_t missing = count * (count + 1) / 2 - kept_.size();
        std::string list;
        std::size_t listed = 0;
        Place place;
        for (Index a = 0; a < count && listed < mostListed; ++a) {
            for (Index b = a; b < count && listed < mostListed; ++b) {
                if (kept_.contains({a, b}))
                    continue;
                place = listed == 0 ? declarations_[a] : place;
                list += (listed++ == 0 ? "" : ", ") + file_.declared[a] + ';' + file_.declared[b];
            }
        }
        if (missing > listed)
            list += " and " + std::to_string(missing - listed) + " more";
        if (missing > 0)
            error(place, "every pair of declared materials needs a line; missing: " + list);
    }

    MaterialFile& file_;
    Diagnostics& diagnostics_;
    std::string_view text_;
    std::array<PairColumn, 4> columns_ = pairColumns;
    std::unordered_map<std::string_view, Index> indices_; ///< into the file's `declared`
    std::vector<Place> declarations_;
    std::vector<PairSpec> lines_;
    std::map<std::pair<Index, Index>, Index> kept_; ///< into the file's `pairs`
};

} // namespace

MaterialFile parseMaterialFile(std::string text, std::string shownName, Diagnostics& diagnostics) {
    MaterialFile file;
    file.shownName = std::move(shownName);
    file.text = std::move(text);
    MaterialFileParser(file, diagnostics).parse();
    return file;
}

} // namespace ferretsim
