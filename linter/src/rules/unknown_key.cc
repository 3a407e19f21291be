#include <vector>

#include "nearest.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

std::vector<absl::string_view> KeysOf(Section section) {
  std::vector<absl::string_view> names;
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    if (BelongsIn(section, Key::At(index))) names.emplace_back(Key::At(index).info().name);
  }
  return names;
}

void Check(const CheckedFile& file, Section section, Member member, Reporter& reporter) {
  const Key key = member.key();
  // Retired keys have wandered between solutions and problem types.
  if (BelongsIn(section, key) || (key.known() && key.info().role == KeyInfo::kRetired)) return;
  // Classic Tensile has many keys of its own, which the schema does not list.
  if (file.dialect == Dialect::kRocblas && Nearest(member.name(), KeysOf(section), 2).empty())
    return;
  // By KeyInfo::Scope.
  constexpr absl::string_view kPlaces[] = {"a solution", "ProblemType", "a solution or ProblemType",
                                           "InternalSupportParams"};
  reporter.Report(
      {.at = member.position(),
       .topic = member.name(),
       .message = key.known() ? absl::StrCat(member.name(), " has no effect here; it belongs in ",
                                             kPlaces[key.info().scope])
                              : absl::StrCat("unknown key ", member.name(),
                                             Suggestion(member.name(), KeysOf(section)))});
}

}  // namespace

extern const Rule kUnknownKey = {
    .info =
        {
            .name = "unknown-key",
            .severity = Severity::kWarning,
            .what = "A solution or problem type has a key that upstream does not know.",
            .why = "The build drops it without a word, so a misspelt parameter keeps its default. "
                   "A key that is newer than this release of gemmlogic is reported too. In rocBLAS "
                   "logic, only near misses of known keys are.",
            .example = "NumIndiciesLD: 4",
            .fix = "Mend the spelling, or remove the key.",
        },
    .check_member = Check,
};

}  // namespace gemmlogic::lint
