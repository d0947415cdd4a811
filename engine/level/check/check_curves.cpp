#include "expression/formula.hpp"
#include "expression/parser.hpp"
#include "level/check/check.hpp"
#include "level/spec/named_files.hpp"
#include "level/text/curve_file.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

std::shared_ptr<const Curve> curveThrough(CurvePoints points, const CurveSpec& curve) {
    return std::make_shared<const Curve>(std::move(points.x), std::move(points.y), curve.interpolate,
                                         curve.loop);
}

void buildFromPoints(CurveSpec& curve, const NumberRows& rows, const ObjectCheck& check) {
    for (const auto& [key, column] : {std::pair{"x", &curve.x}, {"y", &curve.y}})
        if (!column->empty())
            check.error(key, R"(this names a column, and so goes only with "file")");
    if (rows.count() == 0)
        return check.error("points", "expected at least one point [x, y]");
    CurvePoints points;
    for (std::size_t row = 0; row < rows.count(); ++row) {
        if (const std::string cause = row == 0 ? "" : explainNotRising(rows[row - 1][0], rows[row][0]);
            !cause.empty())
            return check.error("points[" + std::to_string(row) + ']', cause);
        points.x.push_back(rows[row][0]);
        points.y.push_back(rows[row][1]);
    }
    curve.built = curveThrough(std::move(points), curve);
}

/// A sweep checks its level for each case, so the file is read and parsed only if something has changed.
void buildFromFile(CurveSpec& curve, const Level& level, const std::vector<NamedFile>& files) {
    const std::string keys = fmt::format("{}\n{}\n{}\n{} {}", curve.file, curve.x, curve.y,
                                         static_cast<int>(curve.interpolate), curve.loop);
    if (curve.built && curve.builtFrom && curve.builtWith == keys)
        return;
    curve.built = nullptr;
    if (!curve.builtFrom || curve.builtFrom->name != curve.file)
        curve.builtFrom =
            std::make_shared<const NamedFile>(NamedFile{curve.file, readNamedFile(level, curve.file, files)});
    curve.built = curveThrough(
        parseCurveFile(curve.builtFrom->contents, pathOfNamedFile(level, curve.file), curve.x, curve.y),
        curve);
    curve.builtWith = keys;
}

} // namespace

void checkCurves(Level& level, const std::vector<NamedFile>& files, Diagnostics& diagnostics) {
    for (CurveSpec& curve : level.curves) {
        const ObjectCheck check(level, diagnostics, curve.source, "curves", curve.name);
        if (!isPlainName(curve.name))
            check.error(
                "", "an expression could not call this; use letters, digits and _, and start with a letter");
        else if (isReservedFunction(curve.name))
            check.error("",
                        inQuotes(curve.name) + " is a function of the language; give the curve another name");

        if (curve.points.has_value() == !curve.file.empty()) {
            if (curve.points || (!check.mayHaveFailed("points") && !check.mayHaveFailed("file")))
                check.error("", std::string(R"(expected one of "points" and "file")") +
                                    (curve.points ? ", found both" : ""));
        } else if (curve.points) {
            curve.builtFrom = nullptr;
            buildFromPoints(curve, *curve.points, check);
        } else {
            try {
                buildFromFile(curve, level, files);
            } catch (const std::system_error& error) {
                check.error("file", explainUnreadable(level, curve.file, error.code()));
            } catch (const InputError& error) {
                Diagnostic inFile = error.first();
                inFile.path = check.path();
                diagnostics.add(std::move(inFile));
            }
        }
    }
}

} // namespace ferretsim
