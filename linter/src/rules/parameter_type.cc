#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

struct Expectation {
  NodeKind kind;
  absl::string_view name;
};

Expectation ExpectationOf(KeyInfo::Type type) {
  switch (type) {
    case KeyInfo::kBool:
      return {NodeKind::kBool, "true or false"};
    case KeyInfo::kInteger:
      return {NodeKind::kInteger, "an integer"};
    case KeyInfo::kReal:
      return {NodeKind::kReal, "a real number"};
    case KeyInfo::kText:
      return {NodeKind::kString, "a string"};
    case KeyInfo::kList:
      return {NodeKind::kSequence, "a list"};
    case KeyInfo::kMapping:
      return {NodeKind::kMapping, "a mapping"};
    case KeyInfo::kAny:
      break;
  }
  return {NodeKind::kAbsent, ""};
}

// Returns the same value spelt as another kind, or an empty string if that kind cannot hold it.
std::string Respell(Node value, NodeKind kind) {
  const std::optional<int64_t> number = value.integer();
  if (!number) return "";
  if (kind == NodeKind::kInteger) return absl::StrCat(*number);
  if (kind == NodeKind::kReal && Extent(value)) return absl::StrCat(*number, ".0");
  if (kind == NodeKind::kBool && (*number == 0 || *number == 1))
    return *number == 1 ? "true" : "false";
  return "";
}

void CheckParameterType(const CheckedFile& file, Section section, Member member,
                        Reporter& reporter) {
  if (!BelongsIn(section, member.key())) return;
  const KeyInfo& key = member.key().info();
  const Node value = member.value();
  const Expectation expected = ExpectationOf(key.type);
  if (key.type == KeyInfo::kAny || value.kind() == expected.kind) return;
  if (key.role != KeyInfo::kTunable && key.role != KeyInfo::kResolved) return;
  // Upstream's own tools write null for "no custom kernel".
  if (!value.has_value() && key.role == KeyInfo::kResolved) return;

  const std::string respelt = Respell(value, expected.kind);
  reporter.Report(
      {.at = value.position(),
       .topic = member.name(),
       .message = absl::StrCat(member.name(), " is ", AsYaml(value), "; expected ",
                               respelt.empty() ? expected.name : respelt),
       .at_most = file.legacy() ? Severity::kWarning : Severity::kError,
       .edit = {respelt.empty() ? Edit::Kind::kNone : Edit::Kind::kReplaceValue, respelt}});
}

}  // namespace

extern const Rule kParameterType = {
    .info =
        {
            .name = "parameter-type",
            .severity = Severity::kError,
            .what = "A parameter is of the wrong type, such as 1 for true.",
            .why = "The build of 2026 wants each parameter in exactly its type, since a mix-up "
                   "ends in "
                   "`std::bad_cast` when the library is loaded. Values that the build derives are "
                   "exempt. In files of version 4, which predate that, it is a warning.",
            .example = "SourceSwap: 1\n"
                       "PrefetchGlobalRead: true",
            .fix = "Write the value in that type. --fix does so where the value stays the same.",
            .fixable = true,
            .in_rocblas = false,
        },
    .check_member = CheckParameterType,
};

}  // namespace gemmlogic::lint
