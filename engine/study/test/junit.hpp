#pragma once

#include "study/test/suite.hpp"

namespace ferretsim {

/// One suite, with a test case for each level. Whatever XML cannot hold, such as a control character or a
/// byte that is not UTF-8, becomes U+FFFD.
std::string junitXml(std::span<const TestReport> reports);

} // namespace ferretsim
