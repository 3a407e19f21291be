// One state of a logic tree, with all that decides its findings.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "file_linter.h"
#include "gate/baseline.h"
#include "gate/known_bugs.h"
#include "gate/settings_file.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "inputs.h"

namespace gemmlogic::lint {

// A side is what a run checks: the present tree or, for --since, that of an old revision. Each has
// its own options, files, kernels, baseline and known bugs.
struct Side {
  // Opens what `options` name, as it is at present or, if `revision` is not empty, as it was then.
  // What an old revision lacks or cannot give is no error: that side goes without, and a note says
  // so.
  static absl::StatusOr<std::unique_ptr<Side>> Open(LintOptions options,
                                                    const std::string& revision);

  // Runs the rules that compare files, and returns the findings about each of the inputs, less
  // those that it is exempt from. `summaries` has an item for each input, which may be null.
  std::vector<std::vector<Finding>> CheckTree(const Tree::Files& summaries) const;

  // Returns whether both sides judge a file alike that has the same rules on both.
  bool JudgesLike(const Side& other) const;

  const LintOptions options;
  const RuleSet rules;
  Inputs inputs;
  std::optional<KernelSources> kernels;
  // With LintOptions::write_baseline, these two are what that file held before.
  std::optional<SettingsFile> baseline_file;
  Baseline baseline;
  std::optional<SettingsFile> known_bugs_file;
  KnownBugs known_bugs;
  FileLinter linter = {.options = options, .rules = rules, .known_bugs = &known_bugs};
};

}  // namespace gemmlogic::lint
