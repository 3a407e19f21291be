#include <algorithm>
#include <utility>
#include <vector>

#include "repeats.h"
#include "rule.h"
#include "tree.h"

namespace gemmlogic::lint {
namespace {

// Unlike a search for an exact size, the others pass over the rows of a type that does not fit.
bool Compete(const FileSummary& a, const FileSummary& b) {
  return a.library_type == b.library_type && (Info(a.library_type).rows == RowMeaning::kExactSize ||
                                              a.header.problem_type == b.header.problem_type);
}

void CheckTable(const Tree::Files& files, Tree& tree) {
  std::vector<std::pair<const FileSummary*, const FileSummary::Row*>> rows;
  for (const FileSummary* file : files) {
    for (const FileSummary::Row& row : file->rows) rows.emplace_back(file, &row);
  }
  for (const auto [first, again] :
       FindRepeats(rows.size(), [&](size_t i) { return rows[i].second->identity; })) {
    const auto [other_file, other_row] = rows[first];
    const auto [file, row] = rows[again];
    if (file == other_file || row->solution == other_row->solution) continue;
    tree.Report(*file,
                {.at = {row->line, file->row_column},
                 .subject = row->identity,
                 .message = absl::StrCat("this size has another solution in ", other_file->path)});
  }
}

void CheckSizeConflict(Tree& tree) {
  for (Tree::Files& files : MergeGroups(tree)) {
    std::erase_if(files, [](const FileSummary* file) { return file->rows.empty(); });
    while (!files.empty()) {
      const FileSummary& first = *files.front();
      const auto rest = std::ranges::stable_partition(
          files, [&](const FileSummary* file) { return Compete(first, *file); });
      if (rest.begin() - files.begin() > 1) CheckTable({files.begin(), rest.begin()}, tree);
      files.erase(files.begin(), rest.begin());
    }
  }
}

}  // namespace

extern const Rule kSizeConflict = {
    .info =
        {
            .name = "size-conflict",
            .severity = Severity::kWarning,
            .what = "Files that merge into one table give one size different solutions.",
            .why = "Which one is used depends on their speeds or on the order of the merge, so one "
                   "tuning is lost. In an Equality table only the first row is tried, even where "
                   "its solution does not take the problem.",
            .example = "# Equality/a.yaml\n"
                       "- - [512, 512, 1, 512]\n"
                       "  - [0, 0.0]\n"
                       "# Equality/a_custom.yaml\n"
                       "- - [512, 512, 1, 512]\n"
                       "  - [3, 0.0]",
            .fix = "Keep the row in one of the files.",
            .in_rocblas = false,
        },
    .check_tree = CheckSizeConflict,
};

}  // namespace gemmlogic::lint
