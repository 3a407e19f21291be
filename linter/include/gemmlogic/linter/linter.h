// Checks logic files. docs/ci-gate.md describes the options.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/report.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

// Shell patterns for the files below a folder. One without a slash matches at any depth.
struct PathPatterns {
  std::string folder;
  std::vector<std::string> patterns;
};

struct LintOptions {
  struct Exemption {
    PathPatterns files;
    std::vector<std::string> rules;
  };

  std::vector<std::string> paths;  // Logic files and folders.
  PathPatterns exclude;
  std::vector<std::string> architectures;  // None is all.
  Dialect dialect = Dialect::kHipblaslt;
  std::string kernels;  // The custom kernels' sources: a folder, or REV:PATH.

  // Rule names, "default" or "all".
  std::vector<std::string> select = {"default"};
  std::vector<std::string> ignore;
  std::map<std::string, Severity> severities;  // By rule, for all of its findings.
  std::vector<Exemption> exemptions;
  bool custom_kernels_only = false;

  std::string baseline;
  std::string write_baseline;  // Takes the findings in place of the sink.
  std::string known_bugs;
  bool strict_known_bugs = false;
  std::string since;  // A git revision.
  bool fix = false;

  int jobs = 0;  // 0 is one for each core.
  // If set, it is called like the sink's functions: from one thread at a time.
  std::function<void(size_t done, size_t files)> progress;
};

// Memory follows the files in flight. A malformed file is a finding. A file that cannot be read, or
// written back, makes the result an error, but only after the sink has had all the rest.
absl::StatusOr<Totals> Lint(const LintOptions& options, ReportSink& sink);

}  // namespace gemmlogic::lint
