#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/selector/trace.h"
#include "rapidcheck.h"
#include "support/forged_image.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

int64_t Between(int64_t low, int64_t high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

// Few values, so that distances tie; and some so large that single precision makes more ties.
int64_t Extent() {
  switch (Between(0, 9)) {
    case 0:
      return INT32_MAX - Between(0, 3);
    case 1:
      return Between(1, 100'000);
    default:
      return 16 * Between(1, 8);
  }
}

LogicText RandomGrid() {
  LogicText file = {.solutions = {}, .rows = {}};
  const int64_t locking = Between(0, 4);  // So many quarters of the solutions lock 228 CUs out.
  for (int64_t count = Between(1, 12); count > 0; --count) {
    file.solutions.push_back(
        Tile(64, 64, 32,
             {{"AssertSummationElementMultiple", Between(0, 4) == 0 ? "32" : "1"},
              {"WorkGroupMappingXCC", Between(1, 4) <= locking ? "8"
                                      : Between(0, 1) == 0     ? "4"
                                                               : "1"},
              {"BufferLoad", "false"},
              {"BufferStore", "false"}}));
  }
  for (int64_t count = Between(0, 3) == 0 ? 1 : Between(2, 80); count > 0; --count) {
    file.rows.push_back({{Extent(), Extent(), Between(0, 3) == 0 ? 4 : 1, 16 * Between(1, 4)},
                         Between(0, std::ssize(file.solutions) - 1)});
  }
  return file;
}

// Upstream's KD-tree search, with no tree: every cell is measured.
std::vector<uint32_t> BruteForce(const Selector& selector, const Table& table,
                                 const Problem& problem, size_t wanted) {
  std::map<std::pair<int64_t, int64_t>, std::vector<Row>> cells;
  for (uint32_t i = 0; i < table.row_count(); ++i) {
    const Row row = table.row(i);
    std::vector<Row>& cell = cells[{row.size[0], row.size[1]}];
    if (row.size[2] == 1) cell.push_back(row);
  }
  const bool into_m = problem.m > problem.n;
  const int64_t m = static_cast<int32_t>(problem.m * (into_m ? problem.batch : 1));
  const int64_t n = static_cast<int32_t>(problem.n * (into_m ? 1 : problem.batch));
  int64_t most_n = 0;
  for (size_t i = 0; const auto& [point, rows] : cells) {
    if (i++ != cells.size() / 2) most_n = std::max(most_n, point.second);
  }
  std::vector<std::tuple<float, int64_t, int64_t>> ranked;
  for (const auto& [point, rows] : cells) {
    if ((point.first < m && m <= cells.rbegin()->first.first) || (point.second < n && n <= most_n))
      continue;
    const auto along_m = static_cast<float>(point.first - m);
    const auto along_n = static_cast<float>(point.second - n);
    ranked.emplace_back(along_m * along_m + along_n * along_n, point.first, point.second);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), wanted));

  std::vector<uint32_t> answer;
  for (const auto& [distance, cell_m, cell_n] : ranked) {
    const std::vector<Row>& rows = cells[{cell_m, cell_n}];
    if (rows.empty()) continue;
    size_t at = 0;
    while (at + 1 < rows.size() && rows[at].size[3] < problem.k) ++at;
    if (at > 0 &&
        std::abs(rows[at].size[3] - problem.k) >= std::abs(rows[at - 1].size[3] - problem.k))
      --at;
    const uint32_t slot = rows[at].solution;
    if (!Must(selector.Check(table.solution(slot), problem)) &&
        std::ranges::count(answer, slot) == 0) {
      answer.push_back(slot);
    }
  }
  return answer;
}

std::vector<uint32_t> Slots(const Selector& selector, const Problem& problem, size_t wanted,
                            Trace* trace = nullptr) {
  std::vector<Choice> choices(wanted);
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices), trace)));
  std::vector<uint32_t> slots(choices.size());
  std::ranges::transform(choices, slots.begin(),
                         [](const Choice& choice) { return choice.solution.slot(); });
  return slots;
}

Problem RandomProblem() {
  return {Extent(), Extent(), 8 * Between(0, 10), Between(0, 2) == 0 ? Between(2, 5) : 1};
}

TEST(Property, TheKdTreeEqualsBruteForce) {
  EXPECT_TRUE(rc::check([] {
    const Library library = BuildFrom({RandomGrid()}, Profile2024());
    const Selector selector =
        Must(library.Bind(Must(ParseDevice("mi300x")), {GridSearch::kKdTree}));
    for (int i = 0; i < 30; ++i) {
      const Problem problem = RandomProblem();
      const auto wanted = static_cast<size_t>(Between(1, 6));
      RC_ASSERT(Slots(selector, problem, wanted) ==
                BruteForce(selector, Must(library.Tables())[0], problem, wanted));
    }
  }));
}

