// A diff of two trees parses only the changed files and those that their headers tie to them, and
// asks only where rows or pools can differ. This holds both against doing everything.
#include <unistd.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "diff/comparison.h"
#include "diff/derived_studies.h"
#include "diff/problem_kinds.h"
#include "diff/sides.h"
#include "gemmlogic/analysis/diff.h"
#include "generator.h"

namespace gemmlogic::analysis {
namespace {

using test::Must;

// The text of each file by its path.
using Tree = std::map<std::string, std::string>;

// Gives a file one of the ways to stand apart from the others, or to compete with them unseen.
void Vary(test::Generator& generator, test::LogicText& file) {
  if (generator.Below(5) == 0) file.architecture = "gfx90a";
  if (generator.Below(4) == 0) file.problem_type["TransposeA"] = "true";
  if (generator.Below(3) != 0) return;
  file.problem_type.insert(
      {{"DataType", "0"}, {"DestDataType", "0"}, {"HighPrecisionAccumulate", "false"}});
  if (generator.Below(2) == 0) file.problem_type["F32XdlMathOp"] = "10";
}

std::pair<std::string, std::string> RandomFile(test::Generator& generator) {
  test::LogicText file = generator.Library().front();
  Vary(generator, file);
  std::string text = file.ToString();
  if (generator.Below(8) == 0)
    text = absl::StrReplaceAll(text, {{"DeviceEfficiency", "CUEfficiency"}});
  // This puts the header beyond what a peek reads.
  if (generator.Below(8) == 0) text = absl::StrCat("#", std::string(kHeaderBytes, '-'), "\n", text);
  const char* folder = generator.OneOf({"a/", "a/", "b/", "b/", "Experimental/"});
  return {absl::StrCat(folder, generator.Below(1000), ".yaml"), text};
}

// Adds, removes, moves or rewrites one file.
void Edit(test::Generator& generator, Tree& tree) {
  const auto chosen = std::next(tree.begin(), generator.Below(tree.size()));
  auto [path, text] = RandomFile(generator);
  switch (generator.Below(4)) {
    case 0:
      tree[path] = text;
      break;
    case 1:
      tree.erase(chosen);
      break;
    case 2:
      text = tree.extract(chosen).mapped();
      tree[path] = text;
      break;
    default:
      chosen->second = text;
  }
}

// A problem of any of the types that Vary() makes.
Shape RandomShape(test::Generator& generator) {
  const auto size = [&] { return generator.OneOf({4, 8, 1 + generator.Below(test::kLargestKey)}); };
  Problem problem = {.m = size(), .n = size(), .k = size()};
  if (generator.Below(4) == 0) problem.transpose_a = Transpose::kTranspose;
  if (generator.Below(2) == 0) {
    problem.a_type = problem.b_type = problem.c_type = problem.d_type = DataType::kF32;
    problem.compute_type = generator.OneOf({ComputeType::kF32, ComputeType::kXf32});
  }
  problem.bias_vector = generator.Below(4) == 0;
  if (generator.Below(4) == 0) problem.activation = Activation::kRelu;
  return {problem, Must(ParseDevice(generator.OneOf({"mi300x", "mi300a", "gfx90a"})))};
}

test::Possible Answer(const Library& library, const Shape& shape) {
  return test::Possible::Of(Must(library.Bind(*shape.device)), shape.problem);
}

bool ReachesAffectedLogic(const Sides& sides, const Shape& shape) {
  const Searches searches(shape.problem, *shape.device, sides.after.behavior);
  return std::ranges::any_of(sides.affected, [&](const LogicHeader& header) {
    return Serves(HardwareOf(header), *shape.device) &&
           searches.ReachAny({&*header.problem_type, 1});
  });
}

// Two random trees on disk that differ in one edit, each also read whole.
struct EditedTrees {
  explicit EditedTrees(test::Generator& generator) {
    constexpr size_t kFiles = 8;
    Tree tree;
    while (tree.size() < kFiles) tree.insert(RandomFile(generator));
    for (const auto& [path, text] : tree) folder.Write("old/" + path, text);
    Edit(generator, tree);
    for (const auto& [path, text] : tree) folder.Write("new/" + path, text);
    options = {.before = {folder / "old"},
               .after = {folder / "new"},
               .shared = {.profile = Must(Behavior::Profile(generator.OneOf({"2024", "2026"}))),
                          .jobs = 1}};
    before = Must(OpenLibrary(options.before.name, options.shared));
    after = Must(OpenLibrary(options.after.name, options.shared));
  }

