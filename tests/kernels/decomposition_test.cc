// Plans, proved by running them: on the CPU always, and on an NVIDIA GPU where there is one.
#include <cstring>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/kernels/backends.h"
#include "gemmlogic/kernels/trial.h"
#include "gemmlogic/launch/launcher.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

struct Case {
  const char* name;
  Settings solution;  // Changes to a tile of 64x32x16.
  Problem problem;
  size_t kernels = 1;
  const char* device = "gfx942,cu=8,xcd=2";
  Behavior behavior;
};

// Ragged in every size, with gaps between columns and between batches.
constexpr Problem kRagged = {.m = 131,
                             .n = 75,
                             .k = 203,
                             .batch = 3,
                             .lda = 210,
                             .ldb = 209,
                             .ldc = 133,
                             .ldd = 140,
                             .stride_b = 45000,
                             .stride_d = 11000};
constexpr Problem kDeep = {.m = 70, .n = 30, .k = 1111, .ldd = 72};

Problem With(Problem problem, DataType type, Activation activation = Activation::kNone) {
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = type;
  problem.activation = activation;
  problem.bias_vector = activation != Activation::kNone;
  return problem;
}

// No operand is contiguous in K, so that cache lines do not keep Stream-K from sharing tiles.
Problem Shareable(Problem problem) {
  problem.transpose_b = Transpose::kTranspose;
  return problem;
}

std::string Support(int version, absl::string_view more = "") {
  return absl::StrCat("{KernArgsVersion: ", version, more, "}");
}

// One solution whose type is the problem's, ready to launch.
class Bench {
 public:
  Bench(Backend& backend, const Case& c)
      : selector_(Bind(c)),
        trial(backend, selector_, c.problem, -1.5, 0.25),
        launcher(selector_, backend) {
    Must(trial.Prepare());
    // Selection is not the subject: the solution is taken whatever it thinks of the device.
    const Choice choice = {Must(selector_.Tables()).front().solution(0)};
    Must(launcher.Prepare(choice, c.problem, trial.operands(), plan));
    Must(Plan(selector_, choice, c.problem, trial.operands(), names_, &fields_));
  }

  // What is wrong with the product, or empty.
  std::string Run() {
    if (const absl::Status status = launcher.Launch(plan); !status.ok()) return status.ToString();
    Must(launcher.Wait());
    return Must(trial.Verify());
  }

  void Add(absl::string_view argument, int32_t amount) {
    for (const ArgumentField& field : fields_) {
      if (field.name != argument) continue;
      uint8_t* bytes = &plan.slots[field.kernel].argument_bytes[field.offset];
      uint32_t word = 0;
      std::memcpy(&word, bytes, sizeof(word));
      word += amount;
      std::memcpy(bytes, &word, sizeof(word));
      return;
    }
    Fail(absl::NotFoundError(argument));
  }

 private:
  static Selector Bind(const Case& c) {
    const Problem& problem = c.problem;
    const Device device = Must(ParseDevice(c.device));
    const auto flag = [](bool value) { return value ? "true" : "false"; };
    const std::string type = absl::StrCat(static_cast<int>(problem.d_type));
    LogicText file = {
        .architecture = std::string(device.target->name),
        .problem_type = {{"DataType", type},
                         {"DestDataType", type},
                         {"HighPrecisionAccumulate", flag(type != "0")},
                         {"TransposeA", flag(problem.transpose_a != Transpose::kNone)},
                         {"TransposeB", flag(problem.transpose_b != Transpose::kNone)}},
        .solutions = {Tile(64, 32, 16, c.solution)}};
    if (problem.bias_vector) {
      file.problem_type.insert({{"Activation", "true"},
                                {"ActivationType", "hipblaslt_all"},
                                {"UseBias", "1"},
                                {"UseScaleAlphaVec", "1"}});
    }
    if (problem.scale_alpha_vector) {
      file.problem_type.insert(
          {{"UseScaleAB", problem.scale_a == ScaleMode::kVector ? "Vector" : "Scalar"},
           {"UseScaleCD", "true"},
           {"UseScaleAlphaVec", "1"}});
    }
    return Must(BuildFrom({file}, c.behavior).Bind(device));
  }

  Selector selector_;
  LaunchPlan names_;
  std::vector<ArgumentField> fields_;

 public:
  kernels::Trial trial;
  Launcher launcher;
  LaunchPlan plan;
};

class Decomposition : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    auto opened = GetParam() == "cpu" ? kernels::OpenCpuBackend() : kernels::OpenCudaBackend();
    if (!opened.ok()) GTEST_SKIP() << opened.status().message();
    backend_ = *std::move(opened);
  }

  void ExpectRight(const Case& c) {
    SCOPED_TRACE(c.name);
    Bench bench(*backend_, c);
    EXPECT_EQ(bench.plan.kernel_count, c.kernels);
    if (absl::StartsWith(c.name, "Stream-K")) {
      EXPECT_GT(bench.plan.workspace_bytes, 0) << "no tile is shared";
    }
    EXPECT_EQ(bench.Run(), "");
    if (bench.plan.synchronizer_bytes == 0) return;
    EXPECT_EQ(bench.Run(), "") << "the second launch needs the flags back at zero";
  }

  std::unique_ptr<Backend> backend_;
};

