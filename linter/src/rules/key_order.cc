#include <algorithm>
#include <utility>

#include "rule.h"

namespace gemmlogic::lint {
namespace {

constexpr Key kLeading[] = {"SolutionIndex", "SolutionUID", "KernelNameMin", "SolutionNameMin"};

// Reports the first key that is out of order, if there is one.
bool CheckOrder(Node mapping, bool with_leading, Reporter& reporter) {
  const auto rank = [&](Member member) {
    return std::pair(with_leading ? std::ranges::find(kLeading, member.key()) : nullptr,
                     member.name());
  };
  for (size_t i = 1; mapping.is_mapping() && i < mapping.size(); ++i) {
    const Member before = mapping.member(i - 1);
    const Member member = mapping.member(i);
    if (rank(before) <= rank(member)) continue;
    reporter.Report({.at = member.position(),
                     .message = absl::StrCat(member.name(), " belongs before ", before.name())});
    return false;
  }
  return true;
}

// Whether two mappings have the same known keys in the same order.
bool SameKeys(Node a, Node b) {
  if (a.size() != b.size() || !a.is_mapping() || !b.is_mapping()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a.member(i).key() != b.member(i).key() || !a.member(i).key().known()) return false;
  }
  return true;
}

void CheckKeyOrder(const CheckedFile& file, Reporter& reporter) {
  Node ordered;
  for (const LogicSolution& solution : file.logic.solutions) {
    const Node keys = solution.written->node();
    if (!SameKeys(keys, ordered) && !CheckOrder(keys, file.logic.mapping_layout(), reporter))
      return;
    if (!CheckOrder(solution.written->own("InternalSupportParams").value(), false, reporter))
      return;
    ordered = keys;
  }
}

}  // namespace

extern const Rule kKeyOrder = {
    .info =
        {
            .name = "key-order",
            .severity = Severity::kError,
            .what = "A solution's keys are not in upstream's order.",
            .why = "That is ASCII order, also inside InternalSupportParams, but that in the "
                   "mapping layout SolutionIndex, SolutionUID, KernelNameMin and SolutionNameMin "
                   "come first. It keeps diffs small. A file has one finding, so with `--since` "
                   "one that was unordered before is let through.",
            .example = "MacroTile0: 64\n"
                       "DepthU: 32",
            .fix = "Sort the keys.",
            .optional = true,
            .in_rocblas = false,
        },
    .check_file = CheckKeyOrder,
};

}  // namespace gemmlogic::lint
