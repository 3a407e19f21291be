#include "gemmlogic/logic/kernel_spec.h"

#include <type_traits>

namespace gemmlogic {

static_assert(sizeof(KernelSpec) == 128 && std::has_unique_object_representations_v<KernelSpec>);
static_assert(sizeof(SizeCondition) == 16 &&
              std::has_unique_object_representations_v<SizeCondition>);

absl::string_view ImpossibleParameter(const KernelSpec& spec) {
  if (spec.macro_tile_m < 1) return "MacroTile0";
  if (spec.macro_tile_n < 1) return "MacroTile1";
  if (spec.depth_u < 1) return "DepthU";
  if (spec.multiple_m < 1) return "AssertFree0ElementMultiple";
  if (spec.multiple_n < 1) return "AssertFree1ElementMultiple";
  if (spec.multiple_k < 1) return "AssertSummationElementMultiple";
  if (spec.read_width_a < 1) return "GlobalReadVectorWidthA";
  if (spec.read_width_b < 1) return "GlobalReadVectorWidthB";
  if (spec.global_split_u < -1) return "GlobalSplitU";
  if (spec.threads < 1) return "WorkGroup";
  if (spec.accumulation > Accumulation::kPartialsBuffer) return "GlobalSplitUAlgorithm";
  if (spec.schedule > Schedule::kPersistentWholeTiles) return "StreamK";
  if (spec.wavefront_size < 1) return "WavefrontSize";
  if (spec.wave_tile_area < 1) return "MIWaveTile";
  if (spec.elements_per_thread < 0) return "NumElementsPerThread";
  if (spec.elements_per_batch_store < 0) return "NumElementsPerBatchStore";
  if (spec.occupancy < 1) return "CUOccupancy";
  if (spec.lds_bytes < 0) return "LdsNumBytes";
  if (spec.cluster[0] < 1 || spec.cluster[1] < 1) return "ClusterDim";
  for (int16_t extent : spec.matrix_instruction) {
    if (extent < 0 || (extent == 0) != (spec.matrix_instruction[0] == 0)) {
      return "MatrixInstruction";
    }
  }
  return {};
}

bool IsValid(const SizeCondition& condition) {
  using enum SizeCondition::Relation;
  return condition.subject <= SizeCondition::Subject::kWorkspacePerElement &&
         condition.relation <= kMultipleOf && condition.dimension <= 2 &&
         (condition.relation != kMultipleOf || condition.value > 0);
}

}  // namespace gemmlogic
