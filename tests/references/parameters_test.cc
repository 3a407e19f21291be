// The installed form of the 2024 logic, against that logic.

#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/file_io.h"
#include "references/recorded.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

std::map<std::string, Solution> ByPlace(const Corpus& corpus, const Library& library) {
  std::map<std::string, Solution> solutions;
  for (const Table& table : Must(library.Tables())) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      solutions[corpus.PlaceOf(table.solution(slot))] = table.solution(slot);
    }
  }
  return solutions;
}

TEST(Parameters, OfInstalledSolutionsDifferFromTheirLogicOnlyInStaleValues) {
  GEMMLOGIC_NEEDS_DATA();
  std::map<std::string, Json> stale;
  const std::string overrides = Must(ReadFile(DataPath("reference/derived-overrides.jsonl")));
  for (const absl::string_view text : absl::StrSplit(overrides, '\n', absl::SkipEmpty())) {
    const Json line = Json::parse(text);
    stale[PlaceOf(line)] = line["set"];
  }
  const Corpus logic("2024", /*installed=*/false);
  const Corpus installed("2024", /*installed=*/true);
  const Scope targets = TargetsOf(logic.Lines("select.jsonl"));
  const Library written = logic.Open(targets);
  const Library built = installed.Open(targets);
  const std::map<std::string, Solution> as_written = ByPlace(logic, written);
  const std::map<std::string, Solution> as_built = ByPlace(installed, built);
  EXPECT_EQ(as_built.size(), as_written.size());
  for (const auto& [place, solution] : as_built) {
    for (const analysis::ParameterChange& change :
         analysis::Differences(as_written.at(place), solution)) {
      ASSERT_TRUE(stale[place].contains(change.name))
          << place << ": " << change.name << " is " << change.old_value << ", and installed "
          << change.new_value;
    }
  }
}

}  // namespace
}  // namespace gemmlogic::test
