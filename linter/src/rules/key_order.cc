#include <algorithm>

#include "rule.h"

namespace gemmlogic::lint {
namespace {

constexpr Key kLeading[] = {"SolutionIndex", "SolutionUID", "KernelNameMin", "SolutionNameMin"};

// Known keys are numbered in the order of their names, which saves comparing those.
bool InOrder(Member before, Member member) {
  return before.key().known() && member.key().known() ? before.key().index() <= member.key().index()
                                                      : before.name() <= member.name();
}

// Reports the first key that is out of order, if there is one.
bool CheckOrder(Node mapping, bool with_leading, Reporter& reporter) {
  const auto members = mapping.members();
  const auto rank = [&](size_t i) { return std::ranges::find(kLeading, members[i].key()); };
  for (size_t i = 1; i < members.size; ++i) {
    const bool ordered = with_leading && rank(i - 1) != rank(i)
                             ? rank(i - 1) < rank(i)
                             : InOrder(members[i - 1], members[i]);
    if (ordered) continue;
    reporter.Report(
        {.at = members[i].position(),
         .message = absl::StrCat(members[i].name(), " belongs before ", members[i - 1].name())});
    return false;
  }
  return true;
}

void CheckKeyOrder(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    const ParameterSet& written = *solution.written;
    const bool with_leading = file.logic.mapping_layout();
    const bool ordered =
        (!with_leading && written.sorted()) || CheckOrder(written.node(), with_leading, reporter);
    if (!ordered || !CheckOrder(written.own("InternalSupportParams").value(), false, reporter)) {
      return;
    }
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
