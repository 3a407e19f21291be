// A problem that is asked alone, so that only a few files are read, gets the answer that the whole
// library gives.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/selector/installed_builder.h"
#include "installed/installed_text.h"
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

}  // namespace
}  // namespace gemmlogic::test
