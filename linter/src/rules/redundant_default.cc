#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckRedundantDefault(const CheckedFile& file, Section section, Member member,
                           Reporter& reporter) {
  if (section != Section::kSolution || !member.key().known()) return;
  const Node preset = file.logic.defaults->own(member.key()).value();
  if (!preset.present() || preset.ToCanonical() != member.value().ToCanonical()) return;
  reporter.Report({.at = member.position(),
                   .topic = member.name(),
                   .message = absl::StrCat(member.name(), " restates DefaultSolution")});
}

}  // namespace

extern const Rule kRedundantDefault = {
    .info =
        {
            .name = "redundant-default",
            .severity = Severity::kNote,
            .what = "A solution restates a value of its file's DefaultSolution.",
            .why = "The mapping layout exists to leave these out, so that a review shows what is "
                   "particular to a solution.",
            .example = "DefaultSolution:\n"
                       "  StaggerU: 32\n"
                       "Solutions:\n"
                       "- StaggerU: 32",
            .fix = "Remove the line from the solution.",
        },
    .check_member = CheckRedundantDefault,
};

}  // namespace gemmlogic::lint
