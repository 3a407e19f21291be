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

// This is what a rule sees of one logic file, which may have faults.
struct CheckedFile {
  const LogicFile& logic;
  // The name is without its folder.
  absl::string_view name;
  const Folders& folders;
  Dialect dialect;
  // These two are Input::built and Input::named.
  bool built;
  bool named;
  // The file has been read, and is to be judged, under this behaviour.
  Behavior behavior;

  // Returns whether the build of its tree leaves the file out. One that was itself an argument is
  // judged in full, since it may be a pipe or a draft under any name.
  bool left_out() const { return !built && !named; }
  // Returns whether the file dates from before upstream told booleans from integers, and fnuz types
  // from OCP's.
  bool legacy() const { return logic.header.version.starts_with("4."); }
};

// This is what a rule sees of a file whose name keeps upstream's build from reading it.
struct OtherFile {
  // These are the first bytes of its text, or none if it cannot be read.
  absl::string_view start;
  absl::string_view name;
  const Folders& folders;
};

// A remark is what a rule says about one place. It becomes an occurrence of a finding.
struct Remark {
  Position at;
  // This is the solution that the remark is about, or null if it is about none.
  const LogicSolution* solution = nullptr;
  // Without a solution, baselines know the remark by this number, such as a RowIdentity().
  uint64_t subject = 0;
  absl::string_view topic;
  // This is the value that is at fault, in a spelling that no release changes. A baseline that
  // accepts the remark does not accept it with another value.
  std::string value;
  std::string message;
  // The finding has the milder of this and the rule's own severity.
  Severity at_most = Severity::kError;
  Edit edit;
};

// A reporter takes the remarks of one rule about one file.
class Reporter {
 public:
  virtual void Report(Remark remark) = 0;
  // Reports at the value that `key` has in `solution`, with the key as the topic and that as the
  // value.
  void Report(const LogicSolution& solution, Key key, std::string message,
              Severity at_most = Severity::kError, Edit edit = {});

 protected:
  ~Reporter() = default;
};

// A section is the kind of mapping in which a member stands.
enum class Section : uint8_t { kSolution, kDefaultSolution, kConfig, kProblemType, kSupport };

// Returns whether `key` has an effect in `section`. An unknown key belongs nowhere.
inline bool BelongsIn(Section section, Key key) {
  if (!key.known()) return false;
  const KeyInfo::Scope scope = key.info().scope;
  if (section == Section::kSupport) return scope == KeyInfo::kSupport;
  return scope == KeyInfo::kBoth ||
         scope == (section == Section::kProblemType ? KeyInfo::kProblemType : KeyInfo::kSolution);
}

class Tree;

// A rule is its description and the hooks that it needs. It leaves the other hooks null.
struct Rule {
  RuleInfo info;
  // The reader's faults of this kind are its findings.
  std::optional<Fault::Kind> fault;
  // This is called for each file that has an architecture or a list of solutions.
  void (*check_file)(const CheckedFile& file, Reporter& reporter) = nullptr;
  // This is called for the members of the problem type, of DefaultSolution, of the solutions and of
  // their custom.config. Solutions repeat most of their members, so it sees each distinct one once,
  // and what it reports is repeated for the rest. It must therefore not depend on the solution.
  void (*check_member)(const CheckedFile& file, Section section, Member member,
                       Reporter& reporter) = nullptr;
  // This is called for each file that is not named as logic.
  void (*check_other_file)(const OtherFile& file, Reporter& reporter) = nullptr;
  // This is called once, after all files, with their summaries. Under --since it sees only the
  // files that gate/reach.cc brings together, so it must compare no others.
  void (*check_tree)(Tree& tree) = nullptr;
};

}  // namespace gemmlogic::lint
