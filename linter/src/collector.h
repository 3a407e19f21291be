// Gathers the remarks about one file into findings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "rule.h"
#include "rule_set.h"

namespace gemmlogic::lint {

// Returns what baselines know a solution by: its fingerprint, or a digest of its name if it has
// none.
uint64_t SubjectOf(const LogicSolution& solution);

// Returns the Occurrence::value for a Remark::value, which is 0 only for an empty one.
uint32_t DigestOfValue(absl::string_view value);

// A collector makes one finding of all remarks with the same rule, severity, topic and message.
class Collector {
 public:
  // Adds a remark, and returns the index of the finding that it has become an occurrence of.
  uint32_t Add(const ActiveRule& rule, Remark remark);
  // Adds another occurrence to the finding with an index that Add() has returned.
  void Repeat(uint32_t finding, Occurrence occurrence) {
    findings_[finding].occurrences.push_back(occurrence);
  }

  // Returns the findings, in the order in which they were first added.
  std::vector<Finding> Take() && { return std::move(findings_); }

 private:
  std::vector<Finding> findings_;
  // Each finding is known by its rule, severity, kind of edit, topic and message, run together.
  absl::flat_hash_map<std::string, uint32_t> index_;
  std::string key_;
};

// Returns the findings that `remarks` make under `rule`, or none if that is not among `rules`.
std::vector<Finding> FindingsOf(const RuleSet& rules, const Rule& rule,
                                std::vector<Remark> remarks);

// Puts findings and their occurrences in the file's order, each place once, and takes their
// excerpts from `text`.
void Arrange(std::vector<Finding>& findings, absl::string_view text);

}  // namespace gemmlogic::lint
