// The shortcuts for long lists of shapes, each against the plain way.
#include <algorithm>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/logic/limits.h"
#include "shapes/shape_file.h"
#include "shapes/text_window.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

void ExpectEqualShapes(const std::vector<Shape>& found, const std::vector<Shape>& expected) {
  const auto members = [](const Shape& s) {
    return std::tie(s.problem, s.device, s.calls, s.line, s.alpha, s.beta, s.solution, s.pointers,
                    s.solution_index, s.environment, s.user_cells);
  };
  ASSERT_EQ(found.size(), expected.size());
  for (size_t i = 0; i < found.size(); ++i) {
    ASSERT_TRUE(members(found[i]) == members(expected[i])) << "line " << expected[i].line;
  }
}

// Each # stands for a number, and each row of CSV has its header beside it.
constexpr absl::string_view kLineForms[][2] = {
    {"", "hipblaslt-bench -m # -n # -k=# --lda # --stride_a # --beta # --scaleA # --splitk #"},
    {"", "hipblaslt-bench -m # --batch_count # --batch_count \"#\" --scaleC # -k #>log; x -n #"},
    {"", "rocblas-bench -f gemm_batched -r h -m # -n # -k # --ldc # --solution_index #"},
    {"", R"({"m": #, "n":#,"k":#,"convention":"torch","device":{"arch":"gfx942","cu":#}})"},
    {"", R"({"problem":{"m":#,"n":#,"k":"#","count":#},"calls":#,"x":{"k":#},"pointers":{"a":#}})"},
    {"m,n,k,ldc,calls,layer,convention", "#,#,#,#,#,l#,torch"},
    {"m;n;k;device;cu;scaleA;solution_index", "#;#;#;gfx942;#;#;#"},
};

std::string WithRandomNumbers(absl::string_view form, std::mt19937& random) {
  constexpr const char* kRare[] = {"0", "007", "", "4096", "3000000000", "99999999999999999999"};
  std::string line;
  for (const char c : form) {
    if (c != '#') {
      line += c;
    } else {
      line += random() % 16 == 0 ? kRare[random() % std::size(kRare)] : random() % 2 ? "1" : "2";
    }
  }
  return line;
}

TEST(LongLists, ALineMeansWhatItDoesWithoutTheLinesBeforeIt) {
  constexpr int kLines = 80;
  std::mt19937 random(1);
  for (const auto& [header, form] : kLineForms) {
    SCOPED_TRACE(form);
    std::string text = absl::StrCat(header, "\n");
    std::vector<Shape> alone;
    for (int i = 0; i < kLines; ++i) {
      const std::string line = WithRandomNumbers(form, random) + "\n";
      text += line;
      for (Shape& shape : ParseShapes(absl::StrCat(header, "\n", line)).shapes) {
        alone.emplace_back(std::move(shape)).line += i;
      }
    }
    EXPECT_GT(alone.size(), kLines / 4);
    ExpectEqualShapes(ParseShapes(text).shapes, alone);
    ExpectEqualShapes(PackedShapes(alone).Unpack(), alone);
  }
}

TEST(LongLists, MergingAddsUpTheCallsOfEqualShapes) {
  std::mt19937 random(1);
  PackedShapes packed;
  std::vector<Shape> expected;
  for (uint32_t line = 1; line < 1500; ++line) {
    Shape shape = {.calls = random() % 300, .line = line, .alpha = random() % 2 ? 1.0 : 2.0};
    if (random() % 2 == 0) shape.problem.k = int64_t{1} << 40;
    if (random() % 2 == 0) shape.problem.lde = -1;
    if (random() % 2 == 0) shape.problem.stride_e = 0;
    if (random() % 2 == 0) shape.problem.workspace = 0;
    if (random() % 2 == 0) shape.device = NamedDevices().front().device;
    const PackedShapes copy = packed;
    packed.Add(shape);
    ASSERT_EQ(copy.size() + 1, packed.size());
    const auto first = std::ranges::find_if(expected, [&](const Shape& other) {
      return other.device == shape.device && other.problem == shape.problem;
    });
    if (first == expected.end()) {
      expected.push_back(shape);
    } else {
      first->calls += shape.calls;
    }
  }
  ExpectEqualShapes(packed.Merged([](const Shape& /*kind*/) { return true; }).Unpack(), expected);
}

TEST(LongLists, AFileThatIsLongerThanTheWindowReadsAsItsTextDoes) {
  std::string text;
  for (int i = 1; text.size() < 7 * TextWindow::kReach; ++i) {
    const size_t filler = i == 4 ? 4 * TextWindow::kReach : TextWindow::kReach / 3 + i;
    absl::StrAppend(&text, "#", std::string(filler, 'x'), "hipblaslt-bench -m 9\n",
                    "hipblaslt-bench -m ", i, " \\\n -n 2\nhipblaslt-bench -m ?\n");
  }
  const test::TempDir folder;
  Notes whole_notes;
  Notes notes;
  const ShapeList whole = test::Must(ReadShapeList("log", text, {}, &whole_notes));
  const PackedShapeList list = test::Must(LoadShapes(folder.Write("log", text), "log", {}, &notes));
  ExpectEqualShapes(list.shapes.Unpack(), whole.shapes);
  EXPECT_EQ(notes, whole_notes);
  EXPECT_EQ(list.unread.back().place, whole.unread.back().place);
  EXPECT_TRUE(test::FailsWith(LoadShapes(folder.path(), "log").status(), "Is a directory"));
}

TEST(LongLists, TheFirstShapeOverTheLimitIsRefusedByItsLine) {
  if (test::kSanitized) GTEST_SKIP() << "Millions of lines take minutes here.";
  std::string text = "m,n,k\n";
  for (uint64_t i = 0; i < limits::kShapes + 5; ++i) text += "1,2,3\n";
  const test::TempDir folder;
  EXPECT_TRUE(test::FailsWith(LoadShapes(folder.Write("a.csv", text), "a.csv").status(),
                              "a.csv:4000002: more than the limit of 4000000 problems"));
}

// It has two full parts and a little more, with its last line left to the caller.
std::string ThreeParts(absl::string_view last_line) {
  std::string text = "m,n,k,layer\n";
  for (size_t i = 1; i < 2 * kShapesPerPart + 7; ++i)
    absl::StrAppend(&text, i, ",2,3,l", i % 3, "\n");
  return absl::StrCat(text, last_line, "\n");
}

TEST(LongLists, ThePartsOfAStreamMakeUpTheList) {
  if (test::kSanitized) GTEST_SKIP() << "So many lines take a minute here.";
  const test::TempDir folder;
  const std::string path = folder.Write("a.csv", ThreeParts("hipblaslt-bench -m 9 -r bf16_r"));
  const ShapeOptions options = {.settings = {{"workspace", "77"}}};
  std::vector<size_t> sizes;
  std::vector<Shape> streamed;
  const auto take = [&](const PackedShapes& part) {
    sizes.push_back(part.size());
    for (const Shape& shape : part.Unpack()) streamed.push_back(shape);
    return absl::OkStatus();
  };
  ASSERT_TRUE(StreamShapes(path, "a.csv", options, take).ok());
  EXPECT_EQ(sizes, (std::vector<size_t>{kShapesPerPart, kShapesPerPart, 7}));
  EXPECT_EQ(streamed.front().problem.workspace, 77);
  ExpectEqualShapes(streamed, test::Must(LoadShapes(path, "a.csv", options)).shapes.Unpack());
}

TEST(LongLists, AStreamEndsAtAnErrorOfItsFileOrOfItsTaker) {
  if (test::kSanitized) GTEST_SKIP() << "So many lines take a minute here.";
  constexpr absl::string_view kBadLine = R"({"m": "x", "n": 1, "k": 1})";
  const test::TempDir folder;
  int parts = 0;
  const auto stream = [&](absl::string_view text, const absl::Status& answer) {
    parts = 0;
    return StreamShapes(folder.Write("a", text), "a", {}, [&](const PackedShapes& /*part*/) {
      ++parts;
      return answer;
    });
  };
  EXPECT_TRUE(test::FailsWith(stream(ThreeParts(kBadLine), absl::OkStatus()), "a:131080: "));
  EXPECT_EQ(parts, 2);
  // No answer may follow a bad line, as JSON Lines are matched to their answers by position.
  EXPECT_TRUE(test::FailsWith(
      stream(absl::StrCat(kBadLine, "\n", ThreeParts("")), absl::OkStatus()), "a:1: "));
  EXPECT_EQ(parts, 0);
  EXPECT_TRUE(test::FailsWith(stream(ThreeParts(""), absl::AbortedError("enough")), "enough"));
  EXPECT_EQ(parts, 1);
}

}  // namespace
}  // namespace gemmlogic::analysis
