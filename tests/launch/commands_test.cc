// `plan` and `run` as users call them.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using Json = nlohmann::json;

ProcessResult Gemmlogic(const std::string& command, const std::string& library,
                        absl::string_view options, absl::string_view input = {}) {
  std::vector<std::string> arguments = absl::StrSplit(options, ' ');
  arguments.insert(arguments.begin(), {command, library});
  return RunGemmlogic(arguments, input);
}

std::vector<Json> Lines(absl::string_view text) {
  std::vector<Json> lines;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    lines.push_back(Json::parse(line.begin(), line.end()));
  }
  return lines;
}

std::string Argument(const Json& line, const char* name) {
  for (const Json& argument : line.at("kernels").at(0).at("args")) {
    if (argument[0] == name) return argument[3];
  }
  return "absent";
}

TEST(PlanCommand, AStreamKGridAlreadyCountsTheBatch) {
  const std::string options =
      "--device mi350x -r f32_r --compute_type xf32_r -m 256 -n 1856 -k 320 --batch_count 1492";
  const ProcessResult right = Gemmlogic("plan", SourcePath("examples/stream-k"), options);
  EXPECT_EQ(right.exit_status, 0) << right.err;
  EXPECT_TRUE(Contains(right.out, "11936x1x1 workgroups"));
  const ProcessResult wrong =
      Gemmlogic("plan", SourcePath("examples/stream-k"),
                options + " --solution gfx950_Cijk_Ailk_Bljk_S_MX_B_UserArgs.yaml#1");
  EXPECT_EQ(wrong.exit_status, 1) << wrong.err;
  EXPECT_TRUE(Contains(wrong.out, "11936 x 1492 = 17808512 workgroups x 256 threads = 4558979072"));
}

TEST(PlanCommand, AGenericSolutionLaunchesWithOneXccOnMi300a) {
  for (const auto& [device, xcc] : {std::pair("mi300a", "01"), std::pair("mi300x", "08")}) {
    const ProcessResult result =
        Gemmlogic("plan", SourcePath("examples/logic"),
                  absl::StrCat("-m 8192 -n 8192 -k 1024 --format json --device ", device));
    EXPECT_EQ(Argument(Lines(result.out).at(0), "internalArgs1").substr(4, 2), xcc);
  }
}

TEST(PlanCommand, AnswersEveryLineOfAShapeFile) {
  const TempDir folder;
  folder.Write("logic.yaml", LogicText().ToString());
  const auto plan = [&](absl::string_view more) {
    return Gemmlogic("plan", folder.path(), "--device mi300x --format json --shapes -",
                     absl::StrCat(R"({"problem": {"m": 8, "n": 8, "k": 8}})", "\n",
                                  R"({"problem": {"m": 8, "n": 8, "k": 8}, )", more, "}\n"));
  };
  const std::vector<Json> lines = Lines(plan(R"("pointers": {"a": "0x1234"}, "alpha": 2)").out);
  EXPECT_EQ(Argument(lines.at(0), "b"), "0000000002000000");
  EXPECT_EQ(Argument(lines.at(1), "a"), "3412000000000000");
  EXPECT_EQ(Argument(lines.at(1), "b"), "0000000000000000");
  EXPECT_EQ(Argument(lines.at(1), "alpha"), "00000040");

  const ProcessResult missing = plan(R"("solution": {"file": "logic.yaml", "index": 7})");
  EXPECT_EQ(missing.exit_status, 1);
  EXPECT_TRUE(Contains(Lines(missing.out).at(1).value("error", ""), "0 solutions with index 7"));
  const ProcessResult misspelt = plan(R"("pointers": {"scalea": "0x10"})");
  EXPECT_EQ(misspelt.exit_status, 2);
  EXPECT_TRUE(Contains(misspelt.err, "line 2: unknown pointer"));
}

TEST(PlanCommand, InfersACustomCallFromItsSource) {
  const TempDir folder;
  const auto plan = [&](absl::string_view last_argument) {
    std::string source =
        ".amdgpu_metadata\n---\ncustom.config:\n  InternalSupportParams: {KernArgsVersion: 2}\n"
        "amdhsa.kernels:\n- .max_flat_workgroup_size: 128\n  .group_segment_fixed_size: 1024\n  "
        ".args:\n";
    for (const absl::string_view name :
         {absl::string_view("SizesFree0"), absl::string_view("numWG"),
          absl::string_view("kernel info0"), absl::string_view("Gemm info"), last_argument}) {
      absl::StrAppend(&source, "  - {.name: ", name, ", .size: 4, .value_kind: by_value}\n");
    }
    folder.Write("kernels/Mine_MT32x16x64.s", source + "...\n.end_amdgpu_metadata\n");
    // The logic's LDS figure is stale, and would not fit.
    const Settings custom = {{"CustomKernelName", "Mine_MT32x16x64"}, {"LdsNumBytes", "99999"}};
    const LogicText logic = {.solutions = {Tile(128, 128, 32, custom)}};
    return Gemmlogic("plan", folder.Write("logic.yaml", logic.ToString()),
                     absl::StrCat("--device mi300x --format json --kernels ", folder / "kernels"));
  };
  const Json kernel = Lines(plan("strideA0").out).at(0).at("kernels").at(0);
  EXPECT_EQ(kernel["num_workgroups"].dump() + kernel["workgroup_size"].dump(), "[32,1,1][128,1,1]");
  std::string names;
  for (const Json& argument : kernel["args"]) names += argument[0].get<std::string>() + " ";
  EXPECT_EQ(names, "GemmInfo internalArgs internalArgs1 numWorkGroups SizeFree0 StrideA0 ");
  EXPECT_TRUE(Contains(plan("gateType").out, "cannot plan a launch with argument gateType"));
}

TEST(PlanCommand, AMalformedCustomKernelBlockHasItsLine) {
  const TempDir folder;
  const std::string text =
      LogicText{.solutions = {Tile(128, 128, 32,
                                   {{"CustomKernel", "{name: k, args: [], macrotile: [0]}"}})}}
          .ToString();
  const ProcessResult result = Gemmlogic("plan", folder.Write("x.yaml", text), "--device mi300x");
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, absl::StrCat("x.yaml:", LineOf(text, "CustomKernel"), ":")));
  EXPECT_TRUE(Contains(result.err, "macrotile must be a list of three positive integers"));
}

TEST(RunCommand, VerifiesTheExamplesOnTheCpu) {
  const char* cases[][2] = {
      {"examples/logic", "--device mi300a -m 301 -n 203 -k 77 --batch_count 2 --beta 0.5"},
      {"examples/logic", "--device mi300x -m 70 -n 33 -k 900 --splitk 3 --alpha -2"},
      {"examples/stream-k",
       "--device mi350x -r f32_r --compute_type xf32_r -m 260 -n 70 -k 1000 --batch_count 3"},
  };
  for (const auto& [library, options] : cases) {
    const ProcessResult result =
        Gemmlogic("run", SourcePath(library), absl::StrCat(options, " --backend cpu --verify"));
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(Contains(result.out, "  verified\n  time: "));
  }
}

}  // namespace
}  // namespace gemmlogic::test
