// Random files in random styles, held against a model that knows nothing of text.

#include <algorithm>
#include <random>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "editor/files.h"

namespace gemmlogic::test {
namespace {

using KernelMap = std::map<int64_t, int>;

class EditorProperty : public testing::Test {
 protected:
  static constexpr int kSizes = 8;

  // GEMMLOGIC_ROUNDS makes a longer search.
  static int Rounds() {
    const char* rounds = std::getenv("GEMMLOGIC_ROUNDS");
    return rounds != nullptr ? std::stoi(rounds) : 60;
  }

  int Below(size_t count) { return static_cast<int>(random_() % count); }
  bool OneIn(int count) { return Below(count) == 0; }

  Style AnyStyle() {
    return {OneIn(2), OneIn(2) ? 0 : 2 << Below(3),
            OneIn(4), OneIn(4),
            OneIn(6), OneIn(2),
            OneIn(4), OneIn(3),
            OneIn(4), !OneIn(3)};
  }

  // It may be empty, and may have duplicate and unreferenced solutions.
  Tuning AnyTuning() {
    Tuning tuning;
    tuning.kernels.resize(Below(6));
    for (int& kernel : tuning.kernels) kernel = 1 + Below(7);
    for (int64_t m = 1; m <= kSizes && !tuning.kernels.empty(); ++m) {
      if (OneIn(2))
        tuning.rows.push_back(
            {64 * m, static_cast<size_t>(Below(tuning.kernels.size())), 1 + Below(3)});
    }
    std::ranges::shuffle(tuning.rows, random_);
    return tuning;
  }

  // What a branch does: it tunes and drops sizes, and may prune.
  Tuning Branch(Tuning tuning) {
    for (int edits = Below(4); edits > 0; --edits) {
      const int64_t m = int64_t{64} * (1 + Below(kSizes));
      std::erase_if(tuning.rows, [&](const Tuning::Row& row) { return row.m == m; });
      if (OneIn(4)) continue;
      if (tuning.kernels.empty() || OneIn(2)) tuning.kernels.push_back(1 + Below(12));
      tuning.rows.push_back({m, static_cast<size_t>(Below(tuning.kernels.size())), 1});
    }
    for (size_t position = tuning.kernels.size(); position-- > 0;) {
      if (std::ranges::count(tuning.rows, position, &Tuning::Row::solution) != 0 || OneIn(2))
        continue;
      tuning.kernels.erase(tuning.kernels.begin() + static_cast<ptrdiff_t>(position));
      for (Tuning::Row& row : tuning.rows) row.solution -= row.solution > position ? 1 : 0;
    }
    return tuning;
  }

  static void ExpectStyleKept(const std::string& text, const Style& style) {
    const std::string bare = absl::StrReplaceAll(text, {{"\r\n", ""}});
    EXPECT_FALSE(absl::StrContains(style.crlf ? bare : text, style.crlf ? '\n' : '\r'));
    EXPECT_EQ(absl::StartsWith(text, "\xef\xbb\xbf"), style.byte_order_mark);
    EXPECT_EQ(absl::EndsWith(text, "\n"), style.final_line_end);
    EXPECT_EQ(absl::StrContains(text, "# top"), style.comments);
  }

