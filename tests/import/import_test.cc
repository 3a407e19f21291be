// What imported logic selects, and what the report says of that.

#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/logic/file_io.h"
#include "gmock/gmock.h"
#include "import/imported.h"

namespace gemmlogic::test {
namespace {

using testing::ElementsAre;

// `thin` wins up to an N of 32 and `wide` from 64 on. `fair` is always 20% behind the winner.
std::string ThreeRegimes() {
  std::string results = "kernel,m,n,k,time\n";
  for (int m = 16; m <= 4096; m *= 4) {
    for (int n = 1; n <= 2048; n *= 2) {
      const std::string size = absl::StrCat(",", m, ",", n, ",256,");
      absl::StrAppend(&results, "thin", size, n <= 32 ? 10 : 40, "\nwide", size, n <= 32 ? 40 : 10,
                      "\nfair", size, "12\n");
    }
  }
  return results;
}

TEST(Import, ReducesRepeatsByTheirMedian) {
  const Imported imported(
      "kernel,m,n,k,time\nlucky,8,8,8,1\nlucky,8,8,8,6\nlucky,8,8,8,6\n"
      "steady,8,8,8,5\nsteady,8,8,8,500\nsteady,8,8,8,5\n");
  EXPECT_EQ(imported.Kernel({8, 8, 8}), "steady");
  EXPECT_FALSE(imported.report.held_out);
}

TEST(Import, AnswersOtherSizesByTheirNeighboursUnderEveryProfile) {
  for (const ProfileInfo& profile : Profiles()) {
    const Imported imported(ThreeRegimes(), "generic", {.behavior = profile.behavior});
    EXPECT_EQ(imported.Kernel({100, 3, 77}), "thin");
    EXPECT_EQ(imported.Kernel({100, 35, 77}), "thin");
    EXPECT_EQ(imported.Kernel({100, 60, 9000}), "wide");
    EXPECT_EQ(imported.Kernel({1 << 30, 1 << 30, 1}), "wide");
    EXPECT_EQ(imported.Kernel({.transpose_a = Transpose::kTranspose}), "none");
    EXPECT_EQ(imported.report.measured.worst, 0);
    EXPECT_EQ(imported.report.types.at(0).best_single_kernel, "fair");
    EXPECT_NEAR(imported.report.single_kernel.mean, 0.2, 1e-6);
    EXPECT_NEAR(imported.report.single_kernel.total, 0.2, 1e-6);
    EXPECT_LT(imported.report.held_out->mean, 0.1);
  }
}

TEST(Import, HoldsSizesReallyOut) {
  const Imported imported("kernel,m,n,k,time\na,8,8,8,1\nb,8,8,8,2\na,99,8,8,8\nb,99,8,8,1\n");
  EXPECT_EQ(imported.report.measured.mean, 0);
  EXPECT_NEAR(imported.report.held_out->mean, std::sqrt(2 * 8) - 1, 1e-5);
  EXPECT_NEAR(imported.report.held_out->worst, 7, 1e-5);
  const Imported sparse("kernel,m,n,k,time\na,8,8,8,1\nb,99,8,8,1\n");
  EXPECT_EQ(sparse.report.held_out->untimed, 2U);
}

TEST(Import, KeepsTheKernelsThatLoseLeastTogether) {
  EXPECT_THAT(Imported(ThreeRegimes(), "generic", {.max_kernels = 1}).report.kept,
              ElementsAre("fair"));
  const Imported two(ThreeRegimes(), "generic", {.max_kernels = 2});
  EXPECT_THAT(two.report.kept, ElementsAre("thin", "wide"));
  EXPECT_TRUE(two.report.best_set_proved);
  EXPECT_TRUE(
      FailsWith(analysis::Import("r.csv", "kernel,m,n,k,time,dtype\na,8,8,8,1,f32\nb,8,8,8,1,f16\n",
                                 {.device = two.report.device, .max_kernels = 1})
                    .status(),
                "allow more kernels"));
}

TEST(Import, ExchangesKernelsWhereSetsAreTooManyToTry) {
  // Each of six sizes has its own winner. A greedy choice alone would start with `fair`.
  std::string results = "kernel,m,n,k,time\n";
  for (int size = 1; size <= 6; ++size) {
    absl::StrAppend(&results, "fair,", size, ",8,8,2\n");
    for (int kernel = 1; kernel <= 80; ++kernel) {
      absl::StrAppend(&results, "k", kernel, ",", size, ",8,8,", kernel == size ? 1 : 9, "\n");
    }
  }
  EXPECT_THAT(Imported(results, "generic", {.max_kernels = 6}).report.kept,
              ElementsAre("k1", "k2", "k3", "k4", "k5", "k6"));
}

TEST(Import, FallsBackOnTheBestKernelThatAsksForLess) {
  const Imported imported(
      "kernel,m,n,k,time,multiple_m,needs_workspace,needs_workspace_per_element,needs_lds\n"
      "aligned,64,64,64,1,8,,,\nsplit,64,64,64,2,,100,4,\nshared,64,64,64,3,,,,5000\n"
      "plain,64,64,64,4,,,,\nworse,64,64,64,5,,,,\n");
  EXPECT_EQ(imported.Kernel({72, 10, 64}), "aligned");
  EXPECT_EQ(imported.Kernel({72, 10, 128}), "aligned");
  EXPECT_EQ(imported.Kernel({.m = 10, .n = 10, .workspace = 500}), "split");
  const Problem cramped = {.m = 10, .n = 10, .workspace = 499};
  EXPECT_EQ(imported.Kernel(cramped), "shared");
  EXPECT_EQ(imported.KernelOn(Must(ParseDevice("generic,lds=5000")), cramped), "shared");
  EXPECT_EQ(imported.KernelOn(Must(ParseDevice("generic,lds=4999")), cramped), "plain");
}

TEST(Import, GivesARaggedSizeTheKernelForItsOwnK) {
  const Imported imported(
      "kernel,m,n,k,time,multiple_m\n"
      "aligned,64,64,4096,1,8\ndeep,64,64,4096,2,\nshallow,64,64,4096,3,\n"
      "aligned,64,64,8,3,\ndeep,64,64,8,2,\nshallow,64,64,8,1,\n");
  EXPECT_EQ(imported.Kernel({72, 64, 5000}), "aligned");
  EXPECT_EQ(imported.Kernel({73, 64, 5000}), "deep");
  EXPECT_EQ(imported.Kernel({73, 64, 10}), "shallow");
}

RC_GTEST_PROP(Import, GivesMeasuredSizesTheirFastestKernelAndAllOthersOne, (uint32_t seed)) {
  std::mt19937 random(seed);
  const auto draw = [&]() -> Problem {
    const auto side = [&] { return static_cast<int64_t>(1 + random() % 8) << random() % 8; };
    return {.m = side(),
            .n = side(),
            .k = side(),
            .batch = random() % 4 == 0 ? 16 : 1,
            .transpose_a = Transpose::kNone,
            .bias_vector = random() % 4 == 0};
  };
  std::string results = "kernel,m,n,k,batch,bias,multiple_m,time\n";
  std::map<Problem, std::pair<uint64_t, std::string>> fastest;
  for (int size = 0; size < 4; ++size) {
    const Problem p = draw();
    if (fastest.contains(p)) continue;
    for (const int multiple : {1, 2, 8}) {
      if (p.m % multiple != 0) continue;
      const std::pair run(random() % 1000 * 10 + multiple, absl::StrCat("by", multiple));
      absl::StrAppend(&results, run.second, ",", absl::StrJoin({p.m, p.n, p.k, p.batch}, ","), ",",
                      p.bias_vector, ",", multiple, ",", run.first, "\n");
      fastest[p] = std::min(fastest.try_emplace(p, run).first->second, run);
    }
  }
  const Imported imported(results, "generic",
                          {.behavior = Profiles()[random() % Profiles().size()].behavior});
  for (const auto& [problem, run] : fastest) {
    RC_ASSERT(imported.Kernel(problem) == run.second);
    Problem other = draw();
    other.bias_vector = problem.bias_vector;
    RC_ASSERT(imported.Kernel(other) != "none");
  }
}

constexpr char kManyTypes[] =
    "kernel,m,n,k,time,trans,a_type,d_type,compute,bias,activation,scaleA,tile,param_unroll\n"
    "Cijk_MT1x1x1_a,8,8,8,1,NN,f32,f32,,,,,64x64x8,4\n"
    "b,8,8,8,1,TN,bf16,bf16,,1,gelu,,,\n"
    "c,8,8,8,1,TN,bf16,bf16,,,,,,\n"
    "d,8,8,8,1,NT,f8_r,f16,,,,1,,\n"
    "e,8,8,8,1,TT,i8,i32,,,,,,\n"
    "f,8,8,8,1,NN,f32,f32,xf32_r,,,,,\n"
    "g,8,8,8,1,NN,f64,f64,,,,,,\n"
    "h,8,8,8,1,NN,f32,f16,,,,,,\n";

TEST(Import, WritesLogicThatLintsCleanOnAnyDevice) {
  for (const char* device : {"generic", "generic,cu=132,lds=232448", "mi300a", "mi355x-dpx",
                             "mi350p", "gfx1201", "gfx1250v0"}) {
    const Imported imported(kManyTypes, device);
    EXPECT_EQ(imported.report.kept.size(), 8U);
    EXPECT_EQ(imported.report.measured.untimed, 0U);
    const ProcessResult lint = RunGemmlogic({"lint", imported.folder.path()});
    EXPECT_TRUE(Contains(lint.out + lint.err, "0 errors, 0 warnings, 0 notes")) << device;
  }
}

TEST(Import, WritesLogicThatMergesDiffsAndHasNoPlan) {
  const Imported before(ThreeRegimes());
  const Imported after("kernel,m,n,k,time,param_unroll\nnew,64,8,256,1,4\n");
  const TempDir merged;
  const ProcessResult merge = RunGemmlogic(
      {"merge", before.folder.path(), after.folder / "generic/Equality", "-o", merged / "out"});
  ASSERT_EQ(merge.exit_status, 0) << merge.err;
  const ProcessResult diff = RunGemmlogic({"diff", before.folder.path(), merged / "out"});
  EXPECT_TRUE(Contains(diff.out, "1 changed"));
  EXPECT_TRUE(Contains(diff.out, "HostKernel thin -> new"));
  const ProcessResult plan =
      RunGemmlogic({"plan", merged / "out", "--device", "generic", "-m", "64"});
  EXPECT_NE(plan.exit_status, 0);
  EXPECT_TRUE(Contains(plan.out + plan.err, "the library that owns it launches it"));
}

TEST(Import, GivesAKernelOneFingerprintAndOnlyItsOwnParameters) {
  const auto kernel = [](const Imported& imported) {
    return Must(imported.library().FindByName("a")).at(0);
  };
  const std::string header = "kernel,m,n,k,time,tile,param_unroll\n";
  const Imported first(header + "a,8,8,8,1,8x4,2\n");
  EXPECT_THAT(kernel(first).parameters(),
              ElementsAre(Parameter{"HostKernel", "a"}, Parameter{"HostParameters.unroll", "2"},
                          Parameter{"MacroTile0", "8"}, Parameter{"MacroTile1", "4"}));
  const Imported elsewhere(header + "a,9,9,9,5,8x4,2\n", "mi300a",
                           {.behavior = Profiles().front().behavior});
  EXPECT_EQ(kernel(elsewhere).fingerprint(), kernel(first).fingerprint());
  EXPECT_NE(kernel(Imported(header + "a,8,8,8,1,8x4,3\n")).fingerprint(),
            kernel(first).fingerprint());
}

TEST(Import, ReplacesOnlyWhatItWrote) {
  const Imported imported(ThreeRegimes());
  const analysis::ImportOptions options = {imported.report.device, imported.folder.path()};
  analysis::Notes notes;
  Must(analysis::Import("r.csv", ThreeRegimes(), options));
  Must(analysis::Import("r.csv", "kernel,m,n,k,time,dtype\na,8,8,8,1,f32\n", options, &notes));
  EXPECT_TRUE(
      Contains(absl::StrJoin(notes, "\n"), "NN_f16_f16_f16_f32.yaml is not of these results"));
  imported.folder.Write(imported.report.types[0].files[1], "mine");
  const auto files = imported.Files();
  EXPECT_TRUE(
      FailsWith(analysis::Import("r.csv", "kernel,m,n,k,time\na,8,8,8,1\n", options).status(),
                "is not imported logic"));
  EXPECT_EQ(imported.Files(), files);
}

}  // namespace
}  // namespace gemmlogic::test
