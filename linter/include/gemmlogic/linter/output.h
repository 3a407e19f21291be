// The formats in which findings are written.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// A function that is given the output piece by piece, in order.
using Writer = std::function<void(absl::string_view)>;

// How much of a run a report shows.
enum class Detail : uint8_t {
  kStatistics,  // The counts alone.
  kErrors,      // The errors, and no warning or note.
  kFitted,      // What a reader can take in: the errors first of all, and examples of the rest.
  kAll,         // Every finding, however many there are.
};

// Returns a sink that writes findings for people, with their source lines. Repeats are collapsed.
// Every error stands at the end, before a summary by rule. With `color` the text has ANSI escape
// codes. Without a `detail` it is Detail::kFitted, here and below.
std::unique_ptr<ReportSink> TextOutput(Writer write, bool color = false);
std::unique_ptr<ReportSink> TextOutput(Writer write, bool color, Detail detail);

// Returns a sink that writes a line with one JSON object for each occurrence of a finding. A run
// without findings writes nothing.
std::unique_ptr<ReportSink> JsonOutput(Writer write);

// Returns a sink that writes one SARIF 2.1.0 document, also for a run without findings. It has a
// result for each finding, the errors first. Unless all are asked for, it has no more than GitHub
// shows, and a notification says what is left out.
std::unique_ptr<ReportSink> SarifOutput(Writer write);
std::unique_ptr<ReportSink> SarifOutput(Writer write, Detail detail);

// Returns a sink that writes a workflow command for each finding, the errors first, which GitHub
// Actions shows as an annotation. Unless all are asked for, there are no more than GitHub shows,
// and the last says what is left out. A run without findings writes nothing.
std::unique_ptr<ReportSink> GithubOutput(Writer write);
std::unique_ptr<ReportSink> GithubOutput(Writer write, Detail detail);

// Returns a sink that writes JUnit XML, with a test suite for each file and a failed case for each
// error. A file without findings has one case that passes.
std::unique_ptr<ReportSink> JunitOutput(Writer write);

// Returns the line that sums a run up, such as "Checked 6 files (9 solutions): 1 error, 2 warnings,
// 0 notes."
std::string Summary(const Totals& totals);

}  // namespace gemmlogic::lint
