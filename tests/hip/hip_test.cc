#include "gemmlogic/launch/hip.h"

#include <unistd.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "fake_hip/fake_hip.h"
#include "gemmlogic/launch/launcher.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

constexpr Problem kProblem = {.m = 300, .n = 200, .k = 512, .batch = 2};
constexpr Operands kOperands = {.a = 0xA0, .b = 0xB0, .d = 0xD0};

// What the backend looks at in a code object, after a label for the log.
std::string Code(absl::string_view label, absl::string_view target, absl::string_view kernel) {
  return absl::StrCat(label, " amdgcn-amd-amdhsa--", target, " ", kernel, ".kd");
}

class Hip : public testing::Test {
 protected:
  void SetUp() override {
    TheFakeHip() = {};
    options_ = {.code_objects = {folder_.path()}, .runtime = GEMMLOGIC_FAKE_HIP};
  }

  Launcher& Open(Settings changes = {}, const char* device = "mi300a") {
    changes["KernelNameMin"] = "Main";
    launcher_.reset();
    backend_ = Must(OpenHipBackend(options_));
    const Library library = BuildFrom({{.solutions = {Tile(128, 128, 32, changes)}}});
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return launcher_.emplace(Must(library.Bind(Must(ParseDevice(device)))), *backend_,
                             reinterpret_cast<Stream>(7));
  }

  static std::string TakeLog() { return std::exchange(TheFakeHip().log, ""); }

  TempDir folder_;
  HipOptions options_;
  std::unique_ptr<Backend> backend_;
  std::optional<Launcher> launcher_;
};

TEST_F(Hip, LoadsOnceAndLaunchesInWorkItemsOnTheCallersStream) {
  folder_.Write("gfx942/Shard_gfx942-xnack+.co", Code("wrong", "gfx942:xnack+", "Main"));
  folder_.Write("gfx942/Shard_gfx942-xnack-.co", Code("shard", "gfx942:xnack-", "Main"));
  folder_.Write("gfx942/Other_gfx942.co", Code("other", "gfx942", "Another"));
  folder_.Write("gfx942/Kernels.so-000-gfx942.hsaco",
                Code("helpers", "gfx942", "Cijk_SH_PostGSU2_VW4"));
  Launcher& launcher = Open({{"GlobalSplitU", "2"}});
  EXPECT_EQ(backend_->device(), Must(ParseDevice("mi300a")));
  const std::string launches =
      "hipExtModuleLaunchKernel Main 6144x1x1 in 256x1x1 on 7\n"
      "hipExtModuleLaunchKernel Cijk_SH_PostGSU2_VW4 30208x1x1 in 256x1x1 on 7\n";
  Must(launcher.Gemm(kProblem, kOperands));
  EXPECT_EQ(TakeLog(),
            "hipMalloc 1572864\nhipModuleLoadData shard\nhipModuleGetFunction Main\n"
            "hipModuleLoadData helpers\nhipModuleGetFunction Cijk_SH_PostGSU2_VW4\n" +
                launches);
  Must(launcher.Gemm(kProblem, kOperands));
  EXPECT_EQ(TakeLog(), launches);
  launcher_.reset();
  backend_.reset();
  EXPECT_EQ(TakeLog(), "hipStreamSynchronize on 7\nhipFree\nhipModuleUnload\nhipModuleUnload\n");
}

TEST_F(Hip, OwnsZeroedFlagsOrTakesTheCallers) {
  folder_.Write("a.co", Code("shard", "gfx942", "Main"));
  Must(Open({{"StreamK", "3"}}).Gemm(kProblem, kOperands));
  EXPECT_TRUE(Contains(TakeLog(), "hipMalloc 8192\nhipMemsetAsync 8192 to 0 on 7\n"));

  Launcher& launcher = Open({{"StreamK", "3"}});
  TakeLog();
  Operands operands = kOperands;
  operands.workspace = 0x1000;
  operands.synchronizer = 0x2000;
  Must(launcher.Gemm(kProblem, operands));
  EXPECT_EQ(TakeLog().find("hipMalloc"), std::string::npos);
}

TEST_F(Hip, PassesThePlansBytesAndRefusesTooLittleWorkspace) {
  folder_.Write("a.co", Code("shard", "gfx942", "Main"));
  Launcher& launcher = Open();
  const Selector selector =
      Must(BuildFrom({{.solutions = {Tile(128, 128, 32, {{"KernelNameMin", "Main"}})}}})
               .Bind(*backend_->device()));
  const Choice choice = *Must(selector.Best(kProblem));
  LaunchPlan plan;
  Must(launcher.Prepare(choice, kProblem, kOperands, plan));
  Must(launcher.Launch(plan));
  EXPECT_EQ(plan.kernels()[0].arguments(), absl::MakeConstSpan(TheFakeHip().last_arguments));

  TakeLog();
  const Problem split = {.workspace = 100, .splitk = 2};
  EXPECT_TRUE(FailsWith(launcher.Prepare(choice, split, kOperands, plan), "is offered 100"));
  Must(Plan(selector, choice, split, {.workspace = 0x1000}, plan));
  EXPECT_TRUE(FailsWith(launcher.Launch(plan), "is offered 100"));
  EXPECT_TRUE(FailsWith(launcher.Gemm(kProblem, {.a = 1, .b = 1}), "D has no address"));
  EXPECT_EQ(TakeLog(), "");
}

