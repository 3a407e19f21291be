// What the linter finds.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/rule_info.h"
#include "gemmlogic/logic/document.h"

namespace gemmlogic::lint {

struct Occurrence {
  Position position;
  // A digest of the solution or row that it is in, which moving and renumbering leave alone.
  uint32_t subject = 0;
};

// What --fix does at each occurrence of a finding.
struct Edit {
  enum class Kind : uint8_t { kNone, kReplaceValue, kRemoveMember };

  Kind kind = Kind::kNone;
  std::string replacement;
};

// The part of a source line around a position, fit to be printed.
struct Excerpt {
  std::string text;
  size_t caret = 0;  // Characters before the position.
};

// One message, with every place in a file to which it applies.
struct Finding {
  const RuleInfo* rule = nullptr;
  Severity severity = Severity::kError;
  // Tells it from the rule's other findings about one subject, in words that hold no line or index.
  std::string topic;
  std::string message;
  std::vector<Occurrence> occurrences;  // In the file's order; never empty.
  Excerpt excerpt;                      // Of the first occurrence.
  Edit edit;

  Position position() const { return occurrences.front().position; }
};

struct FileReport {
  std::string path;               // As the user would name it.
  std::vector<Finding> findings;  // In the order of their first occurrences.
};

// Findings are counted by their occurrences.
struct Totals {
  uint64_t files = 0;
  uint64_t solutions = 0;
  std::map<absl::string_view, std::array<uint64_t, 3>> by_rule;  // Indexed by Severity.
  uint64_t accepted = 0;  // By a baseline, or as a known bug.
  uint64_t fixable = 0;
  uint64_t fixed = 0;

  uint64_t Count(Severity severity) const {
    uint64_t count = 0;
    for (const auto& [rule, counts] : by_rule) count += counts[static_cast<size_t>(severity)];
    return count;
  }
};

// Takes the results as they come, from one thread at a time, in an order that does not depend on
// the number of threads.
class ReportSink {
 public:
  virtual ~ReportSink() = default;

  // Once for each logic file, clean or not. Then again for those with findings across files.
  virtual void Add(const FileReport& report) = 0;
  virtual void Finish(const Totals& totals) = 0;
};

}  // namespace gemmlogic::lint
