#include "study/test/junit.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace ferretsim {
namespace {

/// A file's name can be any bytes.
std::string asUtf8(const std::string& bytes) {
    using nlohmann::json;
    return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

/// `markup` holds the characters to write as references.
std::string xmlEscaped(const std::string& bytes, std::string_view markup) {
    constexpr std::string_view replacement = "\uFFFD";
    std::string escaped;
    for (const char c : asUtf8(bytes)) {
        if (markup.find(c) != std::string_view::npos)
            escaped += fmt::format("&#{};", int{c});
        else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
            escaped += replacement;
        else
            escaped += c;
        if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF"))
            escaped.replace(escaped.size() - replacement.size(), replacement.size(), replacement);
    }
    return escaped;
}

std::string xmlText(const std::string& text) {
    return xmlEscaped(text, "<>&\r");
}

std::string xmlAttribute(const std::string& text) {
    return '"' + xmlEscaped(text, "<>&\"\r\n\t") + '"';
}

std::string testCase(const TestReport& report) {
    const TestResult& result = report.result;
    std::string xml = fmt::format(R"(    <testcase classname="ferretsim" name={0} file={0} time="{1:.3f}">)",
                                  xmlAttribute(report.level), report.seconds);
    if (result.verdict != Verdict::Passed)
        xml +=
            fmt::format("<{0} message={1}>{2}</{0}>", result.verdict == Verdict::Failed ? "failure" : "error",
                        xmlAttribute(result.summary), xmlText(result.log()));
    else if (!result.details.empty())
        xml += "<system-out>" + xmlText(result.log()) + "</system-out>";
    return xml + "</testcase>\n";
}

} // namespace

std::string junitXml(std::span<const TestReport> reports) {
    std::string cases;
    std::size_t failures = 0;
    std::size_t errors = 0;
    double seconds = 0;
    for (const TestReport& report : reports) {
        cases += testCase(report);
        failures += report.result.verdict == Verdict::Failed ? 1 : 0;
        errors += report.result.verdict > Verdict::Failed ? 1 : 0;
        seconds += report.seconds;
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="ferretsim" tests="{}" failures="{}" errors="{}" skipped="0" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                       reports.size(), failures, errors, seconds, cases);
}

} // namespace ferretsim
