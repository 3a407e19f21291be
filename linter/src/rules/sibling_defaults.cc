#include <set>

#include "absl/strings/str_join.h"
#include "rule.h"
#include "tree.h"

namespace gemmlogic::lint {
namespace {

void AddUnmatched(const FileSummary& file, const FileSummary& other, std::set<std::string>& keys) {
  for (const auto& [key, written] : file.written_type) {
    const auto match = other.written_type.find(key);
    if (match == other.written_type.end() || match->second.value != written.value) keys.insert(key);
  }
}

void CheckSiblingDefaults(Tree& tree) {
  for (const auto [range, equality] : RangeSiblings(tree)) {
    if (!range->header.problem_type || range->header.problem_type != equality->header.problem_type)
      continue;
    std::set<std::string> keys;
    AddUnmatched(*range, *equality, keys);
    AddUnmatched(*equality, *range, keys);
    if (keys.empty()) continue;
    const std::string list = absl::StrJoin(keys, ", ");
    tree.Report(*range,
                {.at = range->problem_type_position,
                 .topic = list,
                 .message = absl::StrCat("ProblemType equals that of ", equality->path,
                                         " after defaults, but differs as written in ", list)});
  }
}

}  // namespace

extern const Rule kSiblingDefaults = {
    .info =
        {
            .name = "sibling-defaults",
            .severity = Severity::kWarning,
            .what = "`Range/NAME` and `Equality/NAME` have the same problem type, but spell it "
                    "differently.",
            .why = "Nothing is selected differently, but upstream's tests have compared the two as "
                   "written. Its merge tool writes defaults out in the file that it touches, and "
                   "that has blocked its main branch.",
            .example = "# Equality/a.yaml\n"
                       "MXBlockA: 0\n"
                       "# Range/a.yaml has no MXBlockA",
            .fix = "Write the same keys in both files.",
            .in_rocblas = false,
        },
    .check_tree = CheckSiblingDefaults,
};

}  // namespace gemmlogic::lint
