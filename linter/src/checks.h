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

// Which solutions of a file are not held to the rules.
struct Waivers {
  std::set<std::string, std::less<>> names;  // Of known bugs.
  bool generated_kernels = false;            // With it, only the reader's faults concern the file.
};

struct FileFindings {
  std::vector<Finding> findings;  // In no order.
  uint64_t waived = 0;
  std::set<std::string> still_failing;  // The known bugs that spared the file an error.
};

FileFindings CheckFile(const CheckedFile& file, const RuleSet& rules, const Waivers& waivers);
std::vector<Finding> CheckOtherFile(const OtherFile& file, const RuleSet& rules);
// The findings about each of `files`, which has null for those without a summary.
std::vector<std::vector<Finding>> CheckTree(const Tree::Files& files, const RuleSet& rules);

}  // namespace gemmlogic::lint
