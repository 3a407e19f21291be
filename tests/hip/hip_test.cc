#include "gemmlogic/launch/hip.h"

#include <unistd.h>

#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "fake_hip/fake_hip.h"
#include "gemmlogic/launch/launcher.h"
#include "support/forged_code.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

constexpr Problem kProblem = {.m = 300, .n = 200, .k = 512, .batch = 2};
constexpr Operands kOperands = {.a = 0xA0, .b = 0xB0, .d = 0xD0};

std::string Code(absl::string_view target, const std::string& kernel) {
  return ForgedElf(target, {{kernel}});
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
  folder_.Write("gfx942/Shard_gfx942-xnack+.co", Code("gfx942:xnack+", "Main"));
  folder_.Write("gfx942/Shard_gfx942-xnack-.co", Code("gfx942:xnack-", "Main"));
  folder_.Write("gfx942/Other_gfx942.co", Code("gfx942", "Another"));
  folder_.Write("gfx942/Kernels.so-000-gfx942.hsaco", Code("gfx942", "Cijk_SH_PostGSU2_VW4"));
  Launcher& launcher = Open({{"GlobalSplitU", "2"}});
  EXPECT_EQ(backend_->device(), Must(ParseDevice("mi300a")));
  const std::string launches =
      "hipExtModuleLaunchKernel Main 6144x1x1 in 256x1x1 on 7\n"
      "hipExtModuleLaunchKernel Cijk_SH_PostGSU2_VW4 30208x1x1 in 256x1x1 on 7\n";
  Must(launcher.Gemm(kProblem, kOperands));
  EXPECT_EQ(TakeLog(),
            "hipMalloc 1572864\nhipModuleLoadData \177ELF\nhipModuleGetFunction Main\n"
            "hipModuleLoadData \177ELF\nhipModuleGetFunction Cijk_SH_PostGSU2_VW4\n" +
                launches);
  Must(launcher.Gemm(kProblem, kOperands));
  EXPECT_EQ(TakeLog(), launches);
  launcher_.reset();
  backend_.reset();
  EXPECT_EQ(TakeLog(), "hipStreamSynchronize on 7\nhipFree\nhipModuleUnload\nhipModuleUnload\n");
}

TEST_F(Hip, OwnsZeroedFlagsOrTakesTheCallers) {
  folder_.Write("a.co", Code("gfx942", "Main"));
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
  folder_.Write("a.co", Code("gfx942", "Main"));
  Launcher& launcher = Open();
  const Selector selector =
      Must(BuildFrom({{.solutions = {Tile(128, 128, 32, {{"KernelNameMin", "Main"}})}}})
               .Bind(*backend_->device()));
  const Choice choice = *Must(selector.Best(kProblem));
  LaunchPlan plan;
  Must(launcher.Prepare(choice, kProblem, kOperands, plan));
  Must(launcher.Launch(plan));
  EXPECT_EQ(plan.kernels()[0].arguments(),
            absl::MakeConstSpan(TheFakeHip().launches.back().arguments));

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
  folder_.Write("a.co", Code("gfx942", "Another"));
  EXPECT_TRUE(FailsWith(gemm(), "none of 1 code objects for gfx942:sramecc+:xnack- defines Main"));
  folder_.Write("a.co", Code("gfx90a", "Main"));
  EXPECT_TRUE(FailsWith(gemm(), "a.co defines Main, but it is built for gfx90a"));
  folder_.Write("a.co", Code("gfx942:xnack+", "Main"));
  EXPECT_TRUE(FailsWith(gemm(), "built for gfx942:xnack+"));
  folder_.Write("a.co", ForgedElf("gfx942", {{.name = "Main", .max_workgroup_size = 64}}));
  EXPECT_TRUE(FailsWith(gemm(), "Main, but it takes workgroups of at most 64 threads"));
  folder_.Write("a.co", ForgedElf("gfx942", {{.name = "Main", .argument_bytes = 400}}));
  EXPECT_TRUE(FailsWith(gemm(), "Main, but it takes 400 bytes of arguments"));
  EXPECT_EQ(TakeLog(), "");

  folder_.Write("a.co", Code("gfx942", "Main"));
  EXPECT_TRUE(FailsWith(gemm({{"GlobalSplitU", "2"}}), "defines Cijk_SH_PostGSU2_VW4"));
  EXPECT_TRUE(FailsWith(gemm({{"CustomKernelName", "Main"}}), "not known without its source"));
  EXPECT_EQ(TakeLog().find("Launch"), std::string::npos);
}

