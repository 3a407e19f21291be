// The launches that were recorded from upstream. Each is equal to the byte, or is refused for a
// reason that this file works out from the recording. docs/selection.md has the counts.

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "gemmlogic/analysis/planning.h"
#include "references/recorded.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// The number of lines that are "equal", and of those that are refused for each reason.
using Tally = std::map<std::string, int>;

// Returns whether upstream's launch has too many work-items, or steps between batches by too much.
bool IsTruncated(const Json& kernels, const Query& query) {
  for (const Json& kernel : kernels) {
    for (int axis = 0; axis < 3; ++axis) {
      const uint64_t threads = kernel["workgroup_size"][axis];
      if (threads * kernel["num_workgroups"][axis].get<uint64_t>() > UINT32_MAX) return true;
    }
  }
  return query.batch > 1 && std::max({query.a.batch_stride, query.b.batch_stride,
                                      query.c.batch_stride, query.d.batch_stride}) > UINT32_MAX;
}

// Returns why the recorded launch would not compute the product, or else "equal".
std::string Verdict(const Json& line, const analysis::PlannedShape& planned) {
  constexpr uint64_t kStoreLimit = uint64_t{1} << 31;
  constexpr uint64_t kGfx120xAxis = 65536;
  const Query query = planned.selector.QueryFor(planned.shape.problem);
  const KernelSpec& spec = planned.choice->solution.spec();
  const Json& kernels = line["kernels"];
  if (line.contains("status")) return "upstream fails";
  if (IsTruncated(kernels, query)) return "truncated";
  if (spec.stream_k() && query.splitk > 1) return "Stream-K split";
  const uint64_t columns = std::min<uint64_t>(spec.macro_tile_n, query.n);
  const bool converts = absl::StrContains(kernels.back()["name"].get<std::string>(), "_PostGSU");
  if (!converts && query.d.leading * columns * Bytes(query.needs.d) >= kStoreLimit) {
    return "stores dropped";
  }
  for (const Json& kernel : kernels) {
    const std::array<uint64_t, 3> grid = kernel["num_workgroups"];
    if (absl::StartsWith(query.device.target->name, "gfx120") &&
        std::max(grid[1], grid[2]) > kGfx120xAxis) {
      return "grid cut off";
    }
  }
  return "equal";
}

// Returns the arguments of a recorded kernel in hexadecimal. Some recordings name each of them.
std::string HexOf(const Json& kernel) {
  std::string hex = kernel.value("bytes", "");
  for (const Json& argument : kernel.value("args", Json::array())) hex += argument[3];
  return hex;
}

void ExpectEqualLaunch(const Json& line, const analysis::PlannedShape& planned) {
  const Solution& solution = planned.choice->solution;
  EXPECT_EQ(planned.plan.workspace_bytes, line["required_workspace"].get<uint64_t>());
  ASSERT_EQ(planned.plan.kernel_count, line["kernels"].size());
  const Json printed = Json::parse(analysis::PlanJson(planned))["kernels"];
  for (size_t i = 0; i < planned.plan.kernel_count; ++i) {
    const Json& recorded = line["kernels"][i];
    for (const char* field :
         {"workgroup_size", "num_workgroups", "shared_mem_bytes", "args_size"}) {
      EXPECT_EQ(printed[i][field].dump(), recorded[field].dump()) << field;
    }
    EXPECT_EQ(HexOf(printed[i]), HexOf(recorded));
    // Logic does not hold the name that a build gives to a generated kernel.
    if (solution.installed() || !absl::StartsWith(recorded["name"].get<std::string>(), "Cijk_A")) {
      EXPECT_EQ(printed[i]["name"].dump(), recorded["name"].dump());
    }
    // A CustomKernel block has names of its own for the arguments.
    if (recorded.contains("args") && !planned.selector.behavior().has(Switch::kCustomCalls)) {
      EXPECT_EQ(printed[i]["args"].dump(), recorded["args"].dump());
    }
  }
}

void CompareLaunches(const std::string& library, const analysis::LibraryOptions& options,
                     const std::vector<Recorded>& lines, Tally& tally) {
  std::vector<analysis::Shape> shapes(lines.size());
  std::ranges::transform(lines, shapes.begin(), &Recorded::shape);
  analysis::ShapePlanner planner = Must(analysis::ShapePlanner::Open(library, shapes, {options}));
  for (size_t i = 0; i < lines.size(); ++i) {
    SCOPED_TRACE(lines[i].shape.line);
    const analysis::PlannedShape planned = Must(planner.PlanShape(i));
    ASSERT_TRUE(planned.choice) << planned.status;
    const std::string verdict = Verdict(lines[i].json, planned);
    ++tally[verdict];
    EXPECT_EQ(planned.status.ok(), verdict == "equal") << verdict << ": " << planned.status;
    if (planned.status.ok()) ExpectEqualLaunch(lines[i].json, planned);
  }
}

Tally CompareLaunches(const Corpus& corpus, const analysis::LibraryOptions& options) {
  std::vector<Recorded> lines = corpus.Lines("launch.jsonl");
  for (Recorded& line : lines) {
    if (!corpus.installed()) break;
    line.shape.solution = {.index = corpus.IndexOf(PlaceOf(line.json["solution"]))};
  }
  Tally tally;
  CompareLaunches(corpus.path(), options, lines, tally);
  return tally;
}

Tally CompareLaunches(const Corpus& corpus) { return CompareLaunches(corpus, corpus.options()); }

const Tally kLaunchesOf2024 = {{"equal", 598}, {"truncated", 2}};

TEST(Launches, Of2024HoldFromTheLogicAndTheInstalledLibrary) {
  GEMMLOGIC_NEEDS_DATA();
  EXPECT_EQ(CompareLaunches(Corpus("2024", /*installed=*/false)), kLaunchesOf2024);
  EXPECT_EQ(CompareLaunches(Corpus("2024", /*installed=*/true)), kLaunchesOf2024);
}

TEST(Launches, CallsInferredFromMetadataPackTheSameBytes) {
  GEMMLOGIC_NEEDS_DATA();
  const Corpus corpus("2024", /*installed=*/false);
  analysis::LibraryOptions options = corpus.options();
  options.profile = options.profile->With(Switch::kCustomCalls, true);
  EXPECT_EQ(CompareLaunches(corpus, options), kLaunchesOf2024);
}

TEST(Launches, Of64HoldFromTheLogicAndTheInstalledLibrary) {
  GEMMLOGIC_NEEDS_DATA();
  EXPECT_EQ(
      CompareLaunches(Corpus("6.4", /*installed=*/false)),
      (Tally{{"equal", 750}, {"Stream-K split", 3}, {"stores dropped", 3}, {"truncated", 9}}));
  EXPECT_EQ(
      CompareLaunches(Corpus("6.4", /*installed=*/true)),
      (Tally{{"equal", 675}, {"Stream-K split", 3}, {"stores dropped", 3}, {"truncated", 8}}));
}

TEST(Launches, Of71And72HoldWithNoProfileGiven) {
  GEMMLOGIC_NEEDS_DATA();
  std::map<std::string, Tally> by_release;
  for (const auto& [folder, lines] : ReadByLibrary("reference-7/launch.jsonl")) {
    CompareLaunches(DataPath(folder), {}, lines, by_release[lines.front().json["release"]]);
  }
  EXPECT_EQ(by_release["7.1"], (Tally{{"equal", 221}}));
  EXPECT_EQ(
      by_release["7.2"],
      (Tally{{"equal", 1267}, {"stores dropped", 1}, {"truncated", 1}, {"upstream fails", 11}}));
}

}  // namespace
}  // namespace gemmlogic::test
