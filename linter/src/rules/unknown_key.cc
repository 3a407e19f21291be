#include <map>
#include <utility>
#include <vector>

#include "nearest.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

struct Guess {
  std::string suggestion;
  bool near_miss;
};

// A key whose value differs in each solution comes here with each, so the answers are kept.
const Guess& GuessAt(absl::string_view name, Section section) {
  constexpr size_t kMostKept = 1024;
  constexpr size_t kNearMissEdits = 2;
  thread_local std::map<std::pair<Section, std::string>, Guess> kept;
  if (kept.size() > kMostKept) kept.clear();
  const auto [guess, is_new] = kept.try_emplace({section, std::string(name)});
  if (is_new) {
    std::vector<absl::string_view> names;
    for (uint16_t index = 0; index < Key::kCount; ++index) {
      if (BelongsIn(section, Key::At(index))) names.emplace_back(Key::At(index).info().name);
    }
    guess->second = {Suggestion(name, names), !Nearest(name, names, kNearMissEdits).empty()};
  }
  return guess->second;
}

absl::string_view PlaceOf(KeyInfo::Scope scope) {
  switch (scope) {
    case KeyInfo::kSolution:
      return "a solution";
    case KeyInfo::kProblemType:
      return "ProblemType";
    case KeyInfo::kBoth:
      return "a solution or ProblemType";
    case KeyInfo::kSupport:
      return "InternalSupportParams";
  }
  return {};
}

void CheckUnknownKey(const CheckedFile& file, Section section, Member member, Reporter& reporter) {
  const Key key = member.key();
  // Retired keys have wandered between solutions and problem types.
  if (BelongsIn(section, key) || (key.known() && key.info().role == KeyInfo::kRetired)) return;
  const Guess& guess = GuessAt(member.name(), section);
  // Classic Tensile has many keys of its own, which the schema does not list.
  if (file.dialect == Dialect::kRocblas && !guess.near_miss) return;
  reporter.Report(
      {.at = member.position(),
       .topic = member.name(),
       .message = key.known() ? absl::StrCat(member.name(), " has no effect here; it belongs in ",
                                             PlaceOf(key.info().scope))
                              : absl::StrCat("unknown key ", member.name(), guess.suggestion)});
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
    .check_member = CheckUnknownKey,
};

}  // namespace gemmlogic::lint