  TempDir dir_;
  std::mt19937 random_{1};
};

TEST_F(EditorProperty, AMergeGivesEachSizeItsKernelAndASecondChangesNothing) {
  for (int round = 0; round < Rounds() && !HasFailure(); ++round) {
    const Tuning base = AnyTuning();
    const Style style = AnyStyle();
    editor::MergeOptions options = {.base = dir_.Write("base.yaml", base.ToString(style)),
                                    .keep = static_cast<editor::Keep>(Below(3))};
    KernelMap expected = base.Kernels();
    std::map<int64_t, int> speeds;
    for (const Tuning::Row& row : base.rows) speeds[row.m] = row.speed;
    for (int i = Below(3); i >= 0; --i) {
      const Tuning added = AnyTuning();
      options.additions.push_back(dir_.Write(absl::StrCat(i, ".yaml"), added.ToString(AnyStyle())));
      for (const Tuning::Row& row : added.rows) {
        const bool faster = options.keep == editor::Keep::kFaster && row.speed > speeds[row.m];
        if (expected.contains(row.m) && options.keep != editor::Keep::kNew && !faster) continue;
        expected[row.m] = added.kernels[row.solution];
        speeds[row.m] = row.speed;
      }
    }
    SCOPED_TRACE(base.ToString(style));
    const editor::FileReport report = Must(editor::Merge(options)).files.front();
    const std::string once = Text(options.base);
    EXPECT_EQ(SelectedKernels(options.base), expected) << once;
    EXPECT_EQ(report.rows.added, expected.size() - base.rows.size());
    std::set<int> fresh;
    for (const auto& [m, kernel] : expected) {
      if (std::ranges::count(base.kernels, kernel) == 0) fresh.insert(kernel);
    }
    EXPECT_EQ(report.solutions.added, fresh.size());
    ExpectStyleKept(once, style);
    EXPECT_FALSE(Must(editor::Merge(options)).files.front().changed);
    EXPECT_EQ(Text(options.base), once);
  }
}

TEST_F(EditorProperty, PruningDedupingAndConvertingChangeNoSelection) {
  for (int round = 0; round < Rounds() && !HasFailure(); ++round) {
    Tuning tuning = AnyTuning();
    if (OneIn(2)) tuning.library_type = "GridBased";
    const Style style = AnyStyle();
    SCOPED_TRACE(tuning.ToString(style));
    const std::string before = dir_.Write("before/a.yaml", tuning.ToString(style));
    const std::string after = dir_.Write("after/a.yaml", Text(before));
    const int steps = 1 + Below(7);
    const editor::EditOptions options = {.paths = {after},
                                         .dedupe = (steps & 1) != 0,
                                         .prune = (steps & 2) != 0,
                                         .to_mapping = (steps & 4) != 0};
    const editor::FileReport report = Must(editor::Edit(options)).files.front();
    EXPECT_TRUE(SelectsTheSame(before, after));
    EXPECT_EQ(SelectedKernels(after), tuning.Kernels());
    ExpectStyleKept(Text(after), style);
    EXPECT_EQ(absl::StrContains(Text(after), "ExactLogic:"), style.mapping || options.to_mapping);

    std::set<size_t> left;
    for (size_t i = 0; i < tuning.kernels.size(); ++i) {
      if (options.prune && std::ranges::count(tuning.rows, i, &Tuning::Row::solution) == 0)
        continue;
      left.insert(options.dedupe ? tuning.kernels[i] : i);
    }
    EXPECT_EQ(report.solutions.removed, tuning.kernels.size() - left.size());
    EXPECT_FALSE(Must(editor::Edit(options)).files.front().changed);
  }
}

// Without comments, the result is byte for byte the file that never had those solutions.
TEST_F(EditorProperty, RemovingSolutionsLeavesTheRestAsItWas) {
  for (int round = 0; round < Rounds() && !HasFailure(); ++round) {
    Tuning tuning = AnyTuning();
    const Style style = AnyStyle();
    SCOPED_TRACE(tuning.ToString(style));
    const std::string path = dir_.Write("a.yaml", tuning.ToString(style));
    editor::EditOptions options = {.paths = {dir_.path()}};
    for (auto position = static_cast<uint32_t>(tuning.kernels.size()); position-- > 0;) {
      if (OneIn(2)) continue;
      options.remove.push_back({"a.yaml", position});
      tuning.kernels.erase(tuning.kernels.begin() + position);
      std::erase_if(tuning.rows, [&](const Tuning::Row& row) { return row.solution == position; });
      for (Tuning::Row& row : tuning.rows) row.solution -= row.solution > position ? 1 : 0;
    }
    Must(editor::Edit(options));
    EXPECT_EQ(SelectedKernels(path), tuning.Kernels());
    ExpectStyleKept(Text(path), style);
    if (!style.comments && !(style.flow_lists && tuning.rows.empty())) {
      EXPECT_EQ(Text(path), tuning.ToString(style));
    }
  }
}

TEST_F(EditorProperty, TheDriverGivesTheSameSelectionsWhicheverSideIsOurs) {
  int clean = 0;
  int conflicted = 0;
  for (int round = 0; round < Rounds() && !HasFailure(); ++round) {
    const Tuning ancestor = AnyTuning();
    const Tuning sides[] = {Branch(ancestor), Branch(ancestor)};
    const Style style = AnyStyle();
    const std::string texts[] = {sides[0].ToString(style),
                                 sides[1].ToString(OneIn(3) ? AnyStyle() : style)};
    const auto row_of = [](const Tuning& tuning, int64_t m) {
      const auto row = std::ranges::find(tuning.rows, m, &Tuning::Row::m);
      return row == tuning.rows.end() ? std::pair(0, 0)
                                      : std::pair(tuning.kernels[row->solution], row->speed);
    };
    // These are the selections if one side is taken at every conflict.
    KernelMap expected[2];
    size_t conflicts = 0;
    for (int64_t m = 64; m <= int64_t{64} * kSizes; m += 64) {
      const auto old = row_of(ancestor, m);
      const std::pair<int, int> rows[] = {row_of(sides[0], m), row_of(sides[1], m)};
      conflicts += rows[0] != old && rows[1] != old && rows[0] != rows[1] ? 1 : 0;
      for (const int side : {0, 1}) {
        const int kernel = rows[rows[side] != old ? side : 1 - side].first;
        if (kernel != 0) expected[side][m] = kernel;
      }
    }
    ++(conflicts == 0 ? clean : conflicted);
    for (const int ours : {0, 1}) {
      SCOPED_TRACE(absl::StrCat(ancestor.ToString(style), "\nours:\n", texts[ours], "\ntheirs:\n",
                                texts[1 - ours]));
      EXPECT_EQ(Must(Drive(dir_, ancestor.ToString(style), texts[ours], texts[1 - ours]))
                    .conflicts.size(),
                conflicts);
      const std::string merged = Text(dir_ / "ours.yaml");
      EXPECT_EQ(absl::StrContains(merged, "<<<<<<<"), conflicts != 0);
      EXPECT_EQ(SelectedKernels(dir_.Write("a.yaml", Resolved(merged, true))), expected[ours])
          << merged;
      EXPECT_EQ(SelectedKernels(dir_.Write("a.yaml", Resolved(merged, false))), expected[1 - ours])
          << merged;
    }
  }
  EXPECT_GT(clean, 0);
  EXPECT_GT(conflicted, 0);
}

}  // namespace
}  // namespace gemmlogic::test
