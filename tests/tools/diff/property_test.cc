// Random libraries and edits, against whole libraries and a dense sweep. For other cases than the
// usual ones, pass --gtest_random_seed=N.
#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "diff/diff.h"
#include "diff/formats.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using Files = std::vector<LogicText>;

// Keys are small, so that a sweep can visit every size up to and past them.
constexpr int kLargestKey = 10;

class Generator {
 public:
  explicit Generator(int number) : random_(GTEST_FLAG_GET(random_seed) * 1000 + number) {}

  int Below(size_t limit) { return static_cast<int>(random_() % limit); }
  template <typename Value>
  Value OneOf(std::initializer_list<Value> values) {
    return values.begin()[Below(values.size())];
  }

  Files Library() {
    Files files(1 + Below(4));
    for (LogicText& file : files) file = File();
    return files;
  }

  void EditKeepingMeaning(LogicText& file) {
    if (Below(2) == 0) ShuffleSolutions(file);
    if (Below(2) == 0) std::ranges::reverse(file.rows);
    if (Below(2) == 0) file.mapping_layout = !file.mapping_layout;
    if (Below(2) == 0) file.problem_type["TransposeA"] = "0";
    if (Below(2) == 0) MoveToDefaults(file, "WorkGroup");
    for (Settings& solution : file.solutions) {
      if (Below(2) == 0) solution["SolutionIndex"] = absl::StrCat(Below(1000));
      if (Below(2) == 0) solution["SolutionNameMin"] = solution["KernelNameMin"] = "Renamed";
      if (Below(2) == 0) solution["EnableMatrixInstruction"] = "1";
      if (Below(2) == 0) solution["DirectToVgprA"] = OneOf({"false", "0"});
    }
  }

  void Edit(Files& files) {
    LogicText& file = files[Below(files.size())];
    LogicText::Row& row = file.rows[Below(file.rows.size())];
    Settings& solution = file.solutions[Below(file.solutions.size())];
    switch (Below(12)) {
      case 0:
        row.solution = Below(file.solutions.size());
        break;
      case 1:
        ++row.size[Below(row.size.size())];
        break;
      case 2:
        file.rows.push_back(Row(file));
        break;
      case 3:
        if (file.rows.size() > 1) file.rows.pop_back();
        break;
      case 4:
        solution = Solution();
        break;
      case 5:
        solution[OneOf({kMultiples[0], kMultiples[1], kMultiples[2]})] = OneOf({"1", "2", "4"});
        break;
      case 6:
        file.solutions.insert(file.solutions.begin(), Solution());
        break;
      case 7:
        file.cu_count = 228 - file.cu_count;
        break;
      case 8:
        file.problem_type = Type();
        break;
      case 9:
        file.use_kd_tree = !file.use_kd_tree;
        break;
      case 10:
        std::ranges::reverse(files);
        break;
      default:
        files.push_back(File());
    }
  }

 private:
  static constexpr std::array<const char*, 3> kMultiples = {
      "AssertFree0ElementMultiple", "AssertFree1ElementMultiple", "AssertSummationElementMultiple"};

  Settings Type() {
    Settings type;
    if (Below(3) == 0) type["UseBias"] = "1";
    if (Below(3) == 0) type.insert({{"Activation", "true"}, {"ActivationType", "hipblaslt_all"}});
    return type;
  }

  Settings Solution() {
    Settings changes;
    for (const char* key : kMultiples) {
      if (Below(3) == 0) changes[key] = OneOf({"2", "4", "8"});
    }
    if (Below(5) == 0) changes["GlobalSplitU"] = "2";
    if (Below(5) == 0) changes["GlobalReadVectorWidthA"] = "4";
    if (Below(5) == 0)
      changes.insert({{"WorkGroupMappingXCC", "8"}, {"WorkGroupMappingXCCGroup", "-1"}});
    return Tile(OneOf({32, 64, 128}), OneOf({32, 64}), 32, changes);
  }

  LogicText::Row Row(const LogicText& file) {
    const auto size = [&] { return Below(2) == 0 ? OneOf({4, 8}) : 1 + Below(kLargestKey); };
    LogicText::Row row = {{size(), size(), Below(8) == 0 ? 2 : 1, Below(4) == 0 ? 70 : size()},
                          Below(file.solutions.size())};
    if (file.library_type != "Range") return row;
    std::vector<int64_t> bounds;
    for (const int64_t low : row.size) {
      bounds.insert(bounds.end(), {low, Below(3) == 0 ? kUnbounded : low + Below(4)});
    }
    row.size = bounds;
    return row;
  }

  LogicText File() {
    LogicText file = {.mapping_layout = Below(2) == 0,
                      .cu_count = Below(4) == 0 ? 228 : 0,
                      .library_type = OneOf({"GridBased", "GridBased", "Equality", "Range"}),
                      .use_kd_tree = Below(4) == 0,
                      .problem_type = Type(),
                      .solutions = std::vector<Settings>(1 + Below(4)),
                      .rows = {}};
    for (Settings& solution : file.solutions) solution = Solution();
    // Between rows with one key their order decides, so reordering them would be a change.
    for (int count = 1 + Below(6); count > 0; --count) {
      const LogicText::Row row = Row(file);
      if (std::ranges::count(file.rows, row.size, &LogicText::Row::size) == 0)
        file.rows.push_back(row);
    }
    return file;
  }

