#include "query/prediction/lineup.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::prediction {
namespace {

double Intensity(const KernelSpec& spec) {
  const double m = spec.macro_tile_m;
  const double n = spec.macro_tile_n;
  const double k = spec.depth_u;
  return 2 * m * n * k / (m * k + n * k + m * n);
}

// All that ROCm 7 tells Origami of a kernel.
using Description = std::array<int32_t, 10>;

Description DescriptionOf(const KernelSpec& spec) {
  const auto [m, n, k, blocks] = spec.matrix_instruction;
  return {spec.macro_tile_m,      spec.macro_tile_n,   spec.depth_u,       m, n, k, spec.occupancy,
          spec.workgroup_mapping, spec.non_temporal_a, spec.non_temporal_b};
}

}  // namespace

Lineup::Lineup(Table table) {
  std::set<Description> described;
  std::map<Family, std::vector<Kernel>> by_family;
  for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
    if (!table.solution(slot).referenced()) continue;
    const KernelSpec& spec = table.solution(slot).spec();
    const bool is_first = described.insert(DescriptionOf(spec)).second;
    by_family[Family(spec)].push_back({Intensity(spec), slot, !is_first});
  }
  for (const auto& [family, members] : by_family) {
    std::vector<Quartet> quartets(CeilDiv(members.size(), kLanes));
    for (size_t i = 0; i < members.size(); ++i) {
      quartets[i / kLanes].Put(i % kLanes, table.solution(members[i].slot).spec());
    }
    families.push_back({family, static_cast<uint32_t>(kernels.size()), std::move(quartets)});
    kernels.insert(kernels.end(), members.begin(), members.end());
  }
  densest_first.resize(kernels.size());
  std::iota(densest_first.begin(), densest_first.end(), 0);
  std::ranges::stable_sort(densest_first, std::greater(),
                           [this](uint32_t place) { return kernels[place].intensity; });
}

}  // namespace gemmlogic::prediction
