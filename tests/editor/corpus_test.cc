// Edits of upstream's own logic, against the problems that were recorded on it.

#include <set>

#include "editor/files.h"
#include "gemmlogic/analysis/shapes.h"
#include "support/logic_text.h"

namespace gemmlogic::test {
namespace {

std::vector<uint64_t> RankedFingerprints(const Selector& selector, const Problem& problem,
                                         size_t count) {
  std::vector<Choice> choices(count);
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices))));
  std::vector<uint64_t> fingerprints;
  fingerprints.reserve(count);
  for (const Choice& choice : choices) fingerprints.push_back(choice.solution.fingerprint());
  return fingerprints;
}

// It takes one small target, and all of them with GEMMLOGIC_WHOLE_CORPUS.
TEST(EditedCorpus, PruningDedupingAndConvertingKeepTheReferenceSelections) {
  GEMMLOGIC_NEEDS_DATA();
  const bool whole = std::getenv("GEMMLOGIC_WHOLE_CORPUS") != nullptr;
  const std::string original = DataPath(whole ? "logic-2024" : "logic-2024/navi31");
  const TempDir copy;
  const auto tree = Must(OpenFolder(original));
  for (const SourceFile& file : tree->files()) copy.Write(file.path, Must(tree->Read(file)));
  const editor::Report report = Must(editor::Edit({.common = {.behavior = Profile2024()},
                                                   .paths = {copy.path()},
                                                   .dedupe = true,
                                                   .prune = true,
                                                   .to_mapping = true}));
  int removed = 0;
  for (const editor::FileReport& file : report.files) {
    EXPECT_TRUE(file.changed);
    removed += static_cast<int>(file.solutions.removed);
  }

  const analysis::LibraryOptions options = {.kernels = DataPath("custom-kernels-2024"),
                                            .profile = Profile2024()};
  const Library before = Must(analysis::OpenLibrary(original, options));
  const Library after = Must(analysis::OpenLibrary(copy.path(), options));
  int answered = 0;
  int with_duplicate = 0;
  for (const analysis::Shape& shape :
       Must(analysis::ReadShapes("", Text(DataPath("reference/select.jsonl"))))) {
    SCOPED_TRACE(shape.line);
    const Selector old_selector = Must(before.Bind(*shape.device));
    const Selector new_selector = Must(after.Bind(*shape.device));
    EXPECT_EQ(RankedFingerprints(new_selector, shape.problem, 1),
              RankedFingerprints(old_selector, shape.problem, 1));
    const std::vector<uint64_t> five = RankedFingerprints(old_selector, shape.problem, 5);
    answered += five.empty() ? 0 : 1;
    if (RankedFingerprints(new_selector, shape.problem, 5) == five) continue;
    EXPECT_LT(std::set(five.begin(), five.end()).size(), five.size());
    ++with_duplicate;
  }
  EXPECT_GT(answered, 100);
  RecordProperty("solutions_removed", removed);
  RecordProperty("answered", answered);
  RecordProperty("lists_with_a_duplicate", with_duplicate);
}

}  // namespace
}  // namespace gemmlogic::test
