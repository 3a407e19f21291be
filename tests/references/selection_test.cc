// The selections that were recorded from upstream. docs/selection.md has the counts.

#include <algorithm>
#include <cstdlib>
#include <set>

#include "references/recorded.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using Places = std::vector<std::string>;

Places PlacesOf(const Json& solutions) {
  Places places;
  for (const Json& solution : solutions) places.push_back(PlaceOf(solution));
  return places;
}

Places PlacesOf(const Corpus& corpus, const std::vector<Choice>& choices) {
  Places places;
  for (const Choice& choice : choices) places.push_back(corpus.PlaceOf(choice.solution));
  return places;
}

// Returns the answers to requests for five and for one. `suffix` names the search of grids.
std::pair<Places, Places> RecordedAnswers(const Json& line, const std::string& suffix) {
  const Places five = PlacesOf(line.value("top" + suffix, line["top"]));
  // A request for one is recorded only where it does not give the first of five.
  Places one(five.begin(), five.begin() + (five.empty() ? 0 : 1));
  if (const auto first = line.find("top1" + suffix); first != line.end()) {
    one = first->is_null() ? Places() : Places{PlaceOf(*first)};
  }
  return {five, one};
}

// Returns the numbers of the lines whose KD-tree answers differ. Any other difference is a failure.
std::vector<uint32_t> CompareSelections(const Corpus& corpus, size_t expected_lines) {
  const std::vector<Recorded> lines = corpus.Lines("select.jsonl");
  EXPECT_EQ(lines.size(), expected_lines);
  const TempDir folder;
  const Library library =
      Must(Library::Open(folder.Write("compiled", corpus.Open(TargetsOf(lines)).bytes())));
  std::vector<uint32_t> kd_tree_differences;
  for (const Recorded& line : lines) {
    SCOPED_TRACE(line.shape.line);
    const Problem& problem = line.shape.problem;
    const auto answers = [&](const Selector& selector) {
      return std::pair(PlacesOf(corpus, Ranked(selector, problem, 5)),
                       PlacesOf(corpus, Ranked(selector, problem, 1)));
    };
    const Selector binary = SelectorFor(library, line);
    EXPECT_EQ(answers(binary), RecordedAnswers(line.json, ""));
    EXPECT_EQ(Must(binary.Scan(problem)).value_or(Fallback()).pool_size,
              line.json["supported"].get<size_t>());
    if (!line.json.contains("kdtree_undefined") &&
        answers(SelectorFor(library, line, GridSearch::kKdTree)) !=
            RecordedAnswers(line.json, "_kdtree")) {
      kd_tree_differences.push_back(line.shape.line);
    }
  }
  return kd_tree_differences;
}

TEST(Selections, Of2024HoldFromTheLogicAndTheInstalledLibrary) {
  GEMMLOGIC_NEEDS_DATA();
  // Two cells are equally near, and upstream's pruning misses the one that its own rule prefers.
  const std::vector<uint32_t> pruned_tie = {2591};
  EXPECT_EQ(CompareSelections(Corpus("2024", /*installed=*/false), 6000), pruned_tie);
  EXPECT_EQ(CompareSelections(Corpus("2024", /*installed=*/true), 6000), pruned_tie);
}

TEST(Selections, Of64HoldFromTheLogicAndTheInstalledLibrary) {
  GEMMLOGIC_NEEDS_DATA();
  const std::vector<uint32_t> none;
  EXPECT_EQ(CompareSelections(Corpus("6.4", /*installed=*/false), 3048), none);
  EXPECT_EQ(CompareSelections(Corpus("6.4", /*installed=*/true), 2545), none);
}

std::vector<int64_t> IndicesOf(const std::vector<Choice>& choices) {
  std::vector<int64_t> indices(choices.size());
  std::ranges::transform(choices, indices.begin(),
                         [](const Choice& choice) { return choice.solution.index(); });
  return indices;
}

// Upstream fills a short answer from its scan, in no fixed order, until it has five.
void ExpectScanned(const Selector& selector, const Recorded& line) {
  const std::vector<int64_t> top = line.json["top"];
  const std::vector<int64_t> pool = IndicesOf(Must(selector.All(line.shape.problem)));
  std::set<int64_t> offered(pool.begin(), pool.end());
  const size_t ranked = line.json["top_ranked"];
  for (size_t rank = 0; rank < ranked; ++rank) offered.erase(top[rank]);
  EXPECT_EQ(top.size() - ranked, std::min(5 - ranked, offered.size()));
  for (size_t rank = ranked; rank < top.size(); ++rank) EXPECT_TRUE(offered.contains(top[rank]));

  const std::optional<Choice> pick = Must(selector.Pick(line.shape.problem));
  EXPECT_EQ(pick.has_value(), !line.json["top1"].is_null());
  EXPECT_EQ(pick && pick->unranked, line.json["top1_scanned"] == 1);
}

// The order within a Prediction table is compared in the selector's suite.
TEST(Selections, Of71And72HoldWithNoProfileGiven) {
  GEMMLOGIC_NEEDS_DATA();
  size_t count = 0;
  for (const auto& [folder, lines] : ReadByLibrary("reference-7/select.jsonl")) {
    const Library library = Must(analysis::OpenLibrary(DataPath(folder)));
    EXPECT_EQ(library.behavior().Name(), lines.front().json["release"].get<std::string>())
        << folder;
    EXPECT_TRUE(library.release_known()) << folder;
    for (const Recorded& line : lines) {
      SCOPED_TRACE(line.shape.line);
      ++count;
      const Selector selector = SelectorFor(library, line);
      ExpectScanned(selector, line);
      const std::vector<Choice> five = Ranked(selector, line.shape.problem, 5);
      ASSERT_EQ(five.size(), line.json["top_ranked"]);
      if (std::ranges::any_of(five, &Choice::predicted)) continue;
      std::vector<int64_t> top = line.json["top"];
      top.resize(five.size());
      EXPECT_EQ(IndicesOf(five), top);
      if (line.json["top1_ranked"] == 0) continue;
      EXPECT_EQ(IndicesOf(Ranked(selector, line.shape.problem, 1)),
                std::vector<int64_t>{line.json["top1"].get<int64_t>()});
    }
  }
  EXPECT_EQ(count, 3702);
}

// Asked alone, a problem has only a few files read. GEMMLOGIC_WHOLE_CORPUS=1 asks every one.
TEST(Selections, AreTheSameWhenAProblemIsAskedAlone) {
  GEMMLOGIC_NEEDS_DATA();
  const size_t step = std::getenv("GEMMLOGIC_WHOLE_CORPUS") != nullptr ? 1 : 100;
  for (const bool installed : {false, true}) {
    const Corpus corpus("2024", installed);
    const std::vector<Recorded> lines = corpus.Lines("select.jsonl");
    for (size_t i = 0; i < lines.size(); i += step) {
      const Recorded& line = lines[i];
      const Library library = corpus.Open(analysis::ScopeOf({line.shape}));
      EXPECT_EQ(PlacesOf(corpus, Ranked(SelectorFor(library, line), line.shape.problem, 5)),
                PlacesOf(line.json["top"]))
          << corpus.path() << ", line " << line.shape.line;
    }
  }
}

}  // namespace
}  // namespace gemmlogic::test