  test::TempDir folder;
  DiffOptions options;
  std::optional<Library> before;
  std::optional<Library> after;
};

// A problem that reaches affected logic gets the whole library's answer from the files that were
// read, and any other problem has not changed.
void ExpectEnoughWasRead(const EditedTrees& trees, const Sides& sides, const Shape& shape) {
  SCOPED_TRACE(absl::StrCat(DescribeProblem(shape.problem), " on ", DeviceName(*shape.device)));
  if (ReachesAffectedLogic(sides, shape)) {
    EXPECT_EQ(Answer(sides.before.library, shape), Answer(*trees.before, shape));
    EXPECT_EQ(Answer(sides.after.library, shape), Answer(*trees.after, shape));
  } else {
    EXPECT_EQ(Answer(*trees.before, shape), Answer(*trees.after, shape));
  }
}

// Returns the tally of whole libraries, which the diff of one given shape has to equal.
Tally ExpectTheWholeAnswer(const EditedTrees& trees, const Shape& shape) {
  Tally whole = {.compared = 1};
  Answer(*trees.before, shape).Count(Answer(*trees.after, shape), whole);
  DiffOptions options = trees.options;
  options.shapes = {shape};
  EXPECT_TRUE(Must(Diff(options)).problems == whole) << DescribeProblem(shape.problem);
  return whole;
}

TEST(DiffShortcut, TheFilesThatAreReadAnswerAsWholeLibrariesDo) {
  constexpr int kCases = test::Cases(40);
  constexpr int kShapes = 60;
  int with_changes = 0;
  int with_unread_files = 0;
  for (int number = 0; number < kCases; ++number) {
    SCOPED_TRACE(absl::StrCat("case ", number));
    test::Generator generator(number);
    const EditedTrees trees(generator);
    const Sides sides = Must(LoadSides(trees.options, {}, nullptr));
    ASSERT_TRUE(sides.files.has_value()) << "the shortcut was not taken";
    if (Must(sides.after.library.Tables()).size() < Must(trees.after->Tables()).size())
      ++with_unread_files;

    // One shape is also asked by itself: a changed one if there is any.
    Shape given = RandomShape(generator);
    for (int i = 0; i < kShapes; ++i) {
      const Shape shape = RandomShape(generator);
      ExpectEnoughWasRead(trees, sides, shape);
      if (Answer(*trees.before, shape) != Answer(*trees.after, shape)) given = shape;
    }
    if (ExpectTheWholeAnswer(trees, given).differing() > 0) ++with_changes;
  }
  EXPECT_GE(with_changes, kCases / 4);
  EXPECT_GE(with_unread_files, kCases / 2);
}

// Returns how many of the study's small sizes were passed over on the device.
int ExpectNoChangeIsPassedOver(const DerivedStudy& derived, Comparer& comparer) {
  int passed_over = 0;
  for (int i = 0; i < test::kLargestKey * test::kLargestKey * 2; ++i) {
    const int cell = i / 2;
    const SizeKey size = {1 + cell / test::kLargestKey, 1 + cell % test::kLargestKey, 1,
                          i % 2 == 0 ? 4 : 8};
    const Problem problem = derived.study.At(size);
    const auto before = test::Possible::Of(comparer.on().before, problem);
    const auto after = test::Possible::Of(comparer.on().after, problem);
    const bool touched = derived.touched.Contains(size);
    const Answers answers =
        Must(touched ? comparer.Compare(problem) : comparer.CompareWhereRankedAlike(problem));
    // A solution that stays can change its launch by becoming a CU fallback.
    const bool relaunched = answers.changed && answers.before && answers.after &&
                            answers.before->cu_fallback != answers.after->cu_fallback;
    EXPECT_EQ(answers.changed, before != after || relaunched) << DescribeProblem(problem);
    passed_over += touched ? 0 : 1;
  }
  return passed_over;
}

TEST(DiffShortcut, SizesAndPoolsThatAreNotAskedAboutHaveNotChanged) {
  int passed_over = 0;
  for (int number = 0; number < test::Cases(96); ++number) {
    SCOPED_TRACE(absl::StrCat("case ", number));
    test::Generator generator(number);
    test::Files files = generator.Library();
    const Library before = test::BuildFrom(files);
    generator.Edit(files);
    Sides sides = {.before = {.library = before}, .after = {.library = test::BuildFrom(files)}};
    const Device device = Must(ParseDevice(generator.OneOf({"mi300x", "mi300a", "mi300x-cpx"})));
    const std::vector<TablePair> pairs = Must(PairTables(sides, /*jobs=*/1));
    for (const TablePair& pair : pairs) {
      sides.affected.push_back({.architecture = "gfx942",
                                .target = device.target,
                                .problem_type = pair.versions().back()->table.problem_types()[0]});
    }
    SolutionMatcher matcher;
    Comparer comparer(
        {device, Must(BindSide(sides.before, device)), Must(BindSide(sides.after, device))},
        matcher);
    for (const DerivedStudy& each : Must(DeriveStudies(sides, pairs, {device}))) {
      passed_over += ExpectNoChangeIsPassedOver(each, comparer);
    }
  }
  EXPECT_GT(passed_over, 0);
}

TEST(DiffShortcut, OnlyTheKeysOfUnchangedTablesAreThinned) {
  test::LogicText kept = {.rows = {}};
  test::LogicText edited = {.library_type = "Equality", .rows = {}};
  for (int m = 1; m <= 20; ++m) {
    kept.rows.push_back({{m, 1, 1, 1}});
    edited.rows.push_back({{m, 2, 1, 1}});
  }
  const Library before = test::BuildFrom({kept, edited});
  edited.rows.pop_back();
  const Sides sides = {.before = {.library = before},
                       .after = {.library = test::BuildFrom({kept, edited})}};
  const std::vector<TablePair> pairs = Must(PairTables(sides, /*jobs=*/1));
  EXPECT_EQ(KeySizes({&pairs.at(0), &pairs.at(1)}, 20).size(), 40);
  EXPECT_EQ(KeySizes({&pairs.at(0), &pairs.at(1)}, 5).size(), 25);
}

TEST(DiffShortcut, FilesOfOneSizeAreComparedToTheirLastByte) {
  const test::TempDir folder;
  const std::string start =
      absl::StrCat(test::LogicText().ToString(), "#", std::string(300'000, '-'));
  const std::string old_file = folder.Write("old/a.yaml", start + "1");
  folder.Write("copied/a.yaml", start + "1");
  folder.Write("edited/a.yaml", start + "2");
  folder.Write("linked/README", "");
  ASSERT_EQ(link(old_file.c_str(), (folder / "linked/a.yaml").c_str()), 0);
  for (const auto& [side, changed] : {std::pair("copied", 0), {"linked", 0}, {"edited", 1}}) {
    const Sides sides =
        Must(LoadSides({.before = {folder / "old"}, .after = {folder / side}}, {}, nullptr));
    EXPECT_EQ(sides.files->changed, changed) << side;
  }
}

}  // namespace
}  // namespace gemmlogic::analysis
