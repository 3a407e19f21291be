// Users store fingerprints, so no number in this file may ever change.

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/reader.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

uint64_t FingerprintOf(const LogicText& text, const ReadOptions& options = {}) {
  const LogicFile file = ReadLogicFile("f.yaml", text.ToString(), options);
  Must(file.status());
  return file.solutions[0].fingerprint;
}

LogicText SolutionWith(const Settings& changes) {
  return {.solutions = {Tile(128, 128, 32, changes)}};
}

uint64_t Fingerprint(const Settings& changes, const Settings& defaults = {},
                     const Settings& type = {}) {
  LogicText text = SolutionWith(changes);
  text.default_solution = defaults;
  text.problem_type = type;
  return FingerprintOf(text);
}

TEST(Fingerprint, LeavesOutNamesSpellingAndCaches) {
  const uint64_t plain = Fingerprint({});
  for (const Settings& same : std::initializer_list<Settings>{
           {{"SolutionIndex", "7"},
            {"SolutionNameMin", "x"},
            {"SolutionUID", "0uAB"},
            {"ISA", "[9, 0, 8]"}},
           {{"StaggerU", "32"}, {"SourceSwap", "0"}, {"GlobalReadPerMfma", "1"}, {"StreamK", "0"}},
           {{"WavefrontSize", "-1"}, {"MaxLDS", "65536"}, {"LdsNumBytes", "1"}},
           {{"InternalSupportParams", "{KernArgsVersion: 3, SupportUserGSU: 1}"}}}) {
    EXPECT_EQ(Fingerprint(same), plain) << same.begin()->first;
  }
  EXPECT_EQ(Fingerprint({}, {{"LdsPadA", "4"}}), Fingerprint({{"LdsPadA", "4"}}));
  EXPECT_EQ(Fingerprint({{"LdsPadA", "-1"}}, {{"LdsPadA", "4"}}), plain);
  EXPECT_EQ(Fingerprint({}, {}, {{"MXBlockA", "0"}, {"DataTypeA", "H"}}), plain);
  EXPECT_EQ(Fingerprint({{"StreamK", "4"}}), Fingerprint({{"TileProcessingStrategy", "StreamK"},
                                                          {"WorkAssignment", "DynamicWorkQueue"}},
                                                         {{"StreamK", "0"}}));
}

TEST(Fingerprint, SeesWhatMakesAnotherKernel) {
  for (const Settings& other :
       std::initializer_list<Settings>{{{"LdsPadA", "4"}},
                                       {{"GlobalSplitU", "2"}},
                                       {{"CustomKernelName", "mine"}},
                                       {{"StreamK", "3"}},
                                       {{"NewerThanTheSchema", "1"}},
                                       {{"InternalSupportParams", "{KernArgsVersion: 1}"}},
                                       {{"MatrixInstruction", "[32, 32, 8, 1]"}},
                                       {{"AssertSizeEqual", "{1: 4}"}}}) {
    EXPECT_NE(Fingerprint(other), Fingerprint({})) << other.begin()->first;
  }
  EXPECT_NE(Fingerprint({}, {}, {{"UseBias", "1"}}), Fingerprint({}));
}

TEST(Fingerprint, IsWhatWasReleasedUnderEachReleasedProfile) {
  const LogicText rich = {
      .problem_type = {{"UseBias", "1"},
                       {"Activation", "true"},
                       {"ActivationType", "hipblaslt_all"},
                       {"UseScaleAB", "Vector"},
                       {"TransposeA", "true"}},
      .default_solution = {{"LdsPadA", "4"}},
      .solutions = {
          Tile(256, 128, 64,
               {{"StreamK", "3"}, {"StaggerU", "0"}, {"LdsNumBytes", "1024"}, {"Unheard", "0"}})}};
  const struct {
    const char* profile;
    const char* of_plain;
    const char* of_rich;
  } released[] = {{"2024", "5b29f8cf73055647", "feb3f9824c5eb74c"},
                  {"2026", "a70164531621b5ea", "4a8b6505ef7b16ef"}};
  for (const auto& [profile, of_plain, of_rich] : released) {
    const ReadOptions options = {Must(Behavior::Profile(profile))};
    EXPECT_EQ(FormatFingerprint(FingerprintOf(SolutionWith({}), options)), of_plain) << profile;
    EXPECT_EQ(FormatFingerprint(FingerprintOf(rich, options)), of_rich) << profile;
  }
}

TEST(Fingerprint, HasTheBaselineThatWasReleased) {
  std::string text;
  for (const auto& [name, value] : BaselineParameters()) {
    absl::StrAppend(&text, name, ": ", value, "\n");
  }
  EXPECT_EQ(FormatFingerprint(StableHash(text)), "09ed4b6837de0521");
}

// The 2024 profile has other defaults than the baseline, as any later one may.
TEST(Fingerprint, DoesNotDependOnTheDefaultsOfParametersThatAreWritten) {
  const LogicText written = SolutionWith({{"LdsBlockSizePerPadMetadata", "-1"},
                                          {"LdsPadMetadata", "0"},
                                          {"MaxOccupancy", "40"},
                                          {"InternalSupportParams", "{KernArgsVersion: 3}"}});
  const uint64_t expected = FingerprintOf(written);
  EXPECT_EQ(FingerprintOf(written, {Profile2024()}), expected);
  for (const SwitchInfo& info : Switches()) {
    const Behavior flipped = Behavior().With(info.id, !Behavior().has(info.id));
    EXPECT_EQ(FingerprintOf(written, {flipped}), expected) << info.name;
  }
}

// A release that did not know a key hashed it wherever a logic file had it, and nowhere else.
TEST(Fingerprint, TakesAKeyThatWasAddedLaterForAnUnknownOne) {
  Settings later = {{"NewerThanTheSchema", "0"}};
  for (const KeyInfo& key : kSchema) {
    if (!key.in_baseline && key.type == KeyInfo::kInteger) {
      later[key.name] = *key.built_in != '\0' ? key.built_in : "0";
    }
  }
  const auto with_config = [](const std::string& line) {
    const TempDir folder;
    folder.Write("mine.s", absl::StrCat(".amdgpu_metadata\n---\ncustom.config:\n  StaggerU: 1\n",
                                        line, "amdhsa.kernels: []\n...\n.end_amdgpu_metadata\n"));
    const KernelSources kernels(Must(OpenFolder(folder.path())));
    return FingerprintOf(SolutionWith({{"CustomKernelName", "mine"}}), {.kernels = &kernels});
  };
  for (const auto& [name, value] : later) {
    const uint64_t expected = Fingerprint({}) + StableHash(value, StableHash(name));
    EXPECT_EQ(Fingerprint({{name, value}}), expected) << name;
    EXPECT_EQ(Fingerprint({}, {{name, value}}), expected) << name;
    EXPECT_EQ(with_config(absl::StrCat("  ", name, ": 7\n")), with_config("")) << name;
    EXPECT_EQ(std::ranges::count(BaselineParameters(), name, &Parameter::name), 0) << name;
  }
}

}  // namespace
}  // namespace gemmlogic::test
