// The property behind every decomposition, read from a plan's bytes as the kernel reads them.
#include "device/schedule.h"

#include <algorithm>
#include <cstring>
#include <random>

#include "absl/strings/str_cat.h"
#include "host/stand_in.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

constexpr int kTileM = 64;
constexpr int kTileN = 32;
constexpr int kDepth = 16;

int64_t Steps(int64_t extent, int step) { return (extent + step - 1) / step; }

// How many workgroups compute each iteration of each tile of each batch.
std::vector<int> Owners(const kernels::Signature& signature, const KernelLaunch& kernel,
                        const Problem& problem) {
  uint32_t words[kernels::kArgumentBytes / 4];
  std::memcpy(words, kernel.argument_bytes.data(), kernel.argument_size);
  const kernels::Arguments arguments(signature, words);
  const kernels::Schedule schedule(arguments);
  const int64_t rows = Steps(problem.m, kTileM);
  const int64_t columns = Steps(problem.n, kTileN);
  const int64_t iterations = Steps(problem.k, kDepth);
  std::vector<int> owners(rows * columns * problem.batch * iterations);
  const auto [x, y, z] = kernel.workgroups;
  for (uint32_t id = 0; id < x * y * z; ++id) {
    const kernels::Workgroup workgroup = {{id % x, id / x % y, id / x / y}, {x, y, z}, 256};
    kernels::Segment segment;
    for (uint32_t turn = 0; schedule.Get(workgroup, turn, segment); ++turn) {
      const auto [row, column, batch] = segment.tile;
      if (row >= rows || column >= columns || segment.end > iterations) return {};
      for (uint32_t i = segment.begin; i < segment.end; i += segment.step) {
        ++owners.at(((batch * columns + column) * rows + row) * iterations + i);
      }
    }
  }
  return owners;
}

TEST(Schedule, EachIterationOfEachTileOfEachBatchHasOneWorkgroup) {
  const struct {
    Settings settings;
    Behavior behavior = {};
  } modes[] = {
      {{{"StreamK", "3"}}},
      {{{"StreamK", "3"}, {"CUOccupancy", "3"}, {"WorkGroupMapping", "-3"}}},
      {{{"StreamK", "4"}}},
      {{{"StreamK", "5"}}},
      {{{"StreamK", "3"}, {"StreamKForceDPOnly", "1"}}},
      {{{"StreamK", "1"}}, Profile2024()},
      {{{"StreamK", "2"}}, Profile2024()},
      {{{"StreamK", "3"}}, Profile2024()},
      {{{"StreamK", "3"}}, Must(Behavior::Profile("6.4"))},
      {{{"StreamK", "3"}, {"CUOccupancy", "3"}}, Must(Behavior::Profile("7.1"))},
      {{{"GlobalSplitU", "-1"}, {"WorkGroupMappingXCC", "-1"}}},
      {{{"GlobalSplitU", "5"}, {"GlobalSplitUCoalesced", "true"}, {"WorkGroupMappingXCC", "4"}}},
  };
  std::mt19937 random(1);
  // Small sizes as often as large ones.
  const auto size = [&](int bits) {
    return 1 + static_cast<int64_t>(random() % (2 << random() % bits));
  };
  for (const auto& mode : modes) {
    const Library library =
        BuildFrom({{.solutions = {Tile(kTileM, kTileN, kDepth, mode.settings)}}}, mode.behavior);
    const Choice choice = {Must(library.FindAt("0.yaml", 0))};
    for (int round = 0; round < 200; ++round) {
      const Device device = MakeDevice(*FindTarget("gfx942"), 4 * static_cast<int>(size(7)));
      const Problem problem = {.m = size(10),
                               .n = size(9),
                               .k = size(12),
                               .batch = size(4),
                               .workspace = uint64_t{1} << (14 + random() % 14)};
      SCOPED_TRACE(absl::StrCat("mode ", &mode - modes, ", ", problem.m, "x", problem.n, "x",
                                problem.k, " batch ", problem.batch, " on ", device.cu_count,
                                " CUs"));
      const Selector selector = Must(library.Bind(device));
      LaunchPlan plan;
      Must(Plan(selector, choice, problem, {.workspace = 1, .synchronizer = 1}, plan));
      const KernelLaunch& kernel = plan.kernels().front();
      const std::vector<int> owners =
          Owners(Must(kernels::SignatureOf(selector, kernel)), kernel, problem);
      ASSERT_FALSE(owners.empty());
      ASSERT_EQ(std::count(owners.begin(), owners.end(), 1), owners.size());
    }
  }
}

}  // namespace
}  // namespace gemmlogic::test