TEST_F(Hip, GivesTheRuntimeOnlyTheCheckedCodeOfACompressedBundle) {
  const auto compressed = [](const std::string& kernel) {
    return CompressedBundle(
        ForgedBundle({{"gfx90a", Code("gfx90a", kernel)}, {"gfx942", Code("gfx942", kernel)}}));
  };
  folder_.Write("a.co", compressed("Another"));
  folder_.Write("b.co", compressed("Main").substr(0, 100));
  EXPECT_TRUE(FailsWith(Open().Gemm(kProblem, kOperands), "b.co: truncated: it has 100 of its"));
  EXPECT_EQ(TakeLog(), "");

  folder_.Write("b.co", compressed("Main"));
  Must(Open().Gemm(kProblem, kOperands));
  EXPECT_TRUE(TakeLog().starts_with("hipModuleLoadData \177ELF\nhipModuleGetFunction Main\n"));
}

TEST_F(Hip, ReadsNoShardForAMissingHelper) {
  folder_.Write("TensileLibrary_A_gfx942.co", Code("gfx942", "Main"));
  folder_.Write("TensileLibrary_Unreadable_gfx942.co", "");
  EXPECT_TRUE(
      FailsWith(Open({{"GlobalSplitU", "2"}}).Gemm(kProblem, kOperands),
                "none of 0 code objects for gfx942:sramecc+:xnack- defines "
                "Cijk_SH_PostGSU2_VW4; it belongs in a file whose name starts with Kernels"));
}

TEST_F(Hip, GivesEachSteppingItsOwnCode) {
  TheFakeHip().architecture = "gfx1250";
  // The code takes too many arguments, so that the error tells which file was found.
  const std::string code = ForgedElf("gfx1250", {{.name = "Main", .argument_bytes = 400}});
  const Library library =
      BuildFrom({{.architecture = "gfx1250",
                  .solutions = {Tile(128, 128, 32, {{"KernelNameMin", "Main"}})}}});
  const Selector base = Must(library.Bind(Must(ParseDevice("gfx1250"))));
  LaunchPlan plan;
  Must(Plan(base, *Must(base.Best(kProblem)), kProblem, kOperands, plan));
  const auto load = [&](const char* device) {
    const Selector selector = Must(library.Bind(Must(ParseDevice(device))));
    return Must(OpenHipBackend(options_))->Load(selector, plan.kernels()[0]).status();
  };
  folder_.Write("gfx1250/a_gfx1250.co", code);
  folder_.Write("gfx1250v0/a_gfx1250.co", code);
  for (const std::vector<std::string>& folders :
       {std::vector{folder_.path()}, {folder_ / "gfx1250/", folder_ / "gfx1250v0"}}) {
    options_.code_objects = folders;
    TheFakeHip().revision = 0;
    EXPECT_TRUE(FailsWith(load("gfx1250v0"), "/gfx1250v0/a_gfx1250.co defines Main"));
    EXPECT_TRUE(FailsWith(load("gfx1250"), "the plan is for gfx1250, and the GPU is gfx1250v0"));
    TheFakeHip().revision = 1;
    EXPECT_TRUE(FailsWith(load("gfx1250"), "/gfx1250/a_gfx1250.co defines Main"));
  }
  options_.code_objects = {folder_ / "gfx1250v0"};
  EXPECT_TRUE(FailsWith(load("gfx1250"), "none of 0 code objects"));

  // The base's files may also lie above the stepping's folder.
  folder_.Write("a_gfx1250.co", code);
  options_.code_objects = {folder_.path()};
  TheFakeHip().revision = 0;
  EXPECT_TRUE(FailsWith(load("gfx1250v0"), "/gfx1250v0/a_gfx1250.co defines Main"));
}

TEST_F(Hip, LaunchesClustersByTheirOwnCall) {
  folder_.Write("a.co", Code("gfx942", "Main"));
  Must(Open({{"ClusterDim", "[2, 2]"}}).Gemm(kProblem, kOperands));
  EXPECT_TRUE(Contains(TakeLog(), "hipModuleGetFunction Main\nhipDrvLaunchKernelEx\n"));
}

