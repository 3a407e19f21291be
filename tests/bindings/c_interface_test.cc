#include <cstring>
#include <string>
#include <vector>

#include "gemmlogic/gemmlogic.h"
#include "gemmlogic/launch/plan.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic {
namespace {

using test::Contains;
using test::Must;
using test::Tile;

// Padding would hand a later release unset bytes as a field.
static_assert(std::has_unique_object_representations_v<gemmlogic_problem>);
static_assert(std::has_unique_object_representations_v<gemmlogic_bind_options>);

// Programs built against the first release pass these sizes. A struct that grows needs its
// kFirstSize.
static_assert(sizeof(void*) != 8 ||
              (offsetof(gemmlogic_bind_options, environment) == 16 &&
               sizeof(gemmlogic_problem) == 152 && sizeof(gemmlogic_solution_info) == 96 &&
               sizeof(gemmlogic_operands) == 152 && sizeof(gemmlogic_plan_info) == 32 &&
               sizeof(gemmlogic_launch) == 64));

Library ThreeKernels() {
  return test::BuildFrom({{
      .problem_type = {{"UseBias", "1"},
                       {"Activation", "true"},
                       {"ActivationType", "hipblaslt_all"},
                       {"UseScaleAB", "Scalar"},
                       {"UseScaleCD", "true"},
                       {"UseScaleAlphaVec", "1"}},
      .solutions = {Tile(64, 32, 32, {{"GlobalSplitU", "4"}}), Tile(128, 64),
                    Tile(256, 128, 64, {{"AssertFree0ElementMultiple", "8"}})},
      .rows = {{{128, 128, 1, 4096}, 0}, {{1024, 1024, 1, 1024}, 1}, {{4096, 4096, 1, 4096}, 2}},
  }});
}

gemmlogic_problem Hgemm(int64_t m, int64_t n, int64_t k) {
  gemmlogic_problem problem = {.struct_size = sizeof(problem), .m = m, .n = n, .k = k, .batch = 1};
  problem.workspace = Problem().workspace;
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = GEMMLOGIC_TYPE_F16;
  return problem;
}

class CInterface : public testing::Test {
 protected:
  void SetUp() override {
    BindTo(library_);
    ASSERT_TRUE(Ok(gemmlogic_plan_new(&plan_, &error_)));
  }
  // `library` must outlive the use of `selector_`.
  void BindTo(const Library& library, const gemmlogic_bind_options* options = nullptr,
              const char* device = "mi300x") {
    gemmlogic_selector_free(selector_);
    gemmlogic_library* opened = nullptr;
    const absl::string_view bytes = library.bytes();
    ASSERT_TRUE(Ok(gemmlogic_library_open_buffer(bytes.data(), bytes.size(), &opened, &error_)));
    ASSERT_TRUE(Ok(gemmlogic_bind(opened, device, options, &selector_, &error_)));
    gemmlogic_library_free(opened);
  }
  void TearDown() override {
    gemmlogic_plan_free(plan_);
    gemmlogic_selector_free(selector_);
  }

  testing::AssertionResult Ok(gemmlogic_status status) const {
    return Fails(status, GEMMLOGIC_OK, "");
  }
  testing::AssertionResult Fails(gemmlogic_status status, gemmlogic_status expected,
                                 absl::string_view text) const {
    if (status == expected) return Contains(error_.message, text);
    return testing::AssertionFailure() << "status " << status << ": " << error_.message;
  }

  gemmlogic_solution Select(const gemmlogic_problem& problem) {
    gemmlogic_solution solution;
    EXPECT_TRUE(Ok(gemmlogic_select(selector_, &problem, &solution, &error_)));
    return solution;
  }
  gemmlogic_solution_info Describe(const gemmlogic_solution& solution) {
    gemmlogic_solution_info info = {.struct_size = sizeof(info)};
    EXPECT_TRUE(Ok(gemmlogic_solution_describe(&solution, &info, &error_)));
    return info;
  }

