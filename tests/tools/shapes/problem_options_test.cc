#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/analysis/shapes.h"
#include "support/support.h"

namespace gemmlogic::tools {
namespace {

using test::Contains;
using test::Must;

ProcessResult Select(absl::string_view options, absl::string_view input = {}) {
  std::vector<std::string> arguments = absl::StrSplit(options, ' ', absl::SkipEmpty());
  arguments.insert(arguments.begin(),
                   {"select", test::SourcePath("examples/logic"), "--format", "json"});
  return test::RunGemmlogic(arguments, input);
}

// The problems that the program says it was asked.
std::vector<Problem> Asked(const ProcessResult& result) {
  std::vector<Problem> problems;
  for (const analysis::Shape& shape : Must(analysis::ReadShapes("output", result.out))) {
    problems.push_back(shape.problem);
  }
  return problems;
}

TEST(ProblemOptions, DefaultsAreTheBenchmarks) {
  EXPECT_EQ(Asked(Select("--device mi300x")), std::vector{Problem()});
}

TEST(ProblemOptions, AFileOfSeveralPartsIsAnsweredInOrderOnAnyNumberOfThreads) {
  if (test::kSanitized) GTEST_SKIP() << "So many lines take minutes here.";
  const std::string last = "hipblaslt-bench -m 64 -n 16 -k 4096 --transA T -r bf16_r\n";
  std::string input = "m,n,k\n";
  for (size_t i = 1; i <= analysis::kShapesPerPart; ++i) absl::StrAppend(&input, i, ",64,64\n");
  const ProcessResult result = Select("--device mi300x --shapes - -j 2", input + last);
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(std::ranges::count(result.out, '\n'), analysis::kShapesPerPart + 1);
  EXPECT_TRUE(result.out.ends_with(Select("--device mi300x --shapes -", last).out));
  EXPECT_TRUE(result.out == Select("--device mi300x --shapes - -j 1", input + last).out);
}

TEST(ProblemOptions, PrecisionNeverOverridesAType) {
  const Problem expected = {.a_type = DataType::kF8,
                            .b_type = DataType::kBf16,
                            .c_type = DataType::kBf16,
                            .d_type = DataType::kBf16};
  EXPECT_EQ(Asked(Select("--device mi300x -r bf16_r --a_type f8_r")), std::vector{expected});
  EXPECT_EQ(Asked(Select("--device mi300x --a_type f8_r -r bf16_r")), std::vector{expected});
}

// With every field off its default, so that this also holds the JSON output to the reader.
TEST(ProblemOptions, APastedCommandMeansWhatItsLogLineDoes) {
  const std::string options =
      " --api_method cpp --grouped_gemm -m 1 -n 2 -k 3 --lda 7 --ldb 8 --ldc 9 "
      "--ldd 10 --lde 11 --stride_a 0 --stride_b 12 --stride_c 13 --stride_d 14 --stride_e 15 "
      "--alpha -1.000000 --alphai 0 --beta 0.5 --transA T --transB T --batch_count 16 --batch_mode "
      "1 "
      "--scaleA 3 --scaleB v --scaleC --scaleD --scaleAlpha_vector --amaxD --swizzleA --swizzleB "
      "--bias_vector --bias_source b --bias_type f32_r --aux_type bf16_r --gradient --use_e "
      "--a_type f4_r --b_type bf8_fnuz_r --c_type f32_r --d_type bf16_r --scale_type f32_r "
      "--compute_type f32_bf16_r --compute_input_typeA f8_r --compute_input_typeB bf8_r "
      "--activation_type swish --splitk 2 --wgm -4 --workspace 0 --algo_method index "
      "--solution_index -1 --any_stride --rotating 0 --cold_iters 0 -i 0 -v --flush";
  analysis::Notes notes;
  const auto log = Must(analysis::ReadShapes("log", "hipblaslt-bench" + options, &notes));
  EXPECT_TRUE(notes.empty());
  ASSERT_EQ(log.size(), 1);
  EXPECT_EQ(Asked(Select("--device mi300x" + options)), std::vector{log[0].problem});
}

TEST(ProblemOptions, AFileIsAnsweredLineByLine) {
  const ProcessResult result =
      Select("--device mi300x --workspace 5 --shapes -", "m,n,k\n1,2,3\n1,x,3\n1,2,3\n");
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_EQ(Asked(result), std::vector(2, Problem{.m = 1, .n = 2, .k = 3, .workspace = 5}));
  EXPECT_TRUE(Contains(result.err, "<stdin>:3: skipped: n: 'x'"));
}

TEST(ProblemOptions, ALinearLayerIsTheGemmThatPyTorchLogs) {
  const auto log = Must(analysis::ReadShapes("log", "GemmTunableOp_Half_TN,tn_6144_40_4096"));
  EXPECT_EQ(Asked(Select("--device mi300x --convention torch -m 40 -n 6144 -k 4096")),
            std::vector{log[0].problem});
  EXPECT_EQ(Asked(Select("--device mi300x --convention torch --shapes -", "m,n,k\n40,6144,4096")),
            std::vector{log[0].problem});
}

TEST(ProblemOptions, MistakesNameTheirCure) {
  const struct {
    absl::string_view options;
    absl::string_view input;
    absl::string_view message;
  } mistakes[] = {
      {"--device mi300z", "", "mi300a"},
      {"--device mi300x --a_type q4", "", "bf16_r"},
      {"--device mi300x --compute_type bf16_r", "", "f32_bf16_r"},
      {"--device mi300x --activation_type tanh", "", "none, relu, gelu"},
      {"--device mi300x -m 1.5", "", "whole number"},
      {"--device mi300x --tokens 1", "", "need a model's config.json"},
      {"--device mi300x --tokens 1,x", "", "whole number"},
      {"--device mi300x --tokens 1 --shapes -", "m,n,k\n1,2,3\n", "<stdin> is none"},
      {"-m 1", "", "add --device"},
      {"--shapes -", "m,n,k\n1,2,3\n", "<stdin>:2: no device"},
      {"--device mi300x --shapes - -r f32_r", "m,n,k\n1,2,3\n", "cannot be combined with -r"},
      {"--device mi300x --shapes -", "", "it is empty"},
      {"--device mi300x --shapes -", R"([{"m":1,"n":2,"k":3}])", "one object a line"},
      {"--device mi300x --shapes -", "1,2,3\n", "a header that names m, n and k"},
      {"--device mi300x --shapes -", absl::string_view("\xFF\xFEm\0,\0", 6), "UTF-16"},
      {"--device mi300x --shapes -", "{\"m\":1,\"n\":2,\"k\":3}\n{\"m\":1}\n", ":2: n is missing"},
  };
  for (const auto& [options, input, message] : mistakes) {
    const ProcessResult result = Select(options, input);
    EXPECT_EQ(result.exit_status, 2) << options;
    EXPECT_TRUE(Contains(result.err, message)) << options;
  }
}

}  // namespace
}  // namespace gemmlogic::tools
