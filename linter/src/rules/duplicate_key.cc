#include <bitset>
#include <map>

#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

bool MayRepeat(Node mapping) {
  std::bitset<Key::kCount + 1> seen;
  for (const Member member : mapping.members()) {
    if (seen[member.key().index()]) return true;  // All unknown keys count as one here.
    seen[member.key().index()] = true;
  }
  return false;
}

void CheckKeys(Node mapping, const LogicSolution* solution, Reporter& reporter) {
  if (!MayRepeat(mapping)) return;
  std::map<absl::string_view, Member> last;
  for (const Member member : mapping.members()) {
    const Member earlier = std::exchange(last[member.name()], member);
    if (!earlier.present()) continue;
    Remark remark = {.at = member.position(),
                     .solution = solution,
                     .topic = member.name(),
                     .value = member.value().ToCanonical()};
    if (earlier.value().ToCanonical() == member.value().ToCanonical()) {
      remark.message = absl::StrCat(member.name(), " stands twice, with the same value");
      remark.at_most = Severity::kWarning;
      remark.edit.kind = Edit::Kind::kRemoveMember;
    } else {
      remark.message = absl::StrCat(member.name(), " stands twice: ", AsYaml(member.value()),
                                    " overrides ", AsYaml(earlier.value()));
    }
    reporter.Report(std::move(remark));
  }
}

void CheckBelow(Node node, Reporter& reporter) {
  CheckKeys(node, nullptr, reporter);
  for (const Member member : node.members()) {
    if (member.value().size() != 0) CheckBelow(member.value(), reporter);
  }
  for (const Node item : node.items()) {
    if (item.size() != 0) CheckBelow(item, reporter);
  }
}

void CheckDuplicateKeys(const CheckedFile& file, Reporter& reporter) {
  const Node root = file.logic.document.root();
  const Sections& sections = file.logic.sections;
  CheckKeys(root, nullptr, reporter);
  for (const Node header : {root.item(kVersionItem), root.item(kHardwareItem), root["Library"],
                            sections.problem_type, sections.default_solution}) {
    CheckKeys(header, nullptr, reporter);
  }
  for (const LogicSolution& solution : file.logic.solutions) {
    if (solution.written->irregular()) CheckKeys(solution.written->node(), &solution, reporter);
  }
}

void CheckMember(const CheckedFile& /*file*/, Section /*section*/, Member member,
                 Reporter& reporter) {
  if (member.value().size() != 0) CheckBelow(member.value(), reporter);
}

}  // namespace

extern const Rule kDuplicateKey = {
    .info =
        {
            .name = "duplicate-key",
            .severity = Severity::kError,
            .what = "A key stands twice in one mapping.",
            .why = "The last value wins without a word, so an edit to the first does nothing. A "
                   "repeat with the same value is a warning.",
            .example = "UseScaleAlphaVec: 0\n"
                       "UseScaleAlphaVec: 1",
            .fix = "Keep the one that is meant.",
            .fixable = true,
        },
    .check_file = CheckDuplicateKeys,
    .check_member = CheckMember,
};

}  // namespace gemmlogic::lint
