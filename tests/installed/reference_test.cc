// The installed form of the 2024 logic, against that logic and against upstream's recorded answers.
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/selector/installed_builder.h"
#include "nlohmann/json.hpp"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using RecordedJson = nlohmann::json;
using Place = std::pair<std::string, uint32_t>;  // A logic file and a position in it.

constexpr const char* kArchitectures[] = {"gfx942", "gfx90a", "gfx1100", "gfx1201"};

std::vector<RecordedJson> Lines(const std::string& text) {
  std::vector<RecordedJson> lines;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    lines.push_back(RecordedJson::parse(line));
  }
  return lines;
}

std::vector<RecordedJson> Reference(absl::string_view name) {
  return Lines(Must(ReadFile(DataPath(absl::StrCat("reference/", name)))));
}

Place PlaceOf(const RecordedJson& solution) {
  return {solution["file"], solution.value("position", solution["index"].get<uint32_t>())};
}

// By architecture and global index.
const std::map<std::pair<std::string, int64_t>, Place>& Places() {
  static std::map<std::pair<std::string, int64_t>, Place> places;
  if (!places.empty()) return places;
  for (const char* architecture : kArchitectures) {
    const std::string text =
        Must(ReadFile(DataPath(absl::StrCat("installed-2024/", architecture, ".tsv"))));
    for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
      const std::vector<std::string> cells = absl::StrSplit(line, '\t');
      if (int64_t index = 0; absl::SimpleAtoi(cells[0], &index)) {
        places[{architecture, index}] = {cells[1], std::stoi(cells[2])};
      }
    }
  }
  return places;
}

std::vector<RecordedJson> Answers(std::vector<std::string> arguments,
                                  absl::string_view input = {}) {
  arguments.insert(arguments.end(),
                   {DataPath("installed-2024"), "--profile", "2024", "--format", "json"});
  return Lines(RunGemmlogic(arguments, input).out);
}

TEST(InstalledReference, EverySelectionIsUpstreams) {
  GEMMLOGIC_NEEDS_DATA();
  const std::vector<RecordedJson> expected = Reference("select.jsonl");
  const std::vector<RecordedJson> found =
      Answers({"select", "--top", "5", "--shapes", DataPath("reference/select.jsonl")});
  ASSERT_EQ(found.size(), expected.size());
  for (size_t i = 0; i < expected.size(); ++i) {
    std::vector<Place> wanted;
    std::vector<Place> given;
    for (const RecordedJson& solution : expected[i]["top"]) wanted.push_back(PlaceOf(solution));
    for (const RecordedJson& solution : found[i]["top"]) {
      given.push_back(Places().at({expected[i]["device"]["arch"], solution["index"]}));
    }
    EXPECT_EQ(given, wanted) << "line " << i + 1;
  }
}

TEST(InstalledReference, LaunchesAreUpstreamsWithTheirKernelNames) {
  GEMMLOGIC_NEEDS_DATA();
  std::map<Place, int64_t> indices;
  for (const auto& [key, place] : Places()) indices[place] = key.second;
  std::vector<RecordedJson> expected = Reference("launch.jsonl");
  std::string shapes;
  for (RecordedJson& line : expected) {
    line["solution"] = {{"index", indices.at(PlaceOf(line["solution"]))}};
    absl::StrAppend(&shapes, line.dump(), "\n");
  }
  std::vector<RecordedJson> found = Answers({"plan", "--shapes", "-"}, shapes);
  ASSERT_EQ(found.size(), expected.size());
  int refused = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    SCOPED_TRACE(absl::StrCat("line ", i + 1));
    // Upstream truncates a few launches to 32 bits, where they are refused here.
    if (found[i].contains("error")) {
      EXPECT_TRUE(Contains(found[i]["error"].get<std::string>(), "4294967295"));
      ++refused;
      continue;
    }
    EXPECT_EQ(found[i]["required_workspace"], expected[i]["required_workspace"]);
    for (RecordedJson& kernel : found[i]["kernels"]) kernel.erase("cluster");
    EXPECT_EQ(found[i]["kernels"].dump(), expected[i]["kernels"].dump());
  }
  EXPECT_EQ(refused, 2);
}

TEST(InstalledReference, SolutionsDifferFromTheirLogicOnlyInStaleValues) {
  GEMMLOGIC_NEEDS_DATA();
  std::map<Place, RecordedJson> stale;
  for (const RecordedJson& line : Reference("derived-overrides.jsonl"))
    stale[PlaceOf(line)] = line["set"];
  const KernelSources kernels(Must(OpenFolder(DataPath("custom-kernels-2024"))));
  BuildOptions options = {.read = {.behavior = Profile2024(), .kernels = &kernels}};
  for (const char* name : kArchitectures) options.scope.targets.push_back(FindTarget(name));
  const Library logic = Must(BuildLibrary(*Must(OpenFolder(DataPath("logic-2024"))), options));
  std::map<Place, Solution> written;
  for (const Table& table : Must(logic.Tables())) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      written[{std::string(solution.file()), solution.position()}] = solution;
    }
  }

  const Library installed = Must(BuildInstalledLibrary(DataPath("installed-2024"), options));
  size_t compared = 0;
  for (const Table& table : Must(installed.Tables())) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot, ++compared) {
      const Solution solution = table.solution(slot);
      const Place& place =
          Places().at({std::string(table.hardware().architecture), solution.index()});
      for (const analysis::ParameterChange& change :
           analysis::Differences(written.at(place), solution)) {
        ASSERT_TRUE(stale[place].contains(change.name))
            << place.first << "#" << place.second << ": " << change.name << " is "
            << change.old_value << ", and installed " << change.new_value;
      }
    }
  }
  EXPECT_EQ(compared, Places().size());
}

}  // namespace
}  // namespace gemmlogic::test
