// Upstream's known_bugs.yaml: solutions that are let through, by file and name.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "inputs.h"
#include "rule.h"

namespace gemmlogic::lint {

class SettingsFile;

// Thread-safe once it is read.
class KnownBugs {
 public:
  absl::Status Read(const SettingsFile& settings);

  std::set<std::string, std::less<>> NamesIn(const Input& input) const;
  // Says which of a file's known bugs still fail, after every waivable rule has run over it.
  void MarkChecked(const Input& input, const LogicFile& file,
                   const std::set<std::string>& still_failing);
  // About the entries whose solutions now pass. One that names no solution is not stale.
  std::vector<Remark> Stale() const;

 private:
  struct Bug {
    Position position;
    bool passes = false;
  };

  std::mutex mutex_;
  std::map<std::string, std::map<std::string, Bug, std::less<>>> files_;
};

}  // namespace gemmlogic::lint
