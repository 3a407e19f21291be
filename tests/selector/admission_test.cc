// The rules that everything outside the ranked search asks the selector for.

#include <string>

#include "gemmlogic/logic/reader.h"
#include "gemmlogic/selector/builder.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

const Settings kPlainF32 = {
    {"DataType", "0"}, {"DestDataType", "0"}, {"HighPrecisionAccumulate", "false"}};

Admission AdmitFirst(const LogicText& file, absl::string_view device, const Problem& problem) {
  const Library library = BuildFrom({file});
  const Selector selector = Must(library.Bind(Must(ParseDevice(device))));
  return Must(selector.Admit(Must(library.Tables()).at(0).solution(0), problem));
}

Problem Sgemm(ComputeType compute) {
  Problem problem;
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = DataType::kF32;
  problem.compute_type = compute;
  return problem;
}

TEST(Admit, AnF32SolutionStandsInForXf32AndNotTheReverse) {
  const LogicText f32 = {.problem_type = kPlainF32};
  const Admission retried = AdmitFirst(f32, "mi300x", Sgemm(ComputeType::kXf32));
  EXPECT_FALSE(retried.rejection);
  EXPECT_TRUE(retried.choice.xf32_fallback);
  EXPECT_FALSE(AdmitFirst(f32, "mi300x", Sgemm(ComputeType::kF32)).choice.xf32_fallback);

  LogicText xf32 = f32;
  xf32.problem_type["F32XdlMathOp"] = "X";
  EXPECT_FALSE(AdmitFirst(xf32, "mi300x", Sgemm(ComputeType::kXf32)).choice.xf32_fallback);
  EXPECT_EQ(AdmitFirst(xf32, "mi300x", Sgemm(ComputeType::kF32)).rejection.predicate,
            Predicate::kXf32);
}

TEST(Admit, TheRetryGivesTheReasonThatRemains) {
  const LogicText file = {.problem_type = kPlainF32,
                          .solutions = {Tile(64, 64, 32, {{"AssertFree0ElementMultiple", "3"}})}};
  EXPECT_EQ(AdmitFirst(file, "mi300x", Sgemm(ComputeType::kXf32)).rejection.predicate,
            Predicate::kMultipleM);
}

TEST(Admit, KnowsTheHardwareAndTheCuFallback) {
  const LogicText xcc8 = {.solutions = {Tile(64, 64, 32, {{"WorkGroupMappingXCC", "8"}})}};
  EXPECT_EQ(AdmitFirst(xcc8, "mi350x", {}).rejection.predicate, Predicate::kHardware);
  EXPECT_FALSE(AdmitFirst(xcc8, "mi300x", {}).choice.cu_fallback);
  const Admission on_38_cus = AdmitFirst(xcc8, "mi300x-cpx", {});
  EXPECT_TRUE(on_38_cus.choice.cu_fallback);
  EXPECT_FALSE(on_38_cus.rejection);
}

TEST(Admit, ATableOfAnotherMetricOrTargetIsNeverReached) {
  const std::string usual = LogicText{.mapping_layout = true}.ToString();
  std::string per_cu = usual;
  per_cu.replace(per_cu.find("DeviceEfficiency"), sizeof("DeviceEfficiency") - 1, "CUEfficiency");
  const TempDir folder;
  folder.Write("per_cu.yaml", per_cu);
  folder.Write("usual.yaml", usual);
  const Library library = Must(BuildLibrary(*Must(OpenFolder(folder.path())), {}));
  const auto verdict = [&](absl::string_view device, absl::string_view file) {
    const Table table = Must(library.FindAt(file, 0)).table();
    return Must(library.Bind(Must(ParseDevice(device)))).CheckTable(table).predicate;
  };
  EXPECT_EQ(verdict("mi300x", "usual.yaml"), Predicate::kNone);
  EXPECT_EQ(verdict("mi300x", "per_cu.yaml"), Predicate::kPerfMetric);
  EXPECT_EQ(verdict("mi350x", "usual.yaml"), Predicate::kHardware);
}

TEST(Admit, AHeadersHardwareIsWhatTheBuilderMakesOfIt) {
  const LogicText file = {.architecture = "gfx942:xnack-", .cu_count = 228};
  const LogicFile logic = ReadLogicFile("0.yaml", file.ToString(), {});
  EXPECT_EQ(Describe(HardwareOf(logic.header)), "gfx942, 228 CUs");
  EXPECT_EQ(Describe(BuildFrom({file}).hardware().at(0)), "gfx942, 228 CUs");
}

// Compiled libraries store these bits, so a released preset never changes.
TEST(Profiles, AreFrozen) {
  constexpr uint64_t kFirstNineteenSwitches = 0x7ffff;
  EXPECT_EQ(Must(Behavior::Profile("2024")).bits(), 0);
  EXPECT_EQ(Must(Behavior::Profile("2026")).bits(), kFirstNineteenSwitches);
  EXPECT_EQ(Behavior().Name(), "2026");
  for (const ProfileInfo& profile : Profiles()) EXPECT_EQ(profile.behavior.Name(), profile.name);
}

TEST(Tables, StandInTheOrderOfTheirNumbers) {
  for (size_t i = 0; i < Switches().size(); ++i)
    EXPECT_EQ(static_cast<size_t>(Switches()[i].id), i);
  for (size_t i = 0; i < LibraryTypes().size(); ++i) {
    EXPECT_EQ(static_cast<size_t>(LibraryTypes()[i].type), i);
  }
}

}  // namespace
}  // namespace gemmlogic::test
