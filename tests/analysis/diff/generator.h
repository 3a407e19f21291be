// Random small libraries, and random edits of them. For other cases than the usual ones, pass
// --gtest_random_seed=N.
#pragma once

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/launch/plan.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {

using Files = std::vector<LogicText>;

// Returns how many cases to try.
constexpr int Cases(int usual) { return kSanitized ? usual / 12 : usual; }

// Keys are small, so that a sweep can visit every size up to and past them.
inline constexpr int kLargestKey = 10;

// What a call may run: the ranked solution, or else any of the pool.
struct Possible {
  static Possible Of(const Selector& selector, const Problem& problem) {
    if (const std::optional<Choice> best = Must(selector.Best(problem))) {
      return {true, {best->solution.fingerprint()}};
    }
    Possible pool;
    for (const Choice& each : Must(selector.All(problem))) {
      pool.fingerprints.insert(each.solution.fingerprint());
    }
    return pool;
  }

  // Counts the step from this to `after`, unless they are equal.
  void Count(const Possible& after, analysis::Tally& tally) const {
    if (*this == after) return;
    ++(IsBetterThan(after) ? tally.lost : after.IsBetterThan(*this) ? tally.gained : tally.changed);
  }

  bool IsBetterThan(const Possible& other) const {
    return (ranked && !other.ranked) || (!fingerprints.empty() && other.fingerprints.empty());
  }

  bool operator==(const Possible&) const = default;

  bool ranked = false;
  std::set<uint64_t> fingerprints;
};

// Spells out the plan of a choice. The text is empty if the launch is refused.
inline std::string LaunchOf(const Selector& selector, const Choice& choice,
                            const Problem& problem) {
  LaunchPlan plan;
  const Operands operands = {.a = 16, .b = 32, .c = 48, .d = 64, .workspace = 80, .beta = 1};
  const absl::Status status = Plan(selector, choice, problem, operands, plan);
  if (absl::IsUnimplemented(status)) return "unknown";
  if (!status.ok() || !CheckWorkspace(plan).ok()) return "";
  std::string text = absl::StrCat(plan.workspace_bytes, " ", plan.synchronizer_bytes);
  for (const KernelLaunch& kernel : plan.kernels()) {
    for (const uint32_t count : kernel.workgroups) absl::StrAppend(&text, " ", count);
    text.append(kernel.arguments().begin(), kernel.arguments().end());
  }
  return text;
}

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
    LogicText file = {
        .mapping_layout = Below(2) == 0,
        .cu_count = Below(4) == 0 ? 228 : 0,
        .library_type = OneOf({"GridBased", "GridBased", "Equality", "Range", "FreeSize"}),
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

}  // namespace gemmlogic::test
