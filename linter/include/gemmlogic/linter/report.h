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

// An occurrence is one place in a file to which a finding applies.
struct Occurrence {
  Position position;
  // This is a digest of the solution or row that the place is in, which moving and renumbering
  // leave alone. It is 0 for a finding about the file as a whole.
  uint32_t subject = 0;
  // This is a digest of the value that is at fault, so that accepting one value does not accept
  // another. It is 0 if the finding is about no value.
  uint32_t value = 0;
};

// An edit says what --fix does at each occurrence of a finding.
struct Edit {
  // It does nothing, replaces the value that starts there, or removes the key that starts there
  // together with its value.
  enum class Kind : uint8_t { kNone, kReplaceValue, kRemoveMember };

  Kind kind = Kind::kNone;
  // For kReplaceValue this is the new value, as YAML. Otherwise it is empty.
  std::string replacement;
};

// An excerpt is the part of a source line around a position, fit to be printed.
struct Excerpt {
  // The text has no control characters. It is empty if the line is blank or could not be read.
  std::string text;
  // So many bytes of `text` stand before the position.
  size_t caret = 0;
};

// A finding is one message of a rule, with every place in one file to which it applies.
struct Finding {
  // The rule that found it is one of Rules(), and is never null in a report.
  const RuleInfo* rule = nullptr;
  Severity severity = Severity::kError;
  // The topic tells the finding from the rule's others about the same subject, in words that hold
  // no line or index. It is usually a key, and may be empty.
  std::string topic;
  // The message says what is wrong, on one line.
  std::string message;
  // The occurrences are in the file's order, and there is at least one.
  std::vector<Occurrence> occurrences;
  // The excerpt shows the first occurrence.
  Excerpt excerpt;
  // The edit is of Kind::kNone if --fix cannot mend the finding.
  Edit edit;

  // Returns the position of the first occurrence.
  Position position() const { return occurrences.front().position; }
};

// A report holds findings about one file. It holds none if the file is clean.
struct FileReport {
  // The path is spelt as the user would name the file.
  std::string path;
  // The findings are in the order of their first occurrences.
  std::vector<Finding> findings;
};

// The totals count what a whole run has checked and found. A finding counts once for each of its
// occurrences.
struct Totals {
  // So many logic files were checked, with so many solutions in them.
  uint64_t files = 0;
  uint64_t solutions = 0;
  // For the name of each rule, these are its reported findings, indexed by Severity. A rule without
  // findings has no entry.
  std::map<absl::string_view, std::array<uint64_t, 3>> by_rule;
  // So many findings were not reported because a baseline or a known bug accepts them.
  uint64_t accepted = 0;
  // So many of the reported findings carry an Edit. It is 0 in a run with LintOptions::fix.
  uint64_t fixable = 0;
  // So many edits were made by LintOptions::fix.
  uint64_t fixed = 0;
  // So many of `files` are as they were at LintOptions::since, and were read only as far as a
  // change could put them at fault. They count neither in `solutions` nor in `accepted`.
  uint64_t unchanged = 0;

  // Returns the number of reported findings with exactly this severity, over all rules.
  uint64_t Count(Severity severity) const {
    uint64_t count = 0;
    for (const auto& [rule, counts] : by_rule) count += counts[static_cast<size_t>(severity)];
    return count;
  }
};

// A sink takes the results of a run as they come. It is called from one thread at a time, in an
// order that does not depend on the number of threads.
class ReportSink {
 public:
  virtual ~ReportSink() = default;

  // Takes the findings about one file. It is called once for each logic file, clean or not, and for
  // any other file that has findings. Later it is called again for the files with findings of the
  // rules that compare files.
  virtual void Add(const FileReport& report) = 0;
  // Ends the run, after the last Add(). It is not called if the run could not start, or could not
  // write its baseline.
  virtual void Finish(const Totals& totals) = 0;
};

}  // namespace gemmlogic::lint
