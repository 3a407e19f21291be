// Runs the rules' hooks.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "rule.h"
#include "rule_set.h"
#include "tree.h"

namespace gemmlogic::lint {

// Waivers say which solutions of a file are not held to the rules.
struct Waivers {
  // The solutions with these names are known bugs, and are spared the waivable rules.
  std::set<std::string, std::less<>> names;
  // If this is true, only handwritten kernels are judged, besides the reader's faults.
  bool generated_kernels = false;
};

// This is what the rules have found in one logic file.
struct FileFindings {
  // The findings are in no order until Arrange() has seen them.
  std::vector<Finding> findings;
  // So many remarks were dropped because they were about known bugs.
  uint64_t waived = 0;
  // These known bugs have spared the file an error.
  std::set<std::string> still_failing;
};

// Runs the rules that judge one logic file, and turns the reader's faults into findings.
FileFindings CheckFile(const CheckedFile& file, const RuleSet& rules, const Waivers& waivers);

// Returns the error for YAML that gemmlogic reads and upstream's build does not, which no choice of
// rules turns off.
Finding SyntaxFinding(const Fault& fault);

// Runs the rules that judge a file which is not named as logic.
std::vector<Finding> CheckOtherFile(const OtherFile& file, const RuleSet& rules);

// Runs the rules that compare files, and returns the findings about each of `files`, in their
// order. An item may be null, for a file without a summary, and then gets no findings.
std::vector<std::vector<Finding>> CheckTree(const Tree::Files& files, const RuleSet& rules);

}  // namespace gemmlogic::lint