INSTANTIATE_TEST_SUITE_P(, Decomposition, testing::Values("cpu", "cuda"),
                         [](const auto& parameter) { return parameter.param; });

TEST_P(Decomposition, EachAppliesEveryScaleOnce) {
  const auto split = [](const char* algorithm) {
    return Settings{{"GlobalSplitU", "3"}, {"GlobalSplitUAlgorithm", algorithm}};
  };
  for (const ScaleMode mode : {ScaleMode::kScalar, ScaleMode::kVector}) {
    Problem scaled = {.m = 70, .n = 40, .k = 203, .batch = 2};
    scaled.scale_a = scaled.scale_b = mode;
    scaled.scale_c = scaled.scale_d = scaled.scale_alpha_vector = true;
    const Problem biased = With(scaled, DataType::kF16, Activation::kGelu);
    ExpectRight({"whole tiles", {}, biased});
    ExpectRight({"a conversion", split("MultipleBuffer"), biased, 2});
    ExpectRight({"one kernel", split("MultipleBufferSingleKernel"), biased});
    ExpectRight({"added in D", split("SingleBuffer"), With(scaled, DataType::kF32), 2});
    // The kernel that reads C into a single buffer is given no scale.
    Problem buffered = scaled;
    buffered.scale_c = false;
    ExpectRight({"added in the workspace", split("SingleBuffer"), buffered, 3});
  }
}

TEST_P(Decomposition, EachGivesTheProduct) {
  using enum Activation;
  using enum DataType;
  constexpr const char* kSupport = "InternalSupportParams";
  constexpr const char* kAlgorithm = "GlobalSplitUAlgorithm";
  const char* small = "gfx942,cu=8,xcd=2";
  const Behavior earlier = Profile2024();
  const Behavior rocm72 = Must(Behavior::Profile("7.2"));
  const Problem biased = With(kRagged, kBf16, kGelu);
  const Problem packed = With({.m = 131, .n = 75, .k = 203, .batch = 2}, kF32);
  const Case cases[] = {
      {"version 0", {{kSupport, Support(0)}, {"WorkGroupMapping", "2"}}, biased},
      {"version 0, words last", {{kSupport, Support(0, ", UseUniversalArgs: false")}}, biased},
      {"version 1", {{kSupport, Support(1)}, {"WorkGroupMapping", "-2"}}, biased},
      {"version 2, XCC",
       {{kSupport, Support(2)}, {"WorkGroupMappingXCC", "4"}},
       biased,
       1,
       small,
       earlier},
      {"version 3, automatic XCC",
       {{"WorkGroupMapping", "0"}, {"WorkGroupMappingXCC", "-1"}},
       biased},
      {"three axes on gfx12", {}, kRagged, 1, "gfx1201", earlier},
      {"a padded cluster grid", {{"ClusterDim", "[2, 2]"}}, kRagged},
      {"one wave", {{"WorkGroup", "[16, 4, 1]"}}, kRagged},
      {"sixteen waves", {{"WorkGroup", "[64, 16, 1]"}}, kRagged},
      {"K of zero", {}, With({.m = 70, .n = 9, .k = 0}, kF16, kRelu)},
      {"XCC 8 on MI300A",
       {{"WorkGroupMappingXCC", "8"}},
       {.m = 500, .n = 500, .k = 5, .batch = 2},
       1,
       "mi300a"},

      {"split", {{"GlobalSplitU", "3"}}, biased, 2},
      {"split, earlier", {{"GlobalSplitU", "3"}}, With(kRagged, kF16, kRelu), 2, small, earlier},
      {"split, coalesced",
       {{"GlobalSplitU", "5"}, {"GlobalSplitUCoalesced", "true"}},
       With({.m = 132}, kF32, kClamp),
       2},
      {"split, round robin",
       {{"GlobalSplitU", "2"}, {"GlobalSplitUWorkGroupMappingRoundRobin", "true"}},
       {.m = 130},
       2},
      {"split, automatic", {{"GlobalSplitU", "-1"}}, kDeep, 2},
      {"split in one kernel",
       {{"GlobalSplitU", "4"}, {kAlgorithm, "MultipleBufferSingleKernel"}},
       biased},
      {"split, adaptive",
       {{"GlobalSplitU", "4"},
        {kAlgorithm, "MultipleBufferSingleKernel"},
        {"AdaptiveGemmGSUA", "1"}},
       kDeep,
       2},
      {"split, one buffer",
       {{"GlobalSplitU", "3"}, {kAlgorithm, "SingleBuffer"}},
       With(kRagged, kF16, kSwish),
       3},
      {"split in place", {{"GlobalSplitU", "3"}, {kAlgorithm, "SingleBuffer"}}, packed, 2},

      {"Stream-K 1", {{"StreamK", "1"}}, biased, 1, small, earlier},
      {"Stream-K 2", {{"StreamK", "2"}}, biased, 1, small, earlier},
      {"Stream-K 3 of 7.2", {{"StreamK", "3"}}, With(kRagged, kF16, kSwish), 1, small, rocm72},
      {"Stream-K 3 of 7.2, reduced in parallel",
       {{"StreamK", "3"}},
       With(kDeep, kF32, kClamp),
       2,
       "mi300x",
       rocm72},
      {"Stream-K 3 of 7.1, reduced from one part",
       {{"StreamK", "3"}},
       {.m = 70, .n = 90, .k = 1111},
       2,
       small,
       Must(Behavior::Profile("7.1"))},
      {"Stream-K 3 of 7.2, handwritten",
       {{"StreamK", "3"}, {"CustomKernelName", "k"}},
       biased,
       1,
       small,
       rocm72},
      {"Stream-K 3, earlier", {{"StreamK", "3"}}, biased, 1, small, earlier},
      {"Stream-K 3, one tile on every CU", {{"StreamK", "3"}}, kDeep, 1, "mi300x", earlier},
      {"Stream-K 3, many tiles", {{"StreamK", "3"}}, Shareable(With(kRagged, kF32, kSigmoid))},
      {"Stream-K 3, few tiles",
       {{"StreamK", "3"}, {kSupport, Support(2)}},
       {.m = 70, .n = 50, .k = 700, .batch = 2},
       1,
       "mi300x"},
      {"Stream-K 3, parallel", {{"StreamK", "3"}}, With(kDeep, kBf16, kRelu), 2, "mi300x"},
      {"persistent, K of zero", {{"StreamK", "3"}}, {.k = 0}},
      {"a queue of tiles", {{"StreamK", "4"}}, kRagged},
      {"Stream-K 5", {{"StreamK", "5"}}, Shareable(kRagged)},
      {"persistent", {{"StreamK", "3"}, {"StreamKForceDPOnly", "1"}}, kRagged},
      {"persistent, version 1",
       {{"TileProcessingStrategy", "DataParallel"},
        {kSupport, Support(3, ", PersistentLoopArgsVersion: 1")}},
       kRagged},
  };
  for (const Case& c : cases) ExpectRight(c);
}

