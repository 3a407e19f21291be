// Chooses the findings for a format whose reader takes only so many.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gemmlogic/linter/output.h"

namespace gemmlogic::lint {

// A shortlist is given all findings of a run, and keeps no more of them than could be chosen.
class Shortlist {
 public:
  // An item is one finding, at its first occurrence.
  struct Item {
    const RuleInfo* rule;
    Severity severity;
    std::string path;
    Position position;
    // The message ends in the count of the repeats, if there are any.
    std::string message;
    uint64_t occurrences;
    // So many findings of the run came before this one.
    size_t order;
  };
  struct Choice {
    // The gravest come first, and within a severity they are in the order of the run.
    std::vector<Item> items;
    // This sentence counts what is left out, by rule. It is empty if nothing is.
    std::string left_out;
  };

  // At most `most` findings will be chosen, and no more with a Severity than its item of
  // `most_by_severity`, unless `detail` asks for all.
  Shortlist(Detail detail, size_t most, std::array<size_t, 3> most_by_severity);

  void Add(const FileReport& report);
  // Chooses errors before all else. Where not all fit, the rules take turns, so that a common
  // finding does not crowd out a rare one.
  Choice Choose() &&;

 private:
  // These are the findings of one rule with one severity.
  struct Group {
    std::vector<Item> items;
    uint64_t occurrences = 0;
  };

  // Returns how many findings with this severity may be chosen.
  size_t RoomFor(Severity severity) const;

  Detail detail_;
  size_t most_;
  std::array<size_t, 3> most_by_severity_;
  size_t count_ = 0;
  std::map<std::pair<Severity, absl::string_view>, Group> groups_;
};

}  // namespace gemmlogic::lint
