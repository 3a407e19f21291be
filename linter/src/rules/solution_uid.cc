#include <utility>
#include <vector>

#include "repeats.h"
#include "rule.h"
#include "tree.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckUidsOfFile(const CheckedFile& file, Reporter& reporter) {
  if (const Member preset = file.logic.defaults->own("SolutionUID"); preset.value().has_value()) {
    reporter.Report({.at = preset.position(),
                     .topic = "DefaultSolution",
                     .message = "DefaultSolution would give every solution the same SolutionUID"});
  }
  for (const LogicSolution& solution : file.logic.solutions) {
    const Node uid = solution.written->own("SolutionUID").value();
    if (!uid.present()) continue;
    if (!ParseUid(uid.text())) {
      reporter.Report(
          solution, "SolutionUID",
          absl::StrCat(AsYaml(uid), " is not 0u and a non-zero 64-bit number in base 62"));
    } else if (!solution.index) {
      reporter.Report(solution, "SolutionUID",
                      "a SolutionUID needs an integer SolutionIndex beside it");
    }
  }
}

void CheckTree(Tree& tree) {
  std::vector<std::pair<const FileSummary*, const FileSummary::Uid*>> uids;
  for (const FileSummary* file : tree.files()) {
    for (const FileSummary::Uid& uid : file->uids) uids.emplace_back(file, &uid);
  }
  for (const auto [first, again] :
       FindRepeats(uids.size(), [&](size_t i) { return uids[i].second->value; })) {
    const auto [file, uid] = uids[again];
    tree.Report(*file, {.at = uid->position,
                        .subject = uid->value,
                        .topic = "repeated",
                        .message = absl::StrCat("this SolutionUID is already used at ",
                                                uids[first].first->path, ":",
                                                uids[first].second->position.line)});
  }
}

}  // namespace

extern const Rule kSolutionUid = {
    .info =
        {
            .name = "solution-uid",
            .severity = Severity::kError,
            .what = "A SolutionUID is malformed, or not unique in the tree.",
            .why = "Users pin solutions by it, so a copy of one would give them another kernel. It "
                   "is `0u` and a non-zero 64-bit number in base 62, and stands beside an integer "
                   "SolutionIndex.",
            .example = "- SolutionUID: 0uR2gI270f1q\n"
                       "- SolutionUID: 0uR2gI270f1q  # copied with its solution",
            .fix = "Give the new solution a UID of its own.",
        },
    .check_file = CheckUidsOfFile,
    .check_tree = CheckTree,
};

}  // namespace gemmlogic::lint
