// What the rules that look across files see: a small summary of each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gemmlogic/selector/predicates.h"
#include "paths.h"
#include "rule.h"

namespace gemmlogic::lint {

// A summary is what is kept of a logic file after its text and its model are gone.
struct FileSummary {
  // This is the value of a key in canonical spelling, and where the key stands.
  struct Written {
    std::string value;
    Position position;
  };
  // This is the number of a well-formed SolutionUID, and where it stands.
  struct Uid {
    uint64_t value;
    Position position;
  };
  // This is a table row: its RowIdentity(), its line, and the low half of the fingerprint of its
  // solution.
  struct Row {
    uint64_t identity;
    uint32_t line;
    uint32_t solution;
  };

  // Messages call the file by this path.
  std::string path;
  // This is its absolute path.
  std::string location;
  Folders folders;
  // This is true if the run takes in the folders beside the file's own, where its siblings lie.
  bool with_siblings = false;
  // This is Input::built.
  bool built = false;

  // The file has been read, and is to be judged, under this behaviour.
  Behavior behavior;
  // This is CheckedFile::legacy().
  bool legacy = false;

  LogicHeader header;
  std::string schedule;
  std::vector<std::string> device_names;
  std::string perf_metric;
  LibraryType library_type = LibraryType::kOther;
  // The key is empty if the file merges with nothing: it is not built, or its problem type has a
  // fault.
  std::optional<MergeKey> merge_key;
  // This is the problem type as it is written. It is kept only for files that RangeSiblings() may
  // pair.
  std::map<std::string, Written> written_type;

  Position architecture_position;
  Position devices_position;
  Position problem_type_position;
  Position library_type_position;

  std::vector<Uid> uids;
  // The rows are kept only if there is a merge key. All are taken to start at one column.
  std::vector<Row> rows;
  uint32_t row_column = 1;

  // Returns whether devices get solutions from the file: it is built, and selection asks for its
  // metric. It then has a problem type.
  bool selected_from() const { return merge_key && IsSelectedMetric(perf_metric); }
  // Returns the name of the target that the file is for.
  absl::string_view target() const { return HardwareOf(header).architecture; }
  // Returns the file's name without its folder.
  absl::string_view name() const { return BaseName(location); }
};

// Returns the summary of `file`. The caller fills in the paths and `with_siblings`.
FileSummary Summarize(const CheckedFile& file);

// Returns whether two versions of one file look alike to the rules that compare files, but for
// their positions, rows and UIDs.
bool SameHeader(const FileSummary& a, const FileSummary& b);

// Returns a query for the file's own problem type, on the part that the file is made for. The file
// must have a target and a problem type.
Query QueryOfType(const FileSummary& file);

// A tree shows a rule all files of the run, and takes its remarks about them.
class Tree {
 public:
  using Files = std::vector<const FileSummary*>;

  // Returns the files that have a summary, in the order of the run.
  virtual const Files& files() const = 0;
  // Reports `remark` in `file`, which must be one of files().
  virtual void Report(const FileSummary& file, Remark remark) = 0;

 protected:
  ~Tree() = default;
};

// Returns each set of two or more files that feed the same group of tables.
std::vector<Tree::Files> MergeGroups(const Tree& tree);

// Siblings are a file Range/NAME and the Equality/NAME beside it, which upstream wants to agree.
struct Siblings {
  const FileSummary* range;
  const FileSummary* equality;
};

// Returns all siblings in `tree`. A file without a sibling is left out.
std::vector<Siblings> RangeSiblings(const Tree& tree);

}  // namespace gemmlogic::lint