TEST_F(Hip, EveryErrorNamesItsCallAndKernel) {
  folder_.Write("a.co", Code("gfx942", "Main"));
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
  options_.kernel_sources = folder_.path();
  const Settings custom = {{"CustomKernel",
                            "{name: Mine, macrotile: [64, 64, 1], threads: [64, 2, 1], args: [], "
                            "grid: [TilesX, TilesY, Batch]}"}};
  constexpr absl::string_view kMetadata =
      ".amdgpu_metadata\n{amdhsa.version: [1, 2], amdhsa.kernels: [{.name: Mine, .symbol: Mine.kd, "
      ".kernarg_segment_size: 0, .kernarg_segment_align: 8, .group_segment_fixed_size: 0, "
      ".private_segment_fixed_size: 0, .wavefront_size: 64, .sgpr_count: 8, .vgpr_count: 4, "
      ".max_flat_workgroup_size: 128}]}\n.end_amdgpu_metadata\n";
  const auto source = [](absl::string_view instruction, absl::string_view metadata = "") {
    return absl::StrCat(
        ".text\n.globl Mine\n.p2align 8\n.type Mine,@function\nMine:\n  ", instruction,
        "\n.rodata\n.p2align 6\n.amdhsa_kernel Mine\n  .amdhsa_next_free_vgpr 4\n"
        "  .amdhsa_next_free_sgpr 8\n  .amdhsa_accum_offset 4\n.end_amdhsa_kernel\n",
        metadata);
  };
  folder_.Write("vendor/Mine.s", source("s_endpgm", kMetadata));
  Must(Open(custom).Gemm(kProblem, kOperands));
  EXPECT_EQ(TakeLog(),
            "hipModuleLoadData \177ELF\nhipModuleGetFunction Mine\n"
            "hipExtModuleLaunchKernel Mine 320x8x2 in 64x2x1 on 7\n");
  folder_.Write("vendor/Mine.s", source("s_nonsense"));
  const auto gemm = [&] { return Open(custom).Gemm(kProblem, kOperands); };
  EXPECT_TRUE(FailsWith(gemm(), "cannot assemble it: "));
  folder_.Write("vendor/Mine.s", source("s_endpgm"));
  EXPECT_TRUE(FailsWith(gemm(), "Mine.s: it assembles, but does not define Mine"));
  options_.assembler = "true";
  EXPECT_TRUE(FailsWith(gemm(), "found no clang that makes code for gfx942"));
  EXPECT_TRUE(FailsWith(gemm(), "These do not: true (it is empty)"));
}

TEST_F(Hip, AMissingRuntimeIsAnErrorAndNoCrash) {
  EXPECT_TRUE(FailsWith(OpenHipBackend({.runtime = folder_ / "none.so"}).status(),
                        "cannot load the GPU runtime"));
}

// Each is a process of its own, which has loaded no runtime yet.
TEST_F(Hip, LooksForTheRuntimeBesideTheLibraryAndThenOnTheLoadersPath) {
  folder_.Write("rocm/lib/hipblaslt/library/a.co", Code("gfx942", "Another"));
  const auto run = [&](const std::string& more = "--verify") {
    return Must(RunProcess({"env", "LD_LIBRARY_PATH=" + folder_ / "path", ProgramPath(), "run",
                            SourcePath("examples/logic"), "--code-objects",
                            folder_ / "rocm/lib/hipblaslt/library", more}));
  };
  const auto install = [&](const std::string& name) {
    std::filesystem::create_directories(std::filesystem::path(folder_ / name).parent_path());
    std::filesystem::copy_file(GEMMLOGIC_FAKE_HIP, folder_ / name);
    return absl::StrCat(" through ", name.starts_with("path") ? name.substr(5) : folder_ / name);
  };
  for (const char* name : {"path/libamdhip64.so.7", "rocm/lib/libamdhip64.so",
                           "rocm/lib/libamdhip64.so.6", "rocm/lib/libamdhip64.so.7"}) {
    const std::string note = install(name) + "\n";
    const ProcessResult result = run();
    EXPECT_TRUE(Contains(result.err, note));
    EXPECT_TRUE(Contains(result.out, "on mi300a"));
  }
  const std::string note = install("named.so");
  EXPECT_TRUE(Contains(run("--hip-runtime=" + folder_ / "named.so").err, note));
}

// In a process of its own, so that the real runtime and the fake one do not meet.
TEST(RealHip, SaysThatThereIsNoDevice) {
  if (access("/dev/kfd", F_OK) == 0) GTEST_SKIP() << "this machine may have an AMD GPU";
  const ProcessResult result = RunGemmlogic({"run", SourcePath("examples/stream-k")});
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "no device: "));
}

}  // namespace
}  // namespace gemmlogic::test
