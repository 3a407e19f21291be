#include "gemmlogic/analysis/columns.h"

#include <random>
#include <utility>

#include "gemmlogic/analysis/serving.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

template <typename Values>
const Values& AnswersCalled(const AnswerColumns& answers, absl::string_view name) {
  return std::get<Values>(std::ranges::find(answers.columns, name, &AnswerColumn::name)->values);
}

ShapeColumns RandomColumns(size_t rows) {
  ShapeColumns table = {
      .rows = rows,
      .columns = {{.name = "m", .texts = {"", "x", "64"}},
                  {.name = "n", .texts = {"", "-1", "16"}},
                  {.name = "k", .texts = {"4096"}},
                  {.name = "convention", .texts = {"", "torch"}},
                  {.name = "dtype", .texts = {"", "bf16", "f64"}},
                  {.name = "workspace", .texts = {"", "0"}},
                  {.name = "device", .texts = {"", "mi300a", "mi300x-cpx", "mi355x"}}}};
  std::mt19937 random(1);
  for (ShapeColumn& column : table.columns) {
    for (size_t row = 0; row < rows; ++row) {
      const bool is_number = column.name.size() == 1 && random() % 8 != 0;
      // The largest of these sizes are more than a problem may have.
      column.cells.push_back(is_number ? int64_t{1} << (random() % (random() % 8 == 0 ? 44 : 14))
                                       : ShapeColumn::TextCell(random() % column.texts.size()));
    }
  }
  return table;
}

TEST(Columns, EachRowGetsWhatItGetsWhenItIsReadInFull) {
  const OpenedLibrary library = test::Must(OpenedLibrary::Open(test::SourcePath("examples/logic")));
  ShapeColumns table = RandomColumns(1500);
  table.common = {{"device", "mi300x"}};
  const AnswerColumns answers = test::Must(SelectColumns(library, table));
  const auto& kernels = AnswersCalled<AnswerColumn::Texts>(answers, "kernel");
  const auto& reasons = AnswersCalled<AnswerColumn::Texts>(answers, "reason");
  const auto& workgroups = AnswersCalled<AnswerColumn::Integers>(answers, "workgroups");
  const auto text = [](const AnswerColumn::Texts& column, size_t row) {
    return column.indices[row] < 0 ? "" : column.texts[column.indices[row]];
  };
  const ShapeList list = test::Must(ReadShapeColumns(table));
  ASSERT_FALSE(list.unread.empty());
  for (const UnreadRow& row : list.unread) EXPECT_EQ(text(reasons, row.line - 1), row.reason);
  size_t fallbacks = 0;
  for (const Shape& shape : list.shapes) {
    const size_t row = shape.line - 1;
    const Selector selector = test::Must(BindLibrary(library.library(), *shape.device));
    Serving serving = test::Must(ServingOf(selector, shape.problem));
    fallbacks += std::exchange(serving.pool_size, 0) != 0 ? 1 : 0;
    EXPECT_EQ(text(reasons, row), serving.Trouble());
    ASSERT_EQ(answers.unanswered[row] == 0, serving.choice.has_value());
    if (!serving.choice) continue;
    EXPECT_EQ(text(kernels, row), serving.choice->solution.kernel_name());
    EXPECT_EQ(workgroups[row], std::min<uint64_t>(serving.facts.workgroups, INT64_MAX));
  }
  EXPECT_GT(fallbacks, 0);
  EXPECT_GT(kernels.texts.size(), 5);
}

TEST(Columns, CellsThatDoNotFitTheTableAreErrors) {
  EXPECT_TRUE(test::FailsWith(ReadShapeColumns({.rows = 2, .columns = {{"m", {1}}}}).status(),
                              "has 1 cells, and not 2"));
  EXPECT_TRUE(test::FailsWith(ReadShapeColumns({.rows = 1, .columns = {{"m", {-1}}}}).status(),
                              "without a text"));
}

}  // namespace
}  // namespace gemmlogic::analysis
