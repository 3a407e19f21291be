// The parameters of a solution that selection and launch read, resolved and typed. Compiled
// libraries hold these records as they are, so their layout is part of that format.
#pragma once

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/flag.h"

namespace gemmlogic {

// Where partial sums go when K is split. Numbered as upstream's globalAccumulation.
enum class Accumulation : uint8_t {
  kNone,
  kSingleBuffer,
  kMultipleBuffer,
  kMultipleBufferSingleKernel,
  kPartialsBuffer,
};

// How tiles reach workgroups. Every value but the first is a persistent kernel.
enum class Schedule : uint8_t {
  kTilePerWorkgroup,
  kStreamKBasic,         // StreamK: 1
  kStreamKTwoTile,       // StreamK: 2, its Stream-K tiles first
  kStreamKStatic,        // StreamK: 3, its whole tiles first
  kStreamKDynamic,       // StreamK: 4
  kStreamKHybrid,        // StreamK: 5
  kPersistentWholeTiles  // StreamK: 3 with StreamKForceDPOnly
};

// The bits of KernelSpec::missing_activations.
inline constexpr uint8_t kLacksRelu = 1 << 0;
inline constexpr uint8_t kLacksGelu = 1 << 1;
inline constexpr uint8_t kLacksSwish = 1 << 2;
inline constexpr uint8_t kLacksClamp = 1 << 3;
inline constexpr uint8_t kLacksSigmoid = 1 << 4;

// A kernel's stores are dropped from this many bytes past the start of its tile on. Which of the
// two limits holds depends on Switch::kWideStores and KernelSpec::narrow_stores.
inline constexpr uint64_t kNarrowStoreBytes = uint64_t{1} << 31;
inline constexpr uint64_t kWideStoreBytes = 0xfffff000;

// Fields are named after the parameters of a logic file, which are given where the names differ.
// The record is full but for `reserved`; docs/architecture.md says where a further fact goes.
struct KernelSpec {
  int32_t macro_tile_m = 1;
  int32_t macro_tile_n = 1;
  int32_t depth_u = 1;
  int32_t multiple_m = 1;  // AssertFree0ElementMultiple
  int32_t multiple_n = 1;
  int32_t multiple_k = 1;
  int32_t read_width_a = 1;  // GlobalReadVectorWidthA
  int32_t read_width_b = 1;
  int32_t global_split_u = 1;  // -1 is automatic.
  int32_t xcc = 1;             // WorkGroupMappingXCC; -1 is automatic.
  int32_t xcc_group = -1;      // -1 is the CU count.
  int32_t threads = 1;         // The product of WorkGroup.

  Accumulation accumulation = Accumulation::kNone;
  Schedule schedule = Schedule::kTilePerWorkgroup;
  uint8_t workspace_element_bytes = 0;
  uint8_t workspace_bias_bytes = 0;
  uint8_t args_version = 0;  // KernArgsVersion
  uint8_t persistent_args_version = 0;
  Flag buffer_load;
  Flag buffer_store;
  Flag checks_synchronizer;
  Flag needs_equal_cd_strides;
  Flag stream_k_atomic;
  Flag handwritten;
  // A handwritten kernel whose source was not given: parameters that it overrides are unknown.
  Flag source_missing;
  Flag universal_args;
  Flag supports_user_split;
  Flag supports_custom_mapping;
  Flag supports_custom_stagger;
  Flag supports_per_tile_extra_iterations;
  Flag split_coalesced;
  Flag split_round_robin;
  Flag activation_fused;
  Flag adaptive_accumulation;  // AdaptiveGemmGSUA
  Flag adaptive_non_temporal;  // AdaptiveGemmNTAB
  Flag expert_scheduling;
  Flag space_filling;  // SpaceFillingAlgo is set.
  Flag custom_main_loop;
  uint8_t non_temporal_a = 0;
  uint8_t non_temporal_b = 0;

  int32_t wavefront_size = 64;
  int32_t wave_tile_area = 1;  // The product of MIWaveTile.
  int32_t elements_per_thread = 0;
  int32_t elements_per_batch_store = 0;
  int32_t occupancy = 1;  // CUOccupancy, at least 1.
  int32_t lds_bytes = 0;  // A handwritten kernel's own figure if known; 0 if none is.
  int32_t workgroup_mapping = 0;
  uint32_t space_filling_mapping = 0;  // SFCWGM, a byte a value, the first lowest.
  // Activations that an installed kernel lacks, as a set of kLacksRelu and its like.
  uint8_t missing_activations = 0;
  // A handwritten kernel whose source sets BufferOOB to 2^31 or less, so that it can store no
  // further.
  Flag narrow_stores;
  // It is a HostKernel: another library owns and launches it. Only the tile, the multiples and
  // `lds_bytes` mean anything, and the rest that it needs is among its solution's conditions.
  Flag host;
  uint8_t reserved[1] = {};
  int16_t stagger_u = 0;
  uint8_t stagger_mapping = 0;
  uint8_t stagger_stride_shift = 0;
  std::array<int16_t, 2> cluster = {1, 1};
  std::array<int16_t, 4> matrix_instruction = {};  // m, n, k, blocks; zeros without one.

  // Returns whether a workgroup loops over tiles.
  bool persistent() const { return schedule != Schedule::kTilePerWorkgroup; }
  // Returns whether the schedule shares tiles between workgroups. A handwritten kernel may do so
  // without saying it here: see IsStreamK().
  bool stream_k() const { return persistent() && schedule != Schedule::kPersistentWholeTiles; }
};

// Returns the name of the first parameter with a value that no kernel can have, such as a zero
// tile, or an empty string if there is none. Selection and launch rely on it being empty.
absl::string_view ImpossibleParameter(const KernelSpec& spec);

// A further condition on the problem, from AssertSize*, AssertStride*, AssertAI*, BatchSizeEqual
// or ReuseAcrossPersistent, or what a host kernel needs.
struct SizeCondition {
  enum class Subject : uint8_t {
    kM,
    kN,
    kBatch,
    kK,
    kStrideA,
    kStrideB,
    kStrideC,
    kStrideD,
    kIntensity,  // Flops per byte.
    kDeviceLds,
    // A host kernel needs the sum of these two as workspace. It always has the first, so that a
    // release which knows no host kernels refuses its table.
    kFixedWorkspace,
    kWorkspacePerElement,  // Bytes for each element of D.
  };
  enum class Relation : uint8_t { kEqual, kGreater, kLess, kAtLeast, kAtMost, kMultipleOf };

  int64_t value = 0;
  Subject subject = Subject::kM;
  Relation relation = Relation::kEqual;
  uint8_t dimension = 0;  // Which stride: 0 is the element's, 1 the leading, 2 the batch's.
  uint8_t reserved[5] = {};
};

// Returns whether every enumeration in `condition` holds a named value, and it divides by no zero.
bool IsValid(const SizeCondition& condition);

}  // namespace gemmlogic