TEST_P(Decomposition, EveryTypeAndTransposeGivesTheProduct) {
  for (const DataType type : {DataType::kF32, DataType::kF16, DataType::kBf16}) {
    for (int transposes = 0; transposes < 4; ++transposes) {
      SCOPED_TRACE(absl::StrCat(Info(type).letters, " ", transposes));
      Problem problem =
          With({.m = 67, .n = 35, .k = 300, .batch = 2, .lda = 301}, type, Activation::kRelu);
      problem.transpose_a = static_cast<Transpose>(transposes / 2);
      problem.transpose_b = static_cast<Transpose>(transposes % 2);
      ExpectRight({"whole tiles", {}, problem});
      ExpectRight({"split", {{"GlobalSplitU", "2"}}, problem, 2});
      ExpectRight({"Stream-K", {{"StreamK", "3"}}, problem, 1, "mi300x"});
    }
  }
}

// On the CPU alone, where a kernel that would hang says so.
TEST(SpoiledPlan, GivesAWrongProduct) {
  const Case whole = {"", {}, With(kRagged, DataType::kF16, Activation::kRelu)};
  const Case split = {"", {{"GlobalSplitU", "3"}}, kRagged};
  const Case stream = {"", {{"StreamK", "3"}}, Shareable(kRagged)};
  const Case mi300a = {
      "", {{"WorkGroupMappingXCC", "8"}}, {.m = 500, .n = 500, .k = 5, .batch = 2}, 1, "mi300a"};
  const struct {
    const Case& c;
    const char* argument;
    int32_t amount;
  } spoilers[] = {
      {whole, "size_3", -1},
      {whole, "strideB2", -1},
      {whole, "strideD1", -1},
      {whole, "alpha", 1 << 20},
      {whole, "activationType", -5},
      {whole, "bias_type", 3},
      {split, "gsu", -1},
      {split, "internalArgs", -1},
      {split, "strideW_D1", -1},
      {stream, "skGrid", -1},
      {stream, "SKItersPerWG", -2},
      {stream, "itersPerTile", -1},
      // XCC 8, as the logic has it, is no permutation of 228 workgroups.
      {mi300a, "internalArgs1", 7 << 16},
  };
  const std::unique_ptr<Backend> backend = kernels::OpenCpuBackend();
  for (const auto& [c, argument, amount] : spoilers) {
    Bench bench(*backend, c);
    bench.Add(argument, amount);
    EXPECT_NE(bench.Run(), "") << argument;
  }
  Bench bench(*backend, whole);
  --bench.plan.slots[0].workgroups[0];
  EXPECT_TRUE(Contains(bench.Run(), "should be"));
}

}  // namespace
}  // namespace gemmlogic::test
