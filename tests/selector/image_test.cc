#include <string>

#include "gemmlogic/selector/builder.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

Library Examples(int jobs) {
  return Must(BuildLibrary(*Must(OpenFolder(SourcePath("examples/logic"))), {.jobs = jobs}));
}

absl::Status OpenWhole(std::string bytes) {
  const absl::StatusOr<Library> library = Library::FromBytes(std::move(bytes));
  return library.ok() ? library->Tables().status() : library.status();
}

TEST(Image, IsTheSameBytesWhateverTheThreads) {
  EXPECT_EQ(Examples(1).bytes(), Examples(4).bytes());
}

TEST(Image, CarriesWhatAHostNeedsOfASolution) {
  const Library built =
      BuildFrom({{.solutions = {Tile(128, 64, 32, {{"LdsPadA", "4"}})}}}, Profile2024());
  const Library library = Must(Library::FromBuffer(built.bytes()));
  EXPECT_EQ(library.behavior().Name(), "2024");
  const Solution solution = Must(library.FindAt("0.yaml", 0));
  EXPECT_EQ(solution.parameter("LdsPadA"), "4");
  EXPECT_EQ(solution.parameter("StaggerU"), "32");
  EXPECT_EQ(solution.parameter("MaxOccupancy"), "40");
  EXPECT_EQ(solution.parameter("MatrixInstruction"), "[16, 16, 16, 1]");
  EXPECT_EQ(solution.parameter("SolutionIndex"), std::nullopt);
  EXPECT_EQ(Must(library.FindByFingerprint(solution.fingerprint())), std::vector{solution});
  EXPECT_EQ(Must(library.FindByName(solution.name())), std::vector{solution});
  EXPECT_TRUE(Must(library.FindByFingerprint(1)).empty());
}

TEST(Image, AnyChangedOrMissingByteIsAnError) {
  const std::string bytes(BuildFrom({{}, {.library_type = "Equality"}}).bytes());
  Must(OpenWhole(bytes));
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] ^= 1;
    EXPECT_FALSE(OpenWhole(damaged).ok()) << at;
    EXPECT_TRUE(FailsWith(OpenWhole(bytes.substr(0, at)), at == 0 ? "empty" : "truncated"));
  }
  std::string newer = bytes;
  newer[8] = 3;
  EXPECT_TRUE(FailsWith(OpenWhole(newer), "format version 3, newer than"));
}

TEST(Image, ADamagedTableFailsOnlyTheQueriesThatNeedIt) {
  std::string bytes(BuildFrom({{}, {.architecture = "gfx950"}}).bytes());
  bytes[bytes.size() - 100] ^= 1;
  const Library library = Must(Library::FromBytes(bytes));
  EXPECT_TRUE(Must(Must(library.Bind(Must(ParseDevice("gfx942")))).Best({})));
  EXPECT_TRUE(FailsWith(Must(library.Bind(Must(ParseDevice("gfx950")))).Best({}).status(),
                        "damaged in table 1"));
}

// The file was written when version 1 was released. It is never to be written again.
TEST(Image, FormatVersion1StillOpens) {
  const Library library = Must(Library::Open(SourcePath("tests/selector/version1.gemmlogic")));
  EXPECT_EQ(library.behavior().Name(), "2026");
  EXPECT_EQ(Must(library.Tables()).size(), 7);
  const Choice choice =
      *Must(Must(library.Bind(Must(ParseDevice("mi300a")))).Best({100, 100, 16000}));
  EXPECT_EQ(choice.solution.kernel_name(),
            "Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x128_MI16x16x1_SN");
  const KernelSpec& spec = choice.solution.spec();
  EXPECT_EQ(std::tuple(spec.depth_u, spec.global_split_u, spec.xcc, spec.lds_bytes,
                       spec.matrix_instruction[2]),
            std::tuple(128, 4, 8, 65536, 16));
  EXPECT_EQ(choice.solution.parameter("WorkGroup"), "[32, 8, 1]");
  EXPECT_EQ(Summary(choice.solution.problem_type()),
            "NN f16_r x f16_r > f16_r, compute f32_r, bias, activation");
}

}  // namespace
}  // namespace gemmlogic::test
