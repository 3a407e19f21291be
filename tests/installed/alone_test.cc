// A problem that is asked alone, so that only a few files are read, gets the answer that the whole
// library gives. GEMMLOGIC_WHOLE_CORPUS=1 asks every reference problem, and not a sample.

#include <cstdlib>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/selector/installed_builder.h"
#include "installed/installed_text.h"
#include "nlohmann/json.hpp"
#include "support/logic_text.h"

namespace gemmlogic::test {
namespace {

std::vector<Choice> TopFive(const Library& library, const Device& device, const Problem& problem) {
  std::vector<Choice> choices(5);
  choices.resize(Must(Must(library.Bind(device)).Top(problem, absl::MakeSpan(choices))));
  return choices;
}

// An index row has no compute type, so what follows from that is not known of its shard.
TEST(Alone, EveryTypeOfAnInstalledLibraryIsFoundWithAnActivation) {
  const Device device = Must(ParseDevice("mi300x"));
  for (const char* input : {"Half", "BFloat16", "Float8", "BFloat8_fnuz"}) {
    for (const char* output : {"Half", "BFloat16", "Float"}) {
      SCOPED_TRACE(absl::StrCat(input, " to ", output));
      const std::pair<std::string, std::string> tested = {
          R"(["Half", "Half", "Half", "Half", "Half"])",
          absl::StrCat("[\"", absl::StrJoin({input, input, output, output, input}, "\", \""),
                       "\"]")};
      InstalledText text = {.index_edits = {tested}, .shard_edits = {tested}};
      for (const auto& [field, type] : {std::pair("aType", input),
                                        {"bType", input},
                                        {"computeInputType", input},
                                        {"cType", output},
                                        {"dType", output}}) {
        text.shard_edits.emplace_back(absl::StrCat(field, R"(": "Half)"),
                                      absl::StrCat(field, R"(": ")", type));
      }
      Problem problem;
      problem.a_type = problem.b_type = *ParseTensileType(input);
      problem.c_type = problem.d_type = *ParseTensileType(output);
      problem.activation = Activation::kGelu;
      const TempDir root;
      const Library library = Must(
          BuildInstalledLibrary(text.Install(root, "library"), {.scope = {.problems = {problem}}}));
      EXPECT_EQ(TopFive(library, device, problem).size(), text.solutions.size());
    }
  }
}

// By architecture and global index, as "file#position".
std::map<std::string, std::string> InstalledPlaces() {
  std::map<std::string, std::string> places;
  for (const char* architecture : {"gfx942", "gfx90a", "gfx1100", "gfx1201"}) {
    const std::string text =
        Must(ReadFile(DataPath(absl::StrCat("installed-2024/", architecture, ".tsv"))));
    for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
      const std::vector<absl::string_view> cells = absl::StrSplit(line, '\t');
      places[absl::StrCat(architecture, " ", cells[0])] = absl::StrCat(cells[1], "#", cells[2]);
    }
  }
  return places;
}

TEST(Alone, ReferenceProblemsGetTheirRecordedAnswers) {
  GEMMLOGIC_NEEDS_DATA();
  const size_t step = std::getenv("GEMMLOGIC_WHOLE_CORPUS") != nullptr ? 1 : 100;
  const std::string text = Must(ReadFile(DataPath("reference/select.jsonl")));
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  const std::vector<analysis::Shape> shapes = Must(analysis::ReadShapes("reference", text));
  const std::map<std::string, std::string> places = InstalledPlaces();
  const KernelSources kernels(Must(OpenFolder(DataPath("custom-kernels-2024"))));
  const std::unique_ptr<SourceTree> logic = Must(OpenFolder(DataPath("logic-2024")));
  size_t asked = 0;
  for (size_t i = 0; i < shapes.size(); i += step) {
    const Problem& problem = shapes[i].problem;
    const Device& device = *shapes[i].device;
    const nlohmann::json line = nlohmann::json::parse(lines[shapes[i].line - 1]);
    std::vector<std::string> recorded;
    for (const nlohmann::json& solution : line["top"]) {
      recorded.push_back(absl::StrCat(solution["file"].get<std::string>(), "#",
                                      solution.value("position", solution["index"].get<int>())));
    }
    if (recorded.empty()) continue;
    ++asked;
    const BuildOptions options = {.read = {.behavior = Profile2024(), .kernels = &kernels},
                                  .scope = {{device.target}, {problem}, {device}}};
    for (const Library& library :
         {Must(BuildLibrary(*logic, options)),
          Must(BuildInstalledLibrary(DataPath("installed-2024"), options))}) {
      std::vector<std::string> found;
      for (const Choice& choice : TopFive(library, device, problem)) {
        const Solution& solution = choice.solution;
        found.push_back(library.installed()
                            ? places.at(absl::StrCat(device.target->name, " ", solution.index()))
                            : absl::StrCat(solution.file(), "#", solution.position()));
      }
      EXPECT_EQ(found, recorded) << "line " << shapes[i].line
                                 << (library.installed() ? ", installed" : "");
    }
  }
  EXPECT_GT(asked, shapes.size() / step * 3 / 4);
}

}  // namespace
}  // namespace gemmlogic::test