// A traced search takes no shortcut past the rows that its device is locked out of.
TEST(Property, ATraceChangesNothingAndEveryAnswerAccepts) {
  EXPECT_TRUE(rc::check([] {
    const Library library = BuildFrom(
        {RandomGrid()},
        (Between(0, 1) == 0 ? Behavior() : Profile2024()).With(Switch::kMi300aXcc, false));
    const Table table = Must(library.Tables())[0];
    const Selector selector =
        Must(library.Bind(Must(ParseDevice(Between(0, 2) == 0 ? "mi300x" : "gfx942,cu=228")),
                          {static_cast<GridSearch>(Between(0, 2))}));
    for (int i = 0; i < 20; ++i) {
      const Problem problem = RandomProblem();
      const auto wanted = static_cast<size_t>(Between(1, 6));
      Trace trace;
      const std::vector<uint32_t> slots = Slots(selector, problem, wanted);
      RC_ASSERT(slots == Slots(selector, problem, wanted, &trace));
      for (uint32_t slot : slots) {
        RC_ASSERT(std::ranges::count(slots, slot) == 1);
        RC_ASSERT(!Must(selector.Check(table.solution(slot), problem)));
      }
      size_t accepting = 0;
      for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
        const Solution solution = table.solution(slot);
        if (solution.referenced() && !Must(selector.Check(solution, problem))) ++accepting;
      }
      RC_ASSERT(Must(selector.All(problem)).size() == accepting);
    }
  }));
}

// Returns the first row that contains the problem's size, by reading every row.
uint32_t FirstRowOf(const Table& table, const Problem& problem) {
  const SizeKey size = {problem.m, problem.n, problem.batch, problem.k};
  for (uint32_t i = 0; i < table.row_count(); ++i) {
    const Row row = table.row(i);
    bool contains = true;
    for (size_t axis = 0; axis < size.size(); ++axis) {
      contains = contains && row.size[axis] <= size[axis] &&
                 (row.upper[axis] == kUnbounded || size[axis] <= row.upper[axis]);
    }
    if (contains) return i;
  }
  return Choice::kNoRow;
}

TEST(Property, PackedRowsAreTheFilesAndAreFoundAsAScanFindsThem) {
  EXPECT_TRUE(rc::check([] {
    const bool ranges = Between(0, 1) == 0;
    LogicText file = {.library_type = ranges ? "Range" : "Equality",
                      .solutions = {Tile(32, 32), Tile(64, 32), Tile(64, 64)},
                      .rows = {}};
    for (int64_t count = Between(1, 100); count > 0; --count) {
      LogicText::Row& row =
          file.rows.emplace_back(LogicText::Row{{}, Between(0, 2), std::to_string(count)});
      for (int axis = 0; axis < 4; ++axis) {
        row.size.push_back(Between(1, 3));
        if (ranges) row.size.push_back(Between(0, 5) == 0 ? -1 : row.size.back() + Between(0, 1));
      }
    }
    const Library library = BuildFrom({file});
    const Table table = Must(library.Tables())[0];
    RC_ASSERT(table.row_count() == file.rows.size());
    for (uint32_t i = 0; i < table.row_count(); ++i) {
      const Row row = table.row(i);
      std::vector<int64_t> size;
      for (int axis = 0; axis < 4; ++axis) {
        size.push_back(row.size[axis]);
        if (ranges) size.push_back(row.upper[axis]);
      }
      // The speeds count down to one, so each tells which row of the file this is.
      const LogicText::Row& written =
          file.rows.at(file.rows.size() - static_cast<size_t>(row.speed));
      RC_ASSERT(size == written.size && row.solution == written.solution);
    }
    const Selector selector = Must(library.Bind(Must(ParseDevice("mi300x"))));
    for (int i = 0; i < 20; ++i) {
      const Problem problem = {Between(1, 4), Between(1, 4), Between(1, 4), Between(1, 4)};
      RC_ASSERT(Must(selector.Best(problem)).value_or(Choice()).row == FirstRowOf(table, problem));
    }
  }));
}

// The checksums are made right again, so that only the checks of the structure stand in the way.
// Under the sanitizers a stray read fails this.
TEST(Property, AForgedImageIsRefusedOrSafeToQuery) {
  const std::string images[] = {
      std::string(
          BuildFrom({{.library_type = "Equality"},
                     {.use_kd_tree = true,
                      .rows = {{{8, 8, 1, 8}}, {{8, 8, 2, 8}}, {{8, 9, 1, 8}}, {{9, 8, 1, 8}}}},
                     {.library_type = "Range", .rows = {{{1, -1, 1, -1, 1, 1, -1, -1}, 0}}}})
              .bytes()),
      Must(ReadFile(SourcePath("tests/selector/version1.gemmlogic")))};
  int refused = 0;
  int used = 0;
  EXPECT_TRUE(rc::check([&] {
    for (int i = 0; i < 30; ++i) {
      std::string forged = images[i % 6 == 0 ? 1 : 0];
      for (int64_t count = Between(1, 4); count > 0; --count) {
        forged[Between(8, std::ssize(forged) - 1)] =
            static_cast<char>(Between(0, 1) == 0 ? 0xff : Between(0, 255));
      }
      ++(ExerciseImage(Reseal(std::move(forged))) ? used : refused);
    }
  }));
  EXPECT_GT(refused, 100);
  EXPECT_GT(used, 100);
}

}  // namespace
}  // namespace gemmlogic::test
