// The shared data's cases from public reports, and its installed libraries, through the program.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

ProcessResult Select(absl::string_view library, absl::string_view options) {
  std::vector<std::string> arguments = absl::StrSplit(options, ' ');
  arguments.insert(arguments.begin(), {"select", DataPath(library)});
  return RunGemmlogic(arguments);
}

TEST(Cases, OfReadingAndSelectingAreRight) {
  GEMMLOGIC_NEEDS_DATA();
  const struct {
    const char* library;
    const char* options;
    std::vector<const char*> shown;
  } cases[] = {
      {"idle-assertions",
       "--device mi355x -m 640 -n 320 -k 960 --transA T -r bf16_r",
       {"from Equality row [640, 320, 1, 960]\n"}},
      {"fp8-activation",
       "--device gfx1201 -m 900 -n 400 -k 300 --transA T --a_type f8_r --b_type f8_r --c_type "
       "bf16_r --d_type bf16_r --activation_type gelu",
       {"profile 7.2\n  1. ", ", index 0\n"}},
      {"equality-only",
       "--device gfx1151 -m 900 -n 400 -k 300 --transA T",
       {"profile 7.2\n  none is ranked", "fallback: ", ", index 0\n"}},
      {"equal-rows", "--device gfx1200 -m 100 -n 100 -k 100 --transA T", {"1. ", ", index 0\n"}},
      {"equal-rows", "--device gfx1200 -m 200 -n 100 -k 100 --transA T", {"1. ", ", index 1\n"}},
      {"equal-rows", "--device gfx1200 -m 1000 -n 100 -k 100 --transA T", {"1. ", ", index 1\n"}},
      {"multiarch/usr", "--device gfx1201 --transA T", {"profile 7.2\n  1. "}},
      {"unknown-type-key/logic",
       "--device mi350x -r bf16_r --transA T -m 1024 -n 6144 -k 3072",
       {"estimate: the logic has the key '"}},
  };
  for (const auto& [library, options, shown] : cases) {
    SCOPED_TRACE(library);
    const ProcessResult result = Select(absl::StrCat("cases/", library), options);
    EXPECT_EQ(result.exit_status, 0);
    EXPECT_EQ(result.err, "");
    for (const char* part : shown) EXPECT_TRUE(Contains(result.out, part));
  }
}

TEST(Cases, AitersSizesAreALinearLayers) {
  GEMMLOGIC_NEEDS_DATA();
  const ProcessResult result = RunGemmlogic(
      {"select", SourcePath("examples/logic"), "--shapes", DataPath("cases/aiter/tuned_gemm.csv")});
  EXPECT_EQ(result.err, "");
  EXPECT_TRUE(Contains(result.out, "3000x24x1500 TN bf16_r on mi300x"));
}

TEST(Cases, EveryInstalledLibraryIsOfAKnownRelease) {
  GEMMLOGIC_NEEDS_DATA();
  std::vector<std::pair<std::string, std::string>> libraries = {{"installed-2024", "2024"},
                                                                {"installed-6.4", "6.4"},
                                                                {"installed-7.1", "7.1"},
                                                                {"installed-7.2", "7.2"},
                                                                {"relabelled-7.1/stream-k", "7.1"}};
  for (const char* name : {"stream-k", "stream-k-gfx950", "stream-k-handwritten", "prediction",
                           "xcc", "automatic-split", "synchronizer", "handwritten", "range"}) {
    libraries.emplace_back(absl::StrCat("relabelled-7.2/", name), "7.2");
  }
  for (const auto& [library, profile] : libraries) {
    // None has this target, so that nothing but the release is read.
    const ProcessResult result = Select(library, "--device gfx803");
    EXPECT_TRUE(Contains(result.out, absl::StrCat(", profile ", profile, "\n"))) << library;
    EXPECT_EQ(result.err, "") << library;
  }
}

}  // namespace
}  // namespace gemmlogic::test
