// Compares two outputs, CSV or HDF5 in any mix, by name and time.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ferretsim {

/// Two numbers agree if |a - b| <= absolute + relative * |b|. By default only equal ones do.
struct DiffTolerances {
    double absolute = 0;
    double relative = 0;
    /// In place of `absolute`, for a column such as "vx", a quantity such as "position" or a whole table.
    std::map<std::string, double, std::less<>> named;

    /// Throws InputError, without a file, if no table has such a quantity or column or the value is
    /// negative. A sweep's columns are known by their dots.
    void set(std::string_view name, double tolerance);

    /// From NAME=VALUE, as --tol takes it. The name is checked when files are compared.
    void parse(std::string_view assignment);

    /// That of the first of these names that has one.
    [[nodiscard]] std::optional<double> find(std::initializer_list<std::string_view> names) const;
};

struct DiffInput {
    std::filesystem::path file;
    std::string label = {}; ///< what the report calls it; by default the file's name
};

struct DiffResult {
    bool agree = false;
    std::string text; ///< whole lines; a single one if they agree and there is nothing to remark
    std::string gist; ///< a few whole lines: the likely cause of a difference, and where it first shows
    std::string json; ///< one object on one line, with its line end
};

/// `b` is the reference, such as a golden file. A run that stopped short agrees with nothing. Throws
/// InputError if a file cannot be read, or the two have no table in common. HDF5 is not thread-safe, so only
/// one thread at a time may compare or write HDF5 files.
DiffResult diffFiles(const DiffInput& a, const DiffInput& b, const DiffTolerances& tolerances);

} // namespace ferretsim
