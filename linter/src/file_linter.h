// Takes one file from its text to its findings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "checks.h"
#include "gemmlogic/internal/file_text.h"
#include "inputs.h"

namespace gemmlogic::lint {

class KnownBugs;

// An outcome is all that the run keeps of one file.
struct Outcome {
  // The findings are in no order until Arrange() has seen them.
  std::vector<Finding> findings;
  // The excerpts are taken from this text, which is the file's after any fixes.
  FileText text;
  // There is no summary of a file that takes no part in the rules that compare files.
  std::optional<FileSummary> summary;
  // If only the start of the file was read, this is its header, which has a problem type.
  std::optional<LogicHeader> peek;
  // This is the name of the target that the file is for, or empty if that is not known.
  std::string target;
  // This is true for a logic file, unless it is for an architecture that was not asked for.
  bool is_logic = false;
  uint64_t solutions = 0;
  uint64_t accepted = 0;
  uint64_t fixed = 0;
  // This is an error if the file could not be read, or could not be written back.
  absl::Status failure;
};

// A file linter holds what all files of a run share, which must outlive it. It is thread-safe.
struct FileLinter {
  // A file is peeked at, and summarized only if that shows too little. Or it is summarized, or also
  // checked, or checked and mended.
  enum class Task : uint8_t { kPeek, kSummarize, kCheck, kFix };

  const LintOptions& options;
  const RuleSet& rules;
  // Only logic for these targets is checked. An empty list stands for all targets.
  std::vector<const Target*> targets;
  const KernelSources* kernels = nullptr;
  KnownBugs* known_bugs = nullptr;

  // Reads `input` and does `task` with it.
  Outcome Run(const Input& input, Task task) const;
};

}  // namespace gemmlogic::lint