TEST_F(Hip, ChecksTargetAndSymbolBeforeAnyLaunch) {
  const auto gemm = [&](const Settings& changes = {}, const char* device = "mi300a") {
    return Open(changes, device).Gemm(kProblem, kOperands);
  };
  folder_.Write("a.co", Code("shard", "gfx942", "Another"));
  EXPECT_TRUE(FailsWith(gemm(), "none of 1 code objects for gfx942:sramecc+:xnack- defines Main"));
  folder_.Write("a.co", Code("shard", "gfx90a", "Main"));
  EXPECT_TRUE(FailsWith(gemm(), "a.co defines Main, but it is built for gfx90a"));
  folder_.Write("a.co", Code("shard", "gfx942:xnack+", "Main"));
  EXPECT_TRUE(FailsWith(gemm(), "built for gfx942:xnack+"));
  EXPECT_EQ(TakeLog(), "");

  folder_.Write("a.co", Code("shard", "gfx942", "Main"));
  EXPECT_TRUE(FailsWith(gemm({{"GlobalSplitU", "2"}}), "defines Cijk_SH_PostGSU2_VW4"));
  EXPECT_TRUE(FailsWith(gemm({{"CustomKernelName", "Main"}}), "not known without its source"));
  EXPECT_EQ(TakeLog().find("Launch"), std::string::npos);
}

TEST_F(Hip, LeavesCompressedBundlesToTheRuntime) {
  folder_.Write("a.co", "CCOB1 Another");
  folder_.Write("b.co", "CCOB2 Main");
  Must(Open().Gemm(kProblem, kOperands));
  EXPECT_TRUE(Contains(TakeLog(), "CCOB1\nhipModuleUnload\nhipModuleLoadData CCOB2\n"));
}

TEST_F(Hip, EveryErrorNamesItsCallAndKernel) {
  folder_.Write("a.co", Code("shard", "gfx942", "Main"));
  for (const char* call : {"hipModuleLoadData", "hipModuleGetFunction", "hipExtModuleLaunchKernel",
                           "hipStreamSynchronize"}) {
    Launcher& launcher = Open();
    TheFakeHip().failing = call;
    absl::Status status = launcher.Gemm(kProblem, kOperands);
    if (status.ok()) status = launcher.Wait();
    EXPECT_TRUE(FailsWith(status, absl::StrCat(call, " for Main")));
    EXPECT_TRUE(FailsWith(status, "failed: hipErrorInvalidValue"));
  }
}

TEST_F(Hip, AssemblesACustomKernelThatNoCodeObjectHolds) {
  if (!RunProcess({"clang-19", "--version"}).ok()) GTEST_SKIP() << "clang-19 is not installed";
  options_.assembler = "clang-19";
  options_.kernel_sources = folder_.path();
  const Settings custom = {{"CustomKernel",
                            "{name: Mine, macrotile: [64, 64, 1], threads: [64, 2, 1], args: [], "
                            "grid: [TilesX, TilesY, Batch]}"}};
  const auto source = [](absl::string_view instruction) {
    return absl::StrCat(
        ".text\n.globl Mine\n.p2align 8\n.type Mine,@function\nMine:\n  ", instruction,
        "\n.rodata\n.p2align 6\n.amdhsa_kernel Mine\n  .amdhsa_next_free_vgpr 4\n"
        "  .amdhsa_next_free_sgpr 8\n  .amdhsa_accum_offset 4\n.end_amdhsa_kernel\n");
  };
  folder_.Write("vendor/Mine.s", source("s_endpgm"));
  Must(Open(custom).Gemm(kProblem, kOperands));
  EXPECT_EQ(TakeLog(),
            "hipModuleLoadData \177ELF\nhipModuleGetFunction Mine\n"
            "hipExtModuleLaunchKernel Mine 320x8x2 in 64x2x1 on 7\n");
  folder_.Write("vendor/Mine.s", source("s_nonsense"));
  EXPECT_TRUE(
      FailsWith(Open(custom).Gemm(kProblem, kOperands), "Mine.s: clang-19 cannot assemble it"));
}

TEST_F(Hip, AMissingRuntimeIsAnErrorAndNoCrash) {
  EXPECT_TRUE(FailsWith(OpenHipBackend({.runtime = folder_ / "none.so"}).status(),
                        "cannot load the GPU runtime"));
}

// In a process of its own, so that the real runtime and the fake one do not meet.
TEST(RealHip, SaysThatThereIsNoDevice) {
  if (access("/dev/kfd", F_OK) == 0) GTEST_SKIP() << "this machine may have an AMD GPU";
  const ProcessResult result = RunGemmlogic({"run", SourcePath("examples/stream-k")});
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "no device: the HIP runtime finds no AMD GPU"));
}

}  // namespace
}  // namespace gemmlogic::test
