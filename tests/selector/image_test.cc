#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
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

TEST(Image, KeepsAnyNameAndMoreWordsThanAByteCounts) {
  std::vector<std::string> names = {"a", "_", "__x_", "eightlet", "ninelette", "größe_^_`"};
  for (int i = 0; i < 300; ++i)
    names.push_back(absl::StrCat("Cijk_", std::string(i, 'L'), "_W", i));
  LogicText file = {.solutions = {}};
  for (size_t i = 0; i < names.size(); ++i) {
    file.solutions.push_back(Tile(64, 64, 32,
                                  {{"KernelNameMin", names[i]},
                                   {"SolutionNameMin", names[i - i % 2]},
                                   {"LdsPadA", absl::StrCat(i)}}));
  }
  const Library library = BuildFrom({{}, file});
  const Table table = Must(library.Tables()).at(0);
  for (uint32_t i = 0; i < names.size(); ++i) {
    const Solution solution = table.solution(i + 1);
    EXPECT_EQ(solution.name(), names[i - i % 2]);
    EXPECT_STREQ(solution.kernel_name().data(), names[i].c_str());
    EXPECT_EQ(solution.parameter("LdsPadA"), absl::StrCat(i));
  }
}

// Each file was compiled from the same logic when its version was released. Neither is ever to be
// written again.
Library Released(int version) {
  return Must(
      Library::Open(SourcePath(absl::StrCat("tests/selector/version", version, ".gemmlogic"))));
}

std::string AllThatItHolds(const Library& library) {
  std::string all;
  for (const Table& table : Must(library.Tables())) {
    for (uint32_t i = 0; i < table.row_count(); ++i) {
      const Row row = table.row(i);
      absl::StrAppendFormat(&all, "%s %s %d %f %d\n", absl::StrJoin(row.size, ","),
                            absl::StrJoin(row.upper, ","), row.solution, row.speed, row.line);
    }
    for (uint32_t i = 0; i < table.solution_count(); ++i) {
      const Solution solution = table.solution(i);
      absl::StrAppendFormat(&all, "%s#%d:%d %d %x %s %s %d\n", solution.file(), solution.position(),
                            solution.line(), solution.index(), solution.fingerprint(),
                            solution.kernel_name(), solution.name(), solution.referenced());
      all.append(reinterpret_cast<const char*>(&solution.spec()), sizeof(KernelSpec));
      for (const auto& [name, value] : solution.parameters()) absl::StrAppend(&all, name, value);
    }
  }
  return all;
}

TEST(Image, FormatVersion2HoldsAllThatVersion1Does) {
  EXPECT_EQ(Released(1).bytes()[8], 1);
  EXPECT_EQ(Released(2).bytes()[8], 2);
  EXPECT_EQ(AllThatItHolds(Released(2)), AllThatItHolds(Released(1)));
}

TEST(Image, FormatVersion1StillOpens) {
  const Library library = Released(1);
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