  const Library library_ = ThreeKernels();
  const Selector native_ = Must(library_.Bind(Must(ParseDevice("mi300x"))));
  gemmlogic_selector* selector_ = nullptr;
  gemmlogic_plan* plan_ = nullptr;
  gemmlogic_error error_ = {};
};

TEST_F(CInterface, SaysWhyThereIsNoAnswer) {
  gemmlogic_problem problem = Hgemm(64, 64, 64);
  EXPECT_TRUE(Ok(gemmlogic_why_not(selector_, &problem, &error_)));
  problem.a_type = GEMMLOGIC_TYPE_BF16;
  EXPECT_TRUE(
      Fails(gemmlogic_why_not(selector_, &problem, &error_), GEMMLOGIC_NOT_FOUND, "bf16_r"));
  const Library fussy =
      test::BuildFrom({{.solutions = {Tile(64, 64, 32, {{"AssertFree0ElementMultiple", "8"}})}}});
  BindTo(fussy);
  problem = Hgemm(65, 64, 64);
  EXPECT_TRUE(Fails(gemmlogic_why_not(selector_, &problem, &error_), GEMMLOGIC_NOT_FOUND, "65"));
  const Library foreign =
      test::BuildFrom({{.architecture = "gfx90a", .solutions = {Tile(64, 64)}}});
  BindTo(foreign);
  EXPECT_TRUE(Fails(gemmlogic_why_not(selector_, &problem, &error_), GEMMLOGIC_NOT_FOUND,
                    "there is logic for gfx90a"));
}

TEST_F(CInterface, ListsEverySolutionThatAccepts) {
  for (const auto& [m, expected] : {std::pair(1024, 3U), std::pair(1025, 2U)}) {
    const gemmlogic_problem problem = Hgemm(m, 1024, 1024);
    size_t count = 0;
    ASSERT_TRUE(Ok(gemmlogic_select_all(selector_, &problem, nullptr, 0, &count, &error_)));
    EXPECT_EQ(count, expected);
    gemmlogic_solution found[3] = {};
    ASSERT_TRUE(Ok(gemmlogic_select_all(selector_, &problem, found, 2, &count, &error_)));
    EXPECT_EQ(count, expected);
    EXPECT_EQ(Describe(found[1]).position, 1U);
    EXPECT_EQ(found[2].opaque[0], 0U);
    EXPECT_TRUE(Fails(gemmlogic_select_all(selector_, &problem, nullptr, 1, &count, &error_),
                      GEMMLOGIC_INVALID_ARGUMENT, "null"));
  }
}

TEST_F(CInterface, AnswersEachProblemOfABatchByItself) {
  // These are the problems of a later release.
  struct Longer {
    gemmlogic_problem problem;
    uint64_t new_field = 0;
  } batch[] = {
      {Hgemm(100, 100, 4096)}, {Hgemm(8, 8, 8)}, {Hgemm(-1, 8, 8)}, {Hgemm(4096, 4096, 4096)}};
  for (Longer& each : batch) each.problem.struct_size = sizeof(each);
  batch[1].problem.a_type = GEMMLOGIC_TYPE_I8;
  gemmlogic_solution found[4];
  gemmlogic_status statuses[4];
  EXPECT_TRUE(Fails(gemmlogic_select_batch(selector_, &batch->problem, 4, found, statuses, &error_),
                    GEMMLOGIC_NOT_FOUND, "problem 1: no solution"));
  EXPECT_EQ(std::to_array(statuses), (std::array{GEMMLOGIC_OK, GEMMLOGIC_NOT_FOUND,
                                                 GEMMLOGIC_INVALID_ARGUMENT, GEMMLOGIC_OK}));
  EXPECT_EQ(Describe(found[0]).position, 0U);
  EXPECT_EQ(found[2].opaque[0], 0U);
  EXPECT_EQ(Describe(found[3]).position, 2U);
  EXPECT_TRUE(Ok(gemmlogic_select_batch(selector_, nullptr, 0, nullptr, nullptr, &error_)));
}

TEST_F(CInterface, RefusesALeadingDimensionThatIsTooSmall) {
  gemmlogic_solution found;
  for (const auto& [member, rows] :
       {std::pair(&gemmlogic_problem::lda, 2048), std::pair(&gemmlogic_problem::ldb, 64),
        std::pair(&gemmlogic_problem::ldc, 2048), std::pair(&gemmlogic_problem::ldd, 2048)}) {
    gemmlogic_problem problem = Hgemm(2048, 128, 64);
    problem.*member = rows;
    EXPECT_TRUE(Ok(gemmlogic_select(selector_, &problem, &found, &error_)));
    problem.*member = rows - 1;
    EXPECT_TRUE(Fails(gemmlogic_select(selector_, &problem, &found, &error_),
                      GEMMLOGIC_INVALID_ARGUMENT,
                      "its matrix has " + std::to_string(rows) + " rows"));
  }
  gemmlogic_problem transposed = Hgemm(2048, 128, 64);
  transposed.transpose_a = GEMMLOGIC_OP_T;
  transposed.lda = 64;
  EXPECT_EQ(gemmlogic_select(selector_, &transposed, &found, &error_), GEMMLOGIC_NOT_FOUND);
}

TEST_F(CInterface, PlansNoLaunchForAZeroBatch) {
  gemmlogic_problem problem = Hgemm(1024, 1024, 1024);
  problem.batch = 0;
  const gemmlogic_solution solution = Select(problem);
  const gemmlogic_operands operands = {.struct_size = sizeof(operands)};
  gemmlogic_plan_info info = {.struct_size = sizeof(info), .launch_count = 9};
  ASSERT_TRUE(
      Ok(gemmlogic_plan_fill(plan_, selector_, &solution, &problem, &operands, &info, &error_)));
  EXPECT_EQ(info.launch_count, 0U);
}

TEST_F(CInterface, DescribesATarget) {
  ASSERT_TRUE(Ok(gemmlogic_target_describe("npu,like=generic,cu=12", &error_)));
  EXPECT_TRUE(Fails(gemmlogic_target_describe("npu,like=generic,cu=13", &error_),
                    GEMMLOGIC_INVALID_ARGUMENT, "known already"));
  BindTo(library_, nullptr, "npu");
  const gemmlogic_problem problem = Hgemm(8, 8, 8);
  EXPECT_TRUE(
      Fails(gemmlogic_why_not(selector_, &problem, &error_), GEMMLOGIC_NOT_FOUND, "(npu, 12 CUs)"));
}

TEST_F(CInterface, LeavesAHostKernelToTheHost) {
  const Library hosted = test::BuildFrom(
      {{.solutions = {{{"HostKernel", "mine"}, {"HostParameters", "{unroll: 4}"}}}}});
  BindTo(hosted);
  const gemmlogic_problem problem = Hgemm(8, 8, 8);
  const gemmlogic_solution solution = Select(problem);
  EXPECT_STREQ(Describe(solution).kernel_name, "mine");
  EXPECT_EQ(Describe(solution).flags, GEMMLOGIC_SOLUTION_HOST);
  const char* unroll = nullptr;
  ASSERT_TRUE(
      Ok(gemmlogic_solution_parameter(&solution, "HostParameters.unroll", &unroll, &error_)));
  EXPECT_STREQ(unroll, "4");
  const gemmlogic_operands operands = {.struct_size = sizeof(operands)};
  gemmlogic_plan_info info = {.struct_size = sizeof(info)};
  EXPECT_TRUE(
      Fails(gemmlogic_plan_fill(plan_, selector_, &solution, &problem, &operands, &info, &error_),
            GEMMLOGIC_UNSUPPORTED, "host kernel"));
}

TEST_F(CInterface, RanksAsTheSelectorDoes) {
  for (const int64_t size : {100, 1000, 4001, 4096}) {
    Choice expected[3];
    const size_t expected_count =
        Must(native_.Top({.m = size, .n = size, .k = size}, absl::MakeSpan(expected)));
    const gemmlogic_problem problem = Hgemm(size, size, size);
    gemmlogic_solution found[3];
    size_t count = 0;
    ASSERT_TRUE(Ok(gemmlogic_select_top(selector_, &problem, found, 3, &count, &error_)));
    ASSERT_EQ(count, expected_count);
    ASSERT_GT(count, 0);
    for (size_t rank = 0; rank < count; ++rank) {
      EXPECT_EQ(Describe(found[rank]).fingerprint, expected[rank].solution.fingerprint());
    }
  }
}

TEST_F(CInterface, AKernelThatStoodInForXf32IsAcceptedWhenFoundAgain) {
  const Library f32_only = test::BuildFrom(
      {{.problem_type = {
            {"DataType", "0"}, {"DestDataType", "0"}, {"HighPrecisionAccumulate", "false"}}}});
  BindTo(f32_only);
  gemmlogic_problem problem = Hgemm(128, 128, 128);
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = GEMMLOGIC_TYPE_F32;
  problem.compute_type = GEMMLOGIC_COMPUTE_XF32;
  const gemmlogic_solution_info selected = Describe(Select(problem));
  ASSERT_NE(selected.flags & GEMMLOGIC_SOLUTION_XF32_FALLBACK, 0);
  gemmlogic_solution found;
  ASSERT_TRUE(Ok(gemmlogic_find(selector_, selected.fingerprint, &found, &error_)));
  EXPECT_TRUE(Ok(gemmlogic_check(selector_, &found, &problem, &error_)));
}

TEST_F(CInterface, CallsAKernelStreamKWhereThePlannerDoes) {
  const Library by_workspace = test::BuildFrom(
      {{.solutions = {Tile(
            64, 64, 32,
            {{"CustomKernel",
              "{name: k, macrotile: [64, 64, 32], threads: [256, 1, 1], workspaceType: StreamK, "
              "grid: [StreamKNoBatch, One, One], args: []}"}})}}});
  constexpr uint32_t kStreamK = GEMMLOGIC_SOLUTION_STREAM_K | GEMMLOGIC_SOLUTION_PERSISTENT;
  BindTo(by_workspace);
  EXPECT_EQ(Describe(Select(Hgemm(128, 128, 128))).flags & kStreamK, kStreamK);
  const gemmlogic_bind_options without_calls = {.struct_size = sizeof(without_calls),
                                                .behavior = "custom-calls=off"};
  BindTo(by_workspace, &without_calls);
  EXPECT_EQ(Describe(Select(Hgemm(128, 128, 128))).flags & kStreamK, 0);
}

TEST_F(CInterface, OnlyPickFallsBack) {
  const Library listed_only = test::BuildFrom({{.library_type = "Equality"}});
  BindTo(listed_only);
  gemmlogic_problem problem = Hgemm(100, 100, 100);
  gemmlogic_solution solution;
  size_t pool_size = 0;
  EXPECT_EQ(gemmlogic_select(selector_, &problem, &solution, &error_), GEMMLOGIC_NOT_FOUND);
  ASSERT_TRUE(Ok(gemmlogic_pick(selector_, &problem, &solution, &pool_size, &error_)));
  EXPECT_EQ(pool_size, 1);
  EXPECT_EQ(Describe(solution).flags, GEMMLOGIC_SOLUTION_UNRANKED);

  problem = Hgemm(128, 128, 128);
  ASSERT_TRUE(Ok(gemmlogic_pick(selector_, &problem, &solution, &pool_size, &error_)));
  EXPECT_EQ(pool_size, 0);
  EXPECT_EQ(Describe(solution).flags, 0);
  problem.a_type = GEMMLOGIC_TYPE_I8;
  EXPECT_EQ(gemmlogic_pick(selector_, &problem, &solution, nullptr, &error_), GEMMLOGIC_NOT_FOUND);
}

TEST_F(CInterface, TakesUpstreamsVariablesUnlessTheOptionsAreOfTheFirstRelease) {
  gemmlogic_library* opened = nullptr;
  const absl::string_view bytes = library_.bytes();
  ASSERT_TRUE(Ok(gemmlogic_library_open_buffer(bytes.data(), bytes.size(), &opened, &error_)));
  gemmlogic_bind_options options = {.struct_size = sizeof(options),
                                    .environment = "TENSILE_STREAMK_MAX_CUS=32, TENSILE_DB=1"};
  gemmlogic_selector* bound = nullptr;
  EXPECT_TRUE(Fails(gemmlogic_bind(opened, "mi300x", &options, &bound, &error_),
                    GEMMLOGIC_INVALID_ARGUMENT, "'TENSILE_DB'"));
  options.struct_size = offsetof(gemmlogic_bind_options, environment);
  EXPECT_TRUE(Ok(gemmlogic_bind(opened, "mi300x", &options, &bound, &error_)));
  gemmlogic_selector_free(bound);
  gemmlogic_library_free(opened);
}

TEST_F(CInterface, DescribesASolutionAndFindsItAgain) {
  const gemmlogic_solution solution = Select(Hgemm(4096, 4096, 4096));
  const gemmlogic_solution_info info = Describe(solution);
  EXPECT_EQ(std::string(info.file, info.file_size), "0.yaml");
  EXPECT_EQ(info.position, 2);
  EXPECT_EQ((std::vector{info.macro_tile_m, info.macro_tile_n, info.depth_u, info.threads}),
            (std::vector{256, 128, 64, 256}));

  const char* value = nullptr;
  ASSERT_TRUE(Ok(gemmlogic_solution_parameter(&solution, "DepthU", &value, &error_)));
  EXPECT_STREQ(value, "64");
  EXPECT_TRUE(Fails(gemmlogic_solution_parameter(&solution, "Depth", &value, &error_),
                    GEMMLOGIC_NOT_FOUND, "Depth"));
  test::Settings all;
  const auto keep = [](void* settings, const char* name, const char* text) {
    (*static_cast<test::Settings*>(settings))[name] = text;
  };
  ASSERT_TRUE(Ok(gemmlogic_solution_parameters(&solution, keep, &all, &error_)));
  EXPECT_EQ(all["AssertFree0ElementMultiple"], "8");

  gemmlogic_solution found;
  ASSERT_TRUE(Ok(gemmlogic_find(selector_, info.fingerprint, &found, &error_)));
  EXPECT_STREQ(Describe(found).kernel_name, info.kernel_name);
  const gemmlogic_problem even = Hgemm(64, 64, 64);
  const gemmlogic_problem odd = Hgemm(63, 64, 64);
  EXPECT_TRUE(Ok(gemmlogic_check(selector_, &found, &even, &error_)));
  EXPECT_TRUE(Fails(gemmlogic_check(selector_, &found, &odd, &error_), GEMMLOGIC_REFUSED, "63"));
  EXPECT_TRUE(Fails(gemmlogic_find(selector_, 1, &found, &error_), GEMMLOGIC_NOT_FOUND, "0001"));
  EXPECT_TRUE(Fails(gemmlogic_check(selector_, &found, &even, &error_), GEMMLOGIC_INVALID_ARGUMENT,
                    "empty"));
}

TEST_F(CInterface, PlansTheSameBytesAsThePlanner) {
  gemmlogic_problem problem = Hgemm(100, 120, 4096);
  problem.flags = GEMMLOGIC_WITH_STRIDES | GEMMLOGIC_WITH_BIAS | GEMMLOGIC_WITH_SCALE_C |
                  GEMMLOGIC_WITH_SCALE_D | GEMMLOGIC_WITH_SCALE_ALPHA_VECTOR;
  problem.batch = 2;
  problem.lda = 104;
  problem.ldb = 4100;
  problem.ldc = problem.ldd = 108;
  problem.stride_b = 600'000;
  problem.stride_c = problem.stride_d = 20'000;
  problem.activation = GEMMLOGIC_ACTIVATION_CLAMP;
  problem.scale_a = problem.scale_b = GEMMLOGIC_SCALE_SCALAR;
  const Problem native = {.m = 100,
                          .n = 120,
                          .k = 4096,
                          .batch = 2,
                          .lda = 104,
                          .ldb = 4100,
                          .ldc = 108,
                          .ldd = 108,
                          .stride_a = 0,
                          .stride_b = 600'000,
                          .stride_c = 20'000,
                          .stride_d = 20'000,
                          .activation = Activation::kClamp,
                          .scale_a = ScaleMode::kScalar,
                          .scale_b = ScaleMode::kScalar,
                          .bias_vector = true,
                          .scale_c = true,
                          .scale_d = true,
                          .scale_alpha_vector = true};
  // Both structs have the addresses in one order.
  gemmlogic_operands operands = {
      sizeof(operands), 0, 2.5, 0.5, {-1, 6}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
  LaunchPlan expected;
  Must(Plan(native_, *Must(native_.Best(native)), native,
            {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 2.5, 0.5, {-1, 6}}, expected));
  ASSERT_GT(expected.kernel_count, 1);

  const gemmlogic_solution solution = Select(problem);
  gemmlogic_plan_info info = {.struct_size = sizeof(info)};
  const auto fill = [&] {
    return gemmlogic_plan_fill(plan_, selector_, &solution, &problem, &operands, &info, &error_);
  };
  ASSERT_TRUE(Ok(fill()));
  ASSERT_EQ(info.launch_count, expected.kernel_count);
  EXPECT_EQ(info.workspace_bytes, expected.workspace_bytes);
  gemmlogic_launch launch = {.struct_size = sizeof(launch)};
  for (uint32_t index = 0; index < info.launch_count; ++index) {
    const KernelLaunch& kernel = expected.kernels()[index];
    ASSERT_TRUE(Ok(gemmlogic_plan_launch(plan_, index, &launch, &error_)));
    EXPECT_EQ(launch.kernel_name, kernel.name());
    EXPECT_EQ(std::to_array(launch.workgroups), kernel.workgroups);
    EXPECT_EQ(std::to_array(launch.workgroup_size), kernel.workgroup_size);
    EXPECT_TRUE(kernel.arguments() == absl::MakeSpan(static_cast<const uint8_t*>(launch.arguments),
                                                     launch.argument_size));
  }

  problem.workspace = info.workspace_bytes - 1;
  ASSERT_TRUE(Ok(fill()));
  EXPECT_TRUE(
      Fails(gemmlogic_plan_launch(plan_, 0, &launch, &error_), GEMMLOGIC_REFUSED, "workspace"));
  problem.transpose_b = GEMMLOGIC_OP_T;
  EXPECT_EQ(fill(), GEMMLOGIC_REFUSED);
  EXPECT_TRUE(Fails(gemmlogic_plan_launch(plan_, 0, &launch, &error_), GEMMLOGIC_INVALID_ARGUMENT,
                    "0 launches"));
}

TEST_F(CInterface, RefusesMalformedProblems) {
  using Spoil = void (*)(gemmlogic_problem&);
  const std::pair<Spoil, gemmlogic_status> cases[] = {
      {[](auto& p) { p.struct_size = 0; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.struct_size = 1 << 30; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.m = -1; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.c_type = 0; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.a_type = 200; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.bias_type = 200; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.transpose_b = 'N'; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.bias_source = 3; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.stride_b = 64; }, GEMMLOGIC_INVALID_ARGUMENT},
      {[](auto& p) { p.flags = 1 << 20; }, GEMMLOGIC_UNSUPPORTED},
      {[](auto& p) { p.flags = GEMMLOGIC_WITH_AMAX_D; }, GEMMLOGIC_NOT_FOUND},
      {[](auto& p) { p.a_type = GEMMLOGIC_TYPE_BF16; }, GEMMLOGIC_NOT_FOUND},
  };
  gemmlogic_solution solution;
  for (const auto& entry : cases) {
    gemmlogic_problem problem = Hgemm(512, 512, 512);
    entry.first(problem);
    EXPECT_EQ(gemmlogic_select(selector_, &problem, &solution, nullptr), entry.second)
        << "case " << &entry - cases;
  }
  const gemmlogic_problem problem = Hgemm(512, 512, 512);
  size_t count = 0;
  EXPECT_TRUE(Fails(gemmlogic_select_top(selector_, &problem, &solution, 1025, &count, &error_),
                    GEMMLOGIC_INVALID_ARGUMENT, "1024"));
  EXPECT_TRUE(Fails(gemmlogic_select(nullptr, &problem, &solution, &error_),
                    GEMMLOGIC_INVALID_ARGUMENT, "null"));
}

TEST_F(CInterface, TakesTheStructsOfALaterRelease) {
  struct {
    gemmlogic_problem problem = Hgemm(512, 512, 512);
    uint64_t later = 0;
  } in;
  in.problem.struct_size = sizeof(in);
  gemmlogic_solution solution = Select(in.problem);

  struct {
    gemmlogic_solution_info info = {};
    uint64_t later = 7;
  } out;
  out.info.struct_size = sizeof(out);
  ASSERT_TRUE(Ok(gemmlogic_solution_describe(&solution, &out.info, &error_)));
  EXPECT_EQ(out.info.struct_size, sizeof(out));
  EXPECT_EQ(out.info.threads, 256);
  EXPECT_EQ(out.later, 0);

  in.later = 1;
  EXPECT_TRUE(Fails(gemmlogic_select(selector_, &in.problem, &solution, &error_),
                    GEMMLOGIC_UNSUPPORTED, gemmlogic_version()));
}

TEST_F(CInterface, NamesWhatItCannotOpenOrBind) {
  const test::TempDir folder;
  const absl::string_view bytes = library_.bytes();
  gemmlogic_library* opened = nullptr;
  const auto open = [&](const std::string& path) {
    return gemmlogic_library_open(path.c_str(), &opened, &error_);
  };
  EXPECT_TRUE(Fails(open(folder / "absent"), GEMMLOGIC_NOT_FOUND, "absent"));
  EXPECT_TRUE(Fails(open(folder.Write("cut", bytes.substr(0, 100))), GEMMLOGIC_BAD_LIBRARY, "cut"));
  EXPECT_NE(open(std::string(2000, 'x')), GEMMLOGIC_OK);
  EXPECT_EQ(std::strlen(error_.message), sizeof(error_.message) - 1);
  ASSERT_TRUE(Ok(open(folder.Write("whole", bytes))));

  gemmlogic_selector* bound = nullptr;
  gemmlogic_bind_options options = {sizeof(options), GEMMLOGIC_GRID_KD_TREE, "no-such=on"};
  EXPECT_TRUE(Fails(gemmlogic_bind(opened, "gfx9999", nullptr, &bound, &error_),
                    GEMMLOGIC_INVALID_ARGUMENT, "gfx9999"));
  EXPECT_TRUE(Fails(gemmlogic_bind(opened, "gfx950", &options, &bound, &error_),
                    GEMMLOGIC_INVALID_ARGUMENT, "no-such"));
  options.behavior = "mi300a-xcc=off, cu-fallback=on";
  ASSERT_TRUE(Ok(gemmlogic_bind(opened, "gfx950", &options, &bound, &error_)));
  gemmlogic_solution solution;
  EXPECT_TRUE(Fails(
      gemmlogic_find(bound, Describe(Select(Hgemm(64, 64, 64))).fingerprint, &solution, &error_),
      GEMMLOGIC_NOT_FOUND, "fingerprint"));
  gemmlogic_selector_free(bound);
  gemmlogic_library_free(opened);
}

}  // namespace
}  // namespace gemmlogic
