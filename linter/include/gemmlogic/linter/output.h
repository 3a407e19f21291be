// The formats in which findings are written.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// A function that is given the output piece by piece, in order.
using Writer = std::function<void(absl::string_view)>;

// Returns a sink that writes findings for people, each with its source line. Repeats are collapsed,
// and a summary by rule follows. With `color` the text has ANSI escape codes.
std::unique_ptr<ReportSink> TextOutput(Writer write, bool color = false);

// Returns a sink that writes a line with one JSON object for each occurrence of a finding. A run
// without findings writes nothing.
std::unique_ptr<ReportSink> JsonOutput(Writer write);

// Returns a sink that writes one SARIF 2.1.0 document, also for a run without findings.
std::unique_ptr<ReportSink> SarifOutput(Writer write);

// Returns a sink that writes a workflow command for each occurrence of a finding, which GitHub
// Actions shows as an annotation. A run without findings writes nothing.
std::unique_ptr<ReportSink> GithubOutput(Writer write);

// Returns a sink that writes JUnit XML, with a test suite for each file and a failed case for each
// error. A file without findings has one case that passes.
std::unique_ptr<ReportSink> JunitOutput(Writer write);

// Returns the line that sums a run up, such as "Checked 6 files (9 solutions): 1 error, 2 warnings,
// 0 notes."
std::string Summary(const Totals& totals);

}  // namespace gemmlogic::lint
