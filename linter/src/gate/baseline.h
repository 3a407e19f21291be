// Findings that are accepted for now. docs/ci-gate.md has the format.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/report.h"
#include "inputs.h"
#include "rule.h"
#include "rule_set.h"

namespace gemmlogic::lint {

class SettingsFile;

// Add() and Subtract() are thread-safe.
class Baseline {
 public:
  absl::Status Read(const SettingsFile& settings);
  absl::Status Write(const std::string& path) const;

  void Add(const std::string& name, const std::vector<Finding>& findings);
  // Takes out the occurrences that it holds, and counts them. Each entry serves once.
  uint64_t Subtract(const Input& input, std::vector<Finding>& findings);

  // Says that the rules have run over all of a file, so that its unused entries are stale.
  void MarkChecked(const Input& input, const RuleSet& rules);
  // About the entries that nothing has used, at their places in the file that was read. `root` is
  // that of the run's inputs.
  std::vector<Remark> Stale(const std::string& root) const;

 private:
  struct Kind {
    std::string rule;
    std::string topic;
    Severity severity;

    auto operator<=>(const Kind&) const = default;
  };
  struct Subject {
    uint32_t digest;
    uint32_t unused;
  };
  struct Entry {
    std::vector<Subject> subjects;  // By digest, each once.
    Position position;
    bool checked = false;

    void Add(std::vector<uint32_t> digests);
    bool Use(uint32_t digest);
  };
  struct File {
    std::map<Kind, Entry> entries;
    Position position;
  };

  absl::Status ReadEntry(const SettingsFile& settings, Node node, File& file);

  std::mutex mutex_;
  std::map<std::string, File> files_;
  std::string anchor_;  // The folder at which its paths start, once a file has shown that.
};

}  // namespace gemmlogic::lint
