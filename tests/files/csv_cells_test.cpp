#include "support/catch.hpp"
#include "tables/csv/cells.hpp"

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

namespace ferretsim {

namespace {

std::string cellOf(std::string_view name) {
    std::string cell(longestCell(name), '\0');
    cell.resize(static_cast<std::size_t>(writeName(cell.data(), name) - cell.data()));
    return cell;
}

} // namespace

TEST_CASE("numbers are as short as they can be") {
    CHECK(numberCell(0.1) == "0.1");
    CHECK(numberCell(4) == "4");
    CHECK(numberCell(0.1 + 0.2) == "0.30000000000000004");
    CHECK(numberCell(-0.0) == "0");
    CHECK(numberCell(-std::nan("")) == "nan");
    CHECK(numberCell(-2.2250738585072014e-308).size() == longestNumber);
}

TEST_CASE("any finite number reads back to itself") {
    std::mt19937_64 random(1);
    int wrong = 0;
    for (int i = 0; i < 20000; ++i)
        if (const auto value = std::bit_cast<double>(random()); std::isfinite(value))
            wrong += std::strtod(numberCell(value).c_str(), nullptr) == value ? 0 : 1;
    CHECK(wrong == 0);
}

TEST_CASE("names are quoted only where they must be") {
    CHECK(cellOf("Würfel 箱") == "Würfel 箱");
    CHECK(cellOf("a-b") == "a-b");
    CHECK(cellOf(R"(crate, "big")") == R"("crate, ""big""")");
    CHECK(cellOf("two\nlines") == "\"two\nlines\"");
    CHECK(cellOf("a;=b") == R"("a;=b")");
}

TEST_CASE("no name becomes a formula, and no two become the same") {
    CHECK(cellOf("=1+1") == "'=1+1");
    CHECK(cellOf(" @x") == "' @x");
    CHECK(cellOf("-f(1,2)") == R"c("'-f(1,2)")c");
    CHECK(cellOf("'=1+1") == "''=1+1");
    CHECK(cellOf("'tis") == "'tis");
}

} // namespace ferretsim
