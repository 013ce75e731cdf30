#pragma once

#include "subject.hpp"

#include <string_view>

// Each check judges the plugin on one text, which may be anything: inputs are shrunk blindly.
namespace jsonplug::conformance {

Verdict check_reading(Subject& subject, std::string_view text);
Verdict check_bounds(Subject& subject, std::string_view text);
Verdict check_skipping(Subject& subject, std::string_view text);
Verdict check_depth(Subject& subject, std::string_view text);
Verdict check_stopping(Subject& subject, std::string_view text);
Verdict check_locale(Subject& subject, std::string_view text);
Verdict check_reentry(Subject& subject, std::string_view text);
Verdict check_threads(Subject& subject, std::string_view text);
Verdict check_writing(Subject& subject, std::string_view text);
Verdict check_raw_writing(Subject& subject, std::string_view text);
Verdict check_stopped_writing(Subject& subject, std::string_view text);

} // namespace jsonplug::conformance
