// Takes one file from its text to its findings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "checks.h"
#include "gemmlogic/logic/reader.h"
#include "inputs.h"

namespace gemmlogic::lint {

class KnownBugs;

struct Outcome {
  std::vector<Finding> findings;  // In no order.
  std::string text;               // To quote from.
  std::optional<FileSummary> summary;
  bool is_logic = false;  // And of an architecture that was asked for.
  uint64_t solutions = 0;
  uint64_t accepted = 0;
  uint64_t fixed = 0;
  absl::Status failure;  // To read the file, or to write it back.
};

// Thread-safe. What it refers to must outlive it.
struct FileLinter {
  enum class Task : uint8_t { kSummarize, kCheck, kFix };

  const LintOptions& options;
  const RuleSet& rules;
  std::vector<const Target*> targets;  // None is all.
  const KernelSources* kernels = nullptr;
  KnownBugs* known_bugs = nullptr;

  Outcome Run(const Input& input, Task task) const;
};

}  // namespace gemmlogic::lint