  void ShuffleSolutions(LogicText& file) {
    const int a = Below(file.solutions.size());
    const int b = Below(file.solutions.size());
    std::swap(file.solutions[a], file.solutions[b]);
    for (LogicText::Row& row : file.rows) {
      if (row.solution == a || row.solution == b) row.solution = a + b - row.solution;
    }
  }

  // All solutions have to agree on it.
  static void MoveToDefaults(LogicText& file, const std::string& key) {
    file.default_solution[key] = file.solutions.front().at(key);
    for (Settings& solution : file.solutions) solution.erase(key);
  }

  std::mt19937 random_;
};

tools::Report DiffOf(const Files& before, const Files& after, const std::string& profile) {
  const TempDir folder;
  for (const Files* files : {&before, &after}) {
    for (size_t i = 0; i < files->size(); ++i) {
      folder.Write(absl::StrCat(files == &before ? "old/" : "new/", i, ".yaml"),
                   (*files)[i].ToString());
    }
  }
  return Must(tools::Diff({.before = {folder / "old"},
                           .after = {folder / "new"},
                           .shared = {.profile = profile, .jobs = 1}}));
}

// The two sides, built whole, on one device.
class Oracle {
 public:
  Oracle(const Library& before, const Library& after, const Device& device)
      : before_(Must(before.Bind(device))), after_(Must(after.Bind(device))) {}

  // Counts the problem if its answers differ.
  void Compare(const Problem& problem, tools::Tally& tally) const {
    const std::optional<Choice> before = *before_.Best(problem);
    const std::optional<Choice> after = *after_.Best(problem);
    if (before && !after) ++tally.lost;
    if (!before && after) ++tally.gained;
    if (before && after && before->solution.fingerprint() != after->solution.fingerprint()) {
      ++tally.changed;
    }
  }

  tools::Tally Sweep() const {
    constexpr int kLast = kLargestKey + 6;
    tools::Tally tally;
    Problem problem;
    for (int variant = 0; variant < 8; ++variant) {
      problem.bias_vector = (variant & 1) != 0;
      problem.activation = (variant & 2) != 0 ? Activation::kRelu : Activation::kNone;
      problem.batch = 1 + variant / 4;
      for (const int k : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 37, 40, 63, 64, 66, 70, 72}) {
        problem.k = k;
        for (problem.m = 1; problem.m <= kLast; ++problem.m) {
          for (problem.n = 1; problem.n <= kLast; ++problem.n) Compare(problem, tally);
        }
      }
    }
    return tally;
  }

 private:
  Selector before_;
  Selector after_;
};

// Reading only some of the files must not invent a change either.
void ExpectChangesAreReal(const tools::Report& report, const Library& before,
                          const Library& after) {
  for (const tools::ComparedDevice& compared : report.devices) {
    const Oracle oracle(before, after, compared.device);
    tools::Tally real = {.compared = compared.problems.compared};
    for (const tools::Transition& transition : report.transitions) {
      for (const tools::Change& change : transition.changes) {
        const tools::Study& study = report.studies[change.study];
        if (std::ranges::count(study.DevicesOf(change.devices), compared.device) == 0) continue;
        oracle.Compare(study.At(change.size), real);
      }
    }
    EXPECT_TRUE(real == compared.problems) << DeviceName(compared.device);
  }
}

TEST(DiffProperty, EditsThatKeepTheMeaningReportNothing) {
  uint64_t compared = 0;
  for (int number = 0; number < 50; ++number) {
    Generator generator(number);
    const Files before = generator.Library();
    Files after = before;
    for (LogicText& file : after) generator.EditKeepingMeaning(file);
    const tools::Report report = DiffOf(before, after, generator.OneOf({"2024", "2026"}));
    ASSERT_TRUE(report.transitions.empty() && report.solutions.empty())
        << "case " << number << "\n"
        << tools::FormatText(report, 5);
    compared += report.problems.compared;
  }
  EXPECT_GT(compared, 1000);
}

TEST(DiffProperty, DerivedProblemsFindWhatADenseSweepFinds) {
  constexpr int kCases = 40;
  int changing = 0;
  for (int number = 0; number < kCases; ++number) {
    SCOPED_TRACE(absl::StrCat("case ", number));
    Generator generator(number);
    const Files before = generator.Library();
    Files after = before;
    generator.Edit(after);
    const std::string profile = generator.OneOf({"2024", "2026"});
    const tools::Report report = DiffOf(before, after, profile);
    const Library old_library = BuildFrom(before, Must(Behavior::Profile(profile)));
    const Library new_library = BuildFrom(after, Must(Behavior::Profile(profile)));
    ExpectChangesAreReal(report, old_library, new_library);

    const Device device = Must(ParseDevice(generator.OneOf({"mi300x", "mi300a"})));
    const tools::Tally swept = Oracle(old_library, new_library, device).Sweep();
    const auto compared = std::ranges::find(report.devices, device, &tools::ComparedDevice::device);
    const tools::Tally found =
        compared == report.devices.end() ? tools::Tally() : compared->problems;
    EXPECT_TRUE(swept.differing() == 0 || found.differing() > 0) << "a change was missed";
    EXPECT_TRUE(swept.lost == 0 || found.lost > 0) << "a loss was missed";
    changing += swept.differing() > 0 ? 1 : 0;
  }
  EXPECT_GE(changing, kCases / 4);
}

}  // namespace
}  // namespace gemmlogic::test
