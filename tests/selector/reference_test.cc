// The answers that upstream's own host library gave on the 2024 corpus.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/selector/builder.h"
#include "nlohmann/json.hpp"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using Json = nlohmann::json;
using Answer = std::vector<std::string>;

Answer Recorded(const Json& solutions) {
  Answer answer;
  for (const Json& solution : solutions) {
    answer.push_back(absl::StrCat(solution["file"].get<std::string>(), "#",
                                  solution.value("position", solution["index"].get<int>())));
  }
  return answer;
}

// A request for one is recorded only where it does not give the first of five.
Answer RecordedFirst(const Json& line, const char* field, Answer five) {
  if (line.contains(field))
    return line[field].is_null() ? Answer() : Recorded(Json::array({line[field]}));
  five.resize(std::min<size_t>(five.size(), 1));
  return five;
}

Answer Ranked(const Selector& selector, const Problem& problem, size_t count) {
  std::vector<Choice> choices(count);
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices))));
  Answer answer;
  for (const Choice& choice : choices) {
    answer.push_back(absl::StrCat(choice.solution.file(), "#", choice.solution.position()));
  }
  return answer;
}

TEST(Reference, TheCompiledCorpusGivesEveryRecordedSelection) {
  GEMMLOGIC_NEEDS_DATA();
  const KernelSources kernels(Must(OpenFolder(DataPath("custom-kernels-2024"))));
  BuildOptions options = {.read = {.behavior = Profile2024(), .kernels = &kernels}};
  for (const char* name : {"gfx942", "gfx90a", "gfx1100", "gfx1201"})
    options.scope.targets.push_back(FindTarget(name));
  const TempDir folder;
  const Library built = Must(BuildLibrary(*Must(OpenFolder(DataPath("logic-2024"))), options));
  const Library library = Must(Library::Open(folder.Write("compiled", built.bytes())));

  const std::string text = Must(ReadFile(DataPath("reference/select.jsonl")));
  const std::vector<analysis::Shape> shapes = Must(analysis::ReadShapes("reference", text));
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  ASSERT_EQ(shapes.size(), 6000);
  int kd_tree_differences = 0;
  for (const analysis::Shape& shape : shapes) {
    SCOPED_TRACE(shape.line);
    const Json line = Json::parse(lines[shape.line - 1]);
    const Selector binary = Must(library.Bind(*shape.device));
    const Answer five = Recorded(line["top"]);
    EXPECT_EQ(Ranked(binary, shape.problem, 5), five);
    EXPECT_EQ(Ranked(binary, shape.problem, 1), RecordedFirst(line, "top1", five));
    EXPECT_EQ(Must(binary.All(shape.problem)).size(), line["supported"].get<size_t>());

    const Selector kd_tree = Must(library.Bind(*shape.device, {GridSearch::kKdTree}));
    const Answer kd_five = Recorded(line.value("top_kdtree", line["top"]));
    const bool same =
        Ranked(kd_tree, shape.problem, 5) == kd_five &&
        Ranked(kd_tree, shape.problem, 1) == RecordedFirst(line, "top1_kdtree", kd_five);
    kd_tree_differences += same ? 0 : 1;
  }
  // Upstream's unstable sort and its pruning of ties; docs/selection.md has the lines.
  EXPECT_LE(kd_tree_differences, 3);
}

}  // namespace
}  // namespace gemmlogic::test
