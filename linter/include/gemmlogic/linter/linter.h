// Checks logic files. docs/ci-gate.md describes the options.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/linter/report.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

// Shell patterns that pick files below a folder. A pattern without a slash matches at any depth,
// and one that matches a folder matches all that is in it.
struct PathPatterns {
  // The patterns start at this folder, or at the current one if it is empty.
  std::string folder;
  // A file is picked if any of these matches it, so an empty list picks nothing.
  std::vector<std::string> patterns;
};

// The files, rules and settings of one run of Lint(). Only `paths` has to be set.
struct LintOptions {
  // An exemption turns the named rules off for the files that its patterns pick.
  struct Exemption {
    PathPatterns files;
    std::vector<std::string> rules;
  };

  // These logic files and folders are checked, each of which may be given as REV:PATH. A file that
  // several of them hold is checked once.
  std::vector<std::string> paths;
  // The files that these patterns pick are left out of the run.
  PathPatterns exclude;
  // Only logic for these targets is checked. An empty list stands for all targets.
  std::vector<std::string> architectures;
  // The files are read by the conventions of this project, and rules that do not apply to it are
  // left out.
  Dialect dialect = Dialect::kHipblaslt;
  // Handwritten kernels are checked against the sources in this folder, which may be given as
  // REV:PATH. If it is empty, their sources are not checked.
  std::string kernels;

  // These rules run. An item is the name of a rule, "default" for those that are not optional, or
  // "all".
  std::vector<std::string> select = {"default"};
  // These rules do not run, even if `select` names them. Whatever the rules, a file that cannot be
  // parsed as logic is an error.
  std::vector<std::string> ignore;
  // Every finding of a rule that is named here has the given severity in place of its own.
  std::map<std::string, Severity> severities;
  // These turn rules off for some of the files.
  std::vector<Exemption> exemptions;
  // If this is true, only solutions with handwritten kernels are checked, and the faults that keep
  // a file from loading.
  bool custom_kernels_only = false;

  // The findings that this baseline file holds are accepted and not reported. If it is empty, there
  // is no baseline.
  std::string baseline;
  // If this is not empty, all findings are written to this baseline, and the sink gets none of
  // them. Its entries for other files and rules stay. A file that is no baseline is an error.
  std::string write_baseline;
  // The solutions that this file names, in the format of upstream's known_bugs.yaml, are spared the
  // waivable rules. If the file does not exist, there are no known bugs.
  std::string known_bugs;
  // If this is true, a known bug whose solution now passes is an error.
  bool strict_known_bugs = false;
  // If this names a git revision, the findings that the files already had there are not reported.
  std::string since;
  // If this is true, the findings that carry an Edit are mended in place and not reported.
  bool fix = false;

  // So many files are checked at a time, where 0 stands for one on each core. The findings and
  // their order do not depend on it.
  int jobs = 0;
  // If this is set, it is called after each file, from one thread at a time.
  std::function<void(size_t done, size_t files)> progress;

  // The release of hipBLASLt that the logic is for. If this is empty, it is the default Behavior.
  std::optional<Behavior> profile;
  // These are the options that the files were checked with at `since`. If this is null, they were
  // the same as these.
  std::shared_ptr<const LintOptions> past;
  // If this is set, it is told what the user should know about the run, a sentence at a time.
  std::function<void(absl::string_view)> note;
};

// Checks the files that `options` names, gives the findings to `sink`, and returns their counts.
// Only the files that are being checked are held in memory, with a small summary of each other one.
//
// A malformed file is a finding. Wrong options are an error, as are options that leave no rule and
// a path that is an installed library. Paths without any logic file give NotFound.
// A file that cannot be read, or written back, also makes the result an error, but only
// after the sink has had all the rest.
absl::StatusOr<Totals> Lint(const LintOptions& options, ReportSink& sink);

}  // namespace gemmlogic::lint
