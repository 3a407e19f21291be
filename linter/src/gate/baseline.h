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

// A baseline counts accepted occurrences by file, rule, topic, severity and subject. Add(),
// Subtract() and MarkChecked() are thread-safe.
class Baseline {
 public:
  // Adds the entries of a baseline file. A malformed entry is an error that names its line.
  absl::Status Read(const SettingsFile& settings);
  // Replaces the file at `path` with the entries that have not been used.
  absl::Status Write(const std::string& path) const;

  // Accepts every occurrence of `findings` in the file that baselines call `name`.
  void Add(const std::string& name, const std::vector<Finding>& findings);
  // Takes the accepted occurrences out of `findings`, and returns their number. Each accepted
  // occurrence serves once.
  uint64_t Subtract(const Input& input, std::vector<Finding>& findings);

  // Says that the rules have run over all of a file, so that its unused entries are stale.
  void MarkChecked(const Input& input, const RuleSet& rules);
  // Returns remarks about the entries that nothing has used, at their places in the file that was
  // read. `root` is that of the run's inputs.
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
  // An entry holds the subjects of one Kind in one file, each once and in the order of their
  // digests.
  struct Entry {
    std::vector<Subject> subjects;
    Position position;
    bool checked = false;

    void Add(std::vector<uint32_t> digests);
    // Uses up one occurrence of this subject, or returns false if none is left.
    bool Use(uint32_t digest);
  };
  struct File {
    std::map<Kind, Entry> entries;
    Position position;
  };

  absl::Status ReadEntry(const SettingsFile& settings, Node node, File& file);

  std::mutex mutex_;
  std::map<std::string, File> files_;
  // The baseline's paths start at this folder. It is empty until a file has shown that.
  std::string anchor_;
};

}  // namespace gemmlogic::lint
