// What a rule is made of. Each stands in a file of its own below rules/, and catalog.cc lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "folders.h"
#include "gemmlogic/linter/report.h"
#include "gemmlogic/linter/rule_info.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

struct CheckedFile {
  const LogicFile& logic;
  absl::string_view text;
  absl::string_view name;  // Without its folder.
  const Folders& folders;
  Dialect dialect;

  // Whether it dates from before upstream told booleans from integers, and fnuz types from OCP's.
  bool legacy() const { return logic.header.version.starts_with("4."); }
};

// A file that upstream's build does not read.
struct OtherFile {
  absl::string_view start;  // Of its text.
  absl::string_view name;
  const Folders& folders;
};

// One occurrence of a finding.
struct Remark {
  Position at;
  const LogicSolution* solution = nullptr;  // The one that it is about, if any.
  uint64_t subject = 0;                     // Otherwise its row's RowIdentity(), if any.
  absl::string_view topic;
  std::string message;
  Severity at_most = Severity::kError;
  Edit edit;
};

class Reporter {
 public:
  virtual void Report(Remark remark) = 0;
  // At the value that `key` has in a solution.
  void Report(const LogicSolution& solution, Key key, std::string message,
              Severity at_most = Severity::kError, Edit edit = {});

 protected:
  ~Reporter() = default;
};

// The mapping in which a member stands.
enum class Section : uint8_t { kSolution, kDefaultSolution, kProblemType, kSupport };

inline bool BelongsIn(Section section, Key key) {
  if (!key.known()) return false;
  const KeyInfo::Scope scope = key.info().scope;
  if (section == Section::kSupport) return scope == KeyInfo::kSupport;
  return scope == KeyInfo::kBoth ||
         scope == (section == Section::kProblemType ? KeyInfo::kProblemType : KeyInfo::kSolution);
}

class Tree;

// A rule sets the hooks that it needs.
struct Rule {
  RuleInfo info;
  // The reader's faults of this kind are its findings.
  std::optional<Fault::Kind> fault;
  void (*check_file)(const CheckedFile& file, Reporter& reporter) = nullptr;
  // Solutions repeat most of their members, so it sees each distinct one once, and what it reports
  // is repeated for the rest. It must not depend on the solution.
  void (*check_member)(const CheckedFile& file, Section section, Member member,
                       Reporter& reporter) = nullptr;
  void (*check_other_file)(const OtherFile& file, Reporter& reporter) = nullptr;
  void (*check_tree)(Tree& tree) = nullptr;
};

}  // namespace gemmlogic::lint
