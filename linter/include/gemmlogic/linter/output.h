// The formats in which findings are written.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// Takes the output piece by piece.
using Writer = std::function<void(absl::string_view)>;

// For people: repeats are collapsed, and a summary by rule follows.
std::unique_ptr<ReportSink> TextOutput(Writer write, bool color = false);
// An object a line, for each occurrence.
std::unique_ptr<ReportSink> JsonOutput(Writer write);
std::unique_ptr<ReportSink> SarifOutput(Writer write);
// Workflow commands, which GitHub Actions shows as annotations.
std::unique_ptr<ReportSink> GithubOutput(Writer write);
// A test suite for each file, with a failed case for each error.
std::unique_ptr<ReportSink> JunitOutput(Writer write);

// "Checked 6 files (9 solutions): 1 error, 2 warnings, 0 notes."
std::string Summary(const Totals& totals);

}  // namespace gemmlogic::lint
