// Gathers the remarks about one file into findings.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "rule.h"
#include "rule_set.h"

namespace gemmlogic::lint {

// What baselines know a solution by.
uint64_t SubjectOf(const LogicSolution& solution);

class Collector {
 public:
  // Gives the index of the finding that the remark has become an occurrence of.
  uint32_t Add(const ActiveRule& rule, Remark remark);
  void Repeat(uint32_t finding, Occurrence occurrence) {
    findings_[finding].occurrences.push_back(occurrence);
  }

  // In no order.
  std::vector<Finding> Take() && { return std::move(findings_); }

 private:
  std::vector<Finding> findings_;
  std::unordered_map<std::string, uint32_t> index_;
};

// None unless the rule is active.
std::vector<Finding> FindingsOf(const RuleSet& rules, const Rule& rule,
                                std::vector<Remark> remarks);

// Puts findings and their occurrences in the file's order, each place once, and quotes `text`.
void Arrange(std::vector<Finding>& findings, absl::string_view text);

}  // namespace gemmlogic::lint
