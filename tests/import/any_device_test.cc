// Devices that are not in the table, and logic for them that is written by hand.

#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/selector/predicates.h"
#include "import/imported.h"

namespace gemmlogic::test {
namespace {

TEST(AnyDevice, TakesItsFactsFromSettings) {
  const Device generic = Must(ParseDevice("generic,cu=132,lds=232448"));
  EXPECT_EQ(generic.cu_count, 132);
  EXPECT_EQ(generic.lds_bytes(), 232448);
  EXPECT_EQ(DeviceName(generic), "generic,cu=132,lds=232448");
  EXPECT_FALSE(Serves({kAnyArchitecture}, generic));
  EXPECT_EQ(Must(ParseDevice("mi300a,lds=1024")).lds_bytes(), 1024);
  EXPECT_EQ(Must(ParseDevice("mi300a,lds=65536")), Must(ParseDevice("mi300a")));
  EXPECT_TRUE(FailsWith(ParseDevice("generic,lds=99999999999").status(), "lds=BYTES"));
}

TEST(AnyDevice, PlansWithinTheLdsThatItIsGiven) {
  const ProcessResult plan = RunGemmlogic(
      {"plan", SourcePath("examples/logic"), "--device", "mi300x,lds=1024", "-m", "4096"});
  EXPECT_TRUE(Contains(plan.out + plan.err, "bytes of LDS, and gfx942 has 1024"));
}

TEST(AnyDevice, CountsNoWorkgroupsForAHostKernel) {
  const Imported logic("kernel,m,n,k,time,tile,needs_workspace\nmine,64,64,64,1,32x32x8,512\n",
                       "generic,cu=132");
  const auto ask = [&](const char* command, const char* m) {
    return RunGemmlogic({command, logic.folder.path(), "--device", "generic,cu=132", "-m", m}).out;
  };
  EXPECT_TRUE(
      Contains(ask("select", "48"), "launched by its host, 25.0% padding, 512 B of workspace"));
  EXPECT_TRUE(Contains(ask("sweep", "32,64"), "2 sizes in 1 interval: 0 tuned.\n"));
}

TEST(AnyDevice, KnowsATargetOnceItIsDescribed) {
  EXPECT_TRUE(FailsWith(ParseDevice("gfx13a1").status(), "unknown device"));
  const Target* target = Must(DescribeTarget("gfx13a1,like=gfx950,cu=320,xcd=10"));
  EXPECT_EQ(target->isa, (std::array{13, 10, 1}));
  EXPECT_EQ(target->lds_bytes, FindTarget("gfx950")->lds_bytes);
  EXPECT_EQ(Must(ParseDevice("gfx13a1,cu=64")), (Device{target, 64, 2}));
  EXPECT_EQ(Must(DescribeTarget("gfx13a1,like=gfx950,cu=320")), target);
  EXPECT_EQ(Must(ParseDevice("gfx13a1,like=gfx950,cu=32")).cu_count, 32);
  for (const char* other :
       {"gfx13a1,like=gfx950,cu=8", "gfx13a1,like=gfx1100", "gfx942,like=gfx942,lds=1"}) {
    EXPECT_TRUE(FailsWith(DescribeTarget(other).status(), "known already"));
  }
  for (const char* wrong :
       {"gfx13a2", "mi300x,like=gfx942", "a_b,like=gfx942", "fallback,like=gfx942"}) {
    EXPECT_TRUE(FailsWith(DescribeTarget(wrong).status(), "cannot be described"));
  }
  EXPECT_TRUE(FailsWith(DescribeTarget("gfx13a2,like=gfx942,cu=4").status(), "more XCDs than CUs"));
}

TEST(AnyDevice, ServesTensileLogicForATargetOfTheConfiguration) {
  const TempDir tree;
  const auto write = [&](const char* name, const char* speed) {
    const std::string text =
        Must(ReadFile(SourcePath("examples/logic/aquavanjaram/gfx942_228cu/Equality/"
                                 "aquavanjaram_Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs.yaml")));
    return tree.Write(
        name, absl::StrReplaceAll(
                  text, {{"gfx942", "gfx960"}, {"Device 74a0", "fallback"}, {"1, 4096]", speed}}));
  };
  const std::string before = write("old/a.yaml", "1, 4096]");
  const std::string after = write("new/a.yaml", "1, 512]");
  const std::vector<std::string> plan = {"plan", "--device", "gfx960,cu=228", before, "-m",
                                         "4096", "-n",       "4096",          "-k",   "4096"};
  EXPECT_TRUE(Contains(RunGemmlogic({"lint", before}).out, "unknown-target"));
  EXPECT_TRUE(Contains(RunGemmlogic(plan).err, "unknown device 'gfx960'"));

  tree.Write(".gemmlogic.yaml", "version: 1\ntargets:\n  gfx960: {like: gfx942, cu: 456}\n");
  EXPECT_EQ(RunGemmlogic({"lint", before}).exit_status, 0);
  EXPECT_TRUE(Contains(RunGemmlogic(plan).out, "MT192x192x64"));
  EXPECT_TRUE(Contains(RunGemmlogic({"diff", before, after}).out, "gfx960,cu=228"));

  tree.Write(".gemmlogic.yaml", "version: 1\ntargets:\n  gfx960: {like: gfx942, lds: 1024}\n");
  EXPECT_TRUE(Contains(RunGemmlogic({"lint", before}).out, "but gfx960 has 1024"));
  tree.Write(".gemmlogic.yaml", "version: 1\ntargets:\n  gfx960: {like: gfx9}\n");
  EXPECT_TRUE(Contains(RunGemmlogic(plan).err, ".gemmlogic.yaml:3:3: unknown target 'gfx9'"));
}

TEST(AnyDevice, LintsHostKernelsByTheirOwnRules) {
  const std::string smallest = Must(ReadFile(SourcePath("examples/results/smallest.yaml")));
  EXPECT_TRUE(Contains(Must(ReadFile(SourcePath("docs/embedding.md"))), smallest));
  const TempDir folder;
  const auto lint = [&](absl::string_view from, absl::string_view to) {
    return RunGemmlogic(
               {"lint", folder.Write("a.yaml", absl::StrReplaceAll(smallest, {{from, to}}))})
        .out;
  };
  EXPECT_TRUE(Contains(lint("HostKernel: panels", "HostKernel: panels, MacroTile0: 7"),
                       "0 errors, 0 warnings"));
  EXPECT_TRUE(Contains(lint("HostKernel", "KernelNameMin"),
                       "expected the name of a kernel that the host launches"));
  EXPECT_TRUE(Contains(lint("HostKernel: panels", "HostKernel: panels, HostWorkspace: -1"),
                       "expected a number of bytes"));
  EXPECT_TRUE(
      Contains(lint("HostKernel: panels", "HostKernel: panels, HostWorkspce: 1"), "unknown-key"));
}

}  // namespace
}  // namespace gemmlogic::test
