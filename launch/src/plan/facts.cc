#include "gemmlogic/launch/facts.h"

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/selector/host_kernel.h"
#include "plan/kernel_planners.h"

namespace gemmlogic {

LaunchFacts FactsOf(const Selector& selector, const Solution& solution, const Problem& problem) {
  const Query query = selector.QueryFor(problem);
  const Call call(solution, problem, query, Operands(), /*cu_fallback=*/false);
  const Split& split = call.split;
  const bool custom = call.custom != nullptr;
  LaunchFacts facts = {.tile_m = custom ? call.custom->macro_tile[0] : call.spec.macro_tile_m,
                       .tile_n = custom ? call.custom->macro_tile[1] : call.spec.macro_tile_n,
                       .depth = call.spec.depth_u,
                       .stream_k = call.stream_k,
                       .split = split.split_u};
  if (split.tiles == 0) return facts;  // Nothing is launched for an empty D.

  const auto real = [](auto value) { return static_cast<double>(value); };
  const double area = real(split.tiles_m * facts.tile_m) * real(split.tiles_n * facts.tile_n);
  facts.padding = (area - real(query.m) * real(query.n)) / area;
  if (call.spec.host) {
    facts.workspace = HostWorkspace(solution.conditions(), query);
    return facts;
  }
  const auto [x, y, z] = custom ? HandwrittenGrid(call) : GeneratedGrid(call);
  facts.workgroups = Product(x, y, z);
  facts.waves = real(facts.workgroups) / query.device.cu_count;
  facts.workspace = split.workspace_bytes;
  return facts;
}

}  // namespace gemmlogic
