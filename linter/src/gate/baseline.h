// Findings that are accepted until they are mended. docs/ci-gate.md has the format.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/report.h"
#include "inputs.h"
#include "rule.h"
#include "rule_set.h"

namespace gemmlogic::lint {

class SettingsFile;

// A baseline counts accepted occurrences by file, rule, topic, severity, subject and value. It
// knows a file by its absolute path and by the name of its target, which is empty where that is not
// known. Add(), Subtract() and MarkChecked() are thread-safe.
class Baseline {
 public:
  // Write() writes this version of the format, and Read() also takes the earlier ones.
  static constexpr int kVersion = 2;

  // Takes the entries of a baseline file, and places them in the tree of `inputs`, which may be a
  // copy of the one that it was written for unless it is `to_be_rewritten`. A malformed entry is an
  // error that names its line.
  absl::Status Read(const SettingsFile& settings, const Inputs& inputs, bool to_be_rewritten);
  // Replaces the file at `path` with the entries that have not been used. Their paths start at
  // `folder`, or as far above it as they need to.
  absl::Status Write(const std::string& path, const std::string& folder) const;

  // Accepts every occurrence of `findings` in the file at `location`.
  void Add(const std::string& location, absl::string_view target,
           const std::vector<Finding>& findings);
  // Adds the unused entries of `old` that the run can say nothing about, since it has not checked
  // their file or has not run their rule.
  void AddUnjudged(const Baseline& old);
  // Takes the accepted occurrences out of `findings`, and returns their number. Each accepted
  // occurrence serves once.
  uint64_t Subtract(const std::string& location, absl::string_view target,
                    std::vector<Finding>& findings);

  // Says that the rules have run over all of a file, so that its unused entries are stale. The run
  // has taken in the folder `run_root`.
  void MarkChecked(const Input& input, const std::string& run_root, const RuleSet& rules);
  // Returns remarks about the entries that nothing has used, at their places in the file that was
  // read.
  std::vector<Remark> Stale() const;

 private:
  struct Kind {
    std::string rule;
    std::string topic;
    Severity severity;

    auto operator<=>(const Kind&) const = default;
  };
  // These are Occurrence::subject and Occurrence::value. Here a value of 0 stands for any.
  using Identity = std::pair<uint32_t, uint32_t>;
  struct Subject {
    Identity identity;
    uint32_t unused;
  };
  // An entry holds the subjects of one Kind in one file, each once and in the order of their
  // identities.
  struct Entry {
    std::vector<Subject> subjects;
    Position position;
    bool checked = false;

    // Returns the identity of each unused occurrence.
    std::vector<Identity> Unused() const;
    void Add(std::vector<Identity> identities);
    // Uses up one occurrence with this identity, or returns false if none is left.
    bool Use(Identity identity);
  };
  struct File {
    std::map<Kind, Entry> entries;
    std::string target;
    // The rest is known only of a file that Read() has taken.
    std::string name;
    Position position;
    bool gone = false;

    bool IsFor(absl::string_view other) const {
      return target.empty() || other.empty() || target == other;
    }
  };

  static absl::Status ReadEntry(const SettingsFile& settings, Node node, File& file);
  absl::Status Place(std::map<std::string, File> by_name, const SettingsFile& settings,
                     const Inputs& inputs, bool to_be_rewritten);

  std::mutex mutex_;
  std::map<std::string, File> files_;
  // The paths that were read start at this folder. It is empty if none were.
  std::string root_;
};

}  // namespace gemmlogic::lint
