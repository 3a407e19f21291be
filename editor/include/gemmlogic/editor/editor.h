// Edits logic files as text, and checks the result by its meaning. Part of gemmlogic::editor.
//
// What does not change keeps its bytes. Each new text is read again and compared with what was
// meant, and no file is replaced until all of them have passed and stand on the disk. A file keeps
// its owner and mode. It is an error if one is read-only or was changed by another program
// meanwhile, or if an input has a fault, an anchor or an alias. docs/editing.md has the rules.
//
// The structs grow only at their ends, so set their members by name.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic::editor {

// What every kind of edit takes.
struct CommonOptions {
  // The release whose built-in values fill in what a solution leaves out.
  Behavior behavior;
  // Whether to do everything but write.
  bool dry_run = false;
  // The number of threads, or 0 for one on each core. No result depends on it.
  int jobs = 0;
};

// How many solutions or rows an edit dealt with in each way.
struct Counts {
  uint64_t added = 0;
  uint64_t replaced = 0;
  uint64_t removed = 0;
  // Merge() counts here the solutions that the base had already, and the rows of the base that
  // stay although a new file has their size. Other edits leave it at 0.
  uint64_t kept = 0;
};

// A row that Merge() added or replaced.
struct NewRow {
  // Its index among the rows of the merged file, and the line on which it stands there.
  uint32_t row = 0;
  uint32_t line = 0;
  // Its key as it is written.
  std::string size;
  // Why selection would not pick it. This is empty if it would, or if nobody has asked.
  std::string not_picked;
};

// A place that both sides of a three-way merge changed, and differently.
struct Conflict {
  // This is "size", "solution" or "header".
  std::string kind;
  // A sentence that names the place and says what each side did.
  std::string message;
};

// What an edit did to one file, or would do in a dry run.
struct FileReport {
  // The file that is written, as the user would name it.
  std::string path;
  // For Merge(), the same file within the merged tree, and the files that went into it.
  std::string tree_path;
  std::vector<std::string> sources;
  // Whether the base had no such file, and whether its text differs from the base's.
  bool created = false;
  bool changed = false;
  Counts solutions;
  Counts rows;
  // The header fields that got another value.
  std::vector<std::string> header;
  std::vector<NewRow> new_rows;
  // Whether MergeOptions::review has put every one of `new_rows` to the selector.
  bool selection_checked = false;
  std::vector<Conflict> conflicts;
  // Sentences about whatever else was done or left undone.
  std::vector<std::string> notes;
};

// What an edit did to all the files that it read, in an order that no thread changes.
struct Report {
  bool dry_run = false;
  std::vector<FileReport> files;
};

// Returns the line of JSON that `merge`, `merge-driver` and `edit` print.
std::string ReportJson(const Report& report);

// Which row stays if the base and a new file both have a size.
enum class Keep : uint8_t {
  kNew,
  kFaster,  // It is an error if the solutions differ and a speed is not recorded.
  kOld,
};

// What Merge() merges.
struct MergeOptions {
  CommonOptions common;
  // A logic file or a folder of them.
  std::string base;
  // Files and folders, which are merged in this order. Of a folder that has 3_LibraryLogic folders
  // below it, only those are read.
  std::vector<std::string> additions;
  // The file or folder that gets the whole result. If it is empty, `base` is rewritten.
  std::string output;
  Keep keep = Keep::kNew;
  // If this is set, it sees the merged tree before anything is written, and may add to the report.
  // Its error ends the merge. analysis::MergeAndCheck() sets it.
  std::function<absl::Status(const SourceTree& merged, Report& report)> review;
};

// Merges tuning results into logic. Files are paired by hardware, problem type and library type. A
// file without a partner is added if the base is a folder, and is an error if it is a file.
absl::StatusOr<Report> Merge(const MergeOptions& options);

// The three versions of a file that git hands to a merge driver.
struct ThreeWayOptions {
  CommonOptions common;
  // The ancestor may be an empty file, if both sides added theirs. `ours` gets the result.
  std::string ancestor;
  std::string ours;
  std::string theirs;
  // The name by which messages call the file, or empty to use those above.
  std::string path;
};

// Merges by meaning what two sides did to one file. A conflict is no error: the report lists it,
// and the text has git's markers at that place.
absl::StatusOr<Report> MergeThreeWay(const ThreeWayOptions& options);

// A solution as it stands before an edit. The file is a path, or is relative to an edited folder.
struct SolutionName {
  std::string file;
  uint32_t position = 0;
};

// What the numbers in a file's rows stand for, where SolutionIndex and position disagree.
enum class RowsBy : uint8_t { kNotGiven, kIndex, kPosition };

// What Edit() does, in the order of the members from `rows_by` on.
struct EditOptions {
  CommonOptions common;
  // Logic files and folders.
  std::vector<std::string> paths;
  // If this is given, rows and indices are made to agree. By index, a row whose solution is gone is
  // removed.
  RowsBy rows_by = RowsBy::kNotGiven;
  // Parameters and header fields with their new values as YAML. A key of the problem type is
  // written "ProblemType.KEY".
  std::vector<Parameter> set;
  // The solutions that `set` is for. If there are none, it is for all.
  std::vector<SolutionName> solutions;
  // These solutions go, with their rows.
  std::vector<SolutionName> remove;
  // Whether the first of equal solutions takes the rows of the others, which go.
  bool dedupe = false;
  // Whether solutions that no row names go. Files without a table keep all of theirs.
  bool prune = false;
  // Whether files in the list layout become mappings.
  bool to_mapping = false;
};

// Edits files in place. It is an error if a name in the options matches no solution.
absl::StatusOr<Report> Edit(const EditOptions& options);

}  // namespace gemmlogic::editor
