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

// This holds the list of known bugs, and which of them now pass. After Read() it is thread-safe.
class KnownBugs {
 public:
  // Takes the entries under `skips`, whose paths start at or above the arguments of the run. One
  // without a path or a solution name is an error.
  absl::Status Read(const SettingsFile& settings, const Inputs& inputs);

  // Returns the names of the solutions that are known bugs in `input`, or none if the list does not
  // have the file.
  std::set<std::string, std::less<>> NamesIn(const Input& input) const;
  // Says which of a file's known bugs still fail, after every waivable rule has run over it.
  void MarkChecked(const Input& input, const LogicFile& file,
                   const std::set<std::string>& still_failing);
  // Returns remarks about the entries whose solutions now pass. One that names no solution is not
  // stale.
  std::vector<Remark> Stale() const;

 private:
  struct Bug {
    Position position;
    bool passes = false;
  };

  // Returns what the list would call `input`, or an empty string if it lies outside the list's
  // tree.
  std::string NameOf(const Input& input) const;

  std::mutex mutex_;
  // The list's paths start at this folder. It is empty if none of them was found.
  std::string start_;
  std::map<std::string, std::map<std::string, Bug, std::less<>>> files_;
};

}  // namespace gemmlogic::lint
