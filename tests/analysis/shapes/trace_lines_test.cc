#include <string>

#include "absl/strings/str_replace.h"
#include "shapes/shape_file.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kBatchedTrace =
    "[2026-01-02 03:04:05][HIPBLASLT][77][Trace][rocblaslt_matmul] "
    "A=0x1 Adesc=[type=R_16F rows=48 cols=64 ld=50 batch_count=3 batch_stride=0] "
    "B=0x2 Bdesc=[type=R_16F rows=2 cols=64 ld=4 batch_count=3 batch_stride=256] "
    "C=0x3 Cdesc=[type=R_16F rows=48 cols=2 ld=48 batch_count=3 batch_stride=96] "
    "D=0x3 Ddesc=[type=R_16F rows=48 cols=2 ld=52 batch_count=3 batch_stride=104] "
    "computeDesc=[computeType=COMPUTE_32F scaleType=R_32F transA=OP_N transB=OP_T "
    "epilogue=EPILOGUE_DEFAULT biasPointer=0x0 epilogueAuxLd=60] "
    "workSpace=0x5 workSpaceSizeInBytes=1024 alpha=2 beta=0.5 stream=0\n";

ShapeFile TraceWith(absl::string_view old_text, absl::string_view new_text) {
  return ParseShapes(absl::StrReplaceAll(kBatchedTrace, {{old_text, new_text}}));
}

TEST(TraceLines, MeanWhatTheBenchLineOfTheSameCallDoes) {
  const std::string bench =
      "hipblaslt-bench -m 48 -n 2 -k 64 --transB T --batch_count 3 --lda 50 --ldb 4 --ldc 48 --ldd "
      "52 --stride_a 0 --stride_b 256 --stride_c 96 --stride_d 104 --workspace 1024 ";
  const std::pair<absl::string_view, const char*> epilogues[] = {
      {"EPILOGUE_DEFAULT", ""},
      {"EPILOGUE_SWISH_BIAS_EXT", "--activation_type swish --bias_vector"},
      {"ROCBLASLT_EPILOGUE_RELU_AUX", "--activation_type relu --use_e --lde 60"},
      {"EPILOGUE_DGELU_BGRAD", "--activation_type gelu --gradient --use_e --lde 60 --bias_vector"},
      {"EPILOGUE_DGELU_BGRADB", "--gradient --bias_vector --bias_source b"},
      {"EPILOGUE_BGRADA", "--gradient --bias_vector --bias_source a"},
  };
  for (const auto& [epilogue, options] : epilogues) {
    const ShapeFile file = TraceWith("EPILOGUE_DEFAULT", epilogue);
    ASSERT_EQ(file.shapes.size(), 1) << epilogue;
    EXPECT_EQ(file.shapes[0].problem, ParseShapes(bench + options).shapes.at(0).problem)
        << epilogue;
    EXPECT_EQ(file.shapes[0].alpha, 2);
    EXPECT_EQ(file.shapes[0].beta, 0.5);
  }
}

TEST(TraceLines, NoneThatIsCutShortGivesAnotherProblem) {
  const Problem whole = ParseShapes(kBatchedTrace).shapes.at(0).problem;
  for (size_t size = kBatchedTrace.find(" A="); size < kBatchedTrace.size(); ++size) {
    const ShapeFile file = ParseShapes(kBatchedTrace.substr(0, size));
    ASSERT_EQ(file.shapes.size() + file.unread.size(), 1) << size;
    for (const Shape& shape : file.shapes) EXPECT_EQ(shape.problem, whole) << size;
  }
}

TEST(TraceLines, SayWhatTheyCannotTell) {
  const absl::string_view cases[][3] = {
      {"R_16F", "R_8F_E4M3", "does not record scales"},
      {"R_16F", "Invalid", "Adesc.type: 'Invalid' is not known"},
      {"EPILOGUE_DEFAULT", "Invalid epilogue", "the epilogue 'Invalid' is not known"},
      {"rows=2 cols=64", "rows=2 cols=65", "give different k"},
      {"ld=50 batch_count=3 batch_stride=0", "ld=67108865 batch_count=3 batch_stride=64",
       "32 bits"},
      {"stream=0", "A=0x1", "processes share a log"},
  };
  for (const auto& [old_text, new_text, remark] : cases) {
    EXPECT_TRUE(test::Contains(TraceWith(old_text, new_text).remarks.at(0).message, remark));
  }
}

TEST(TraceLines, ACallThatIsLoggedTwiceCountsOnce) {
  const ShapeFile file =
      TraceWith("\n", "\nhipblaslt-bench --api_method c -m 48 --compute_type f32_r\n");
  ASSERT_EQ(file.shapes.size(), 1);
  EXPECT_EQ(file.shapes[0].line, 2);
  EXPECT_TRUE(test::Contains(file.remarks.at(0).message, "passed over"));
}

}  // namespace
}  // namespace gemmlogic::analysis
