#include "kernel.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "absl/strings/match.h"

namespace gemmlogic::corpus {
namespace {

constexpr int kWaves = 4;
constexpr int kLargestTileSide = 256;
constexpr int kAccumulatorBytes = 4;

// K of the matrix instruction whose other sides are `side`.
int InstructionDepth(const FilePlan& file, int side) {
  const MatrixUnit unit = MatrixUnitOf(*file.target);
  const int depth = Bytes(file.type.a) == 1 ? unit.depth_of_8_bits : unit.depth_of_16_bits;
  return depth * 16 / side;
}

struct Lds {
  std::array<int, 2> bytes;
  int second_buffer;
  int total;
};

Lds LayOutLds(const FilePlan& file, const Kernel& kernel) {
  Lds lds = {};
  for (const int side : {0, 1}) {
    lds.bytes[side] =
        kernel.tile(side) * (kernel.depth + kernel.sides[side].lds_pad) * Bytes(file.type.a);
  }
  const int buffer = lds.bytes[0] + lds.bytes[1];
  lds.second_buffer = static_cast<int>(std::bit_ceil(static_cast<unsigned>(buffer)));
  lds.total = buffer + (kernel.single_buffer != 0 ? 0 : lds.second_buffer);
  return lds;
}

bool Fits(const FilePlan& file, const Kernel& kernel) {
  return std::max(kernel.tile(0), kernel.tile(1)) <= kLargestTileSide &&
         kernel.depth >= InstructionDepth(file, kernel.instruction_side) &&
         LayOutLds(file, kernel).total <= file.target->lds_bytes;
}

Kernel Vary(const FilePlan& file, Kernel kernel, Random& random) {
  const auto vary = [&](int& value, int percent, std::initializer_list<int> choices) {
    if (random.Percent(percent)) value = random.Pick(choices);
  };
  for (Kernel::Side& side : kernel.sides) {
    vary(side.wave_tile, 70, {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16});
    vary(side.read_width, 45, {1, 2, 4, 8});
    vary(side.lds_pad, 35, {0, 4, 8, 16});
    vary(side.non_temporal, 10, {0, 0, 4});
  }
  vary(kernel.sides[0].waves, 70, {1, 2, kWaves});
  kernel.sides[1].waves = kWaves / kernel.sides[0].waves;
  if (file.target->wavefront_size == 64) vary(kernel.instruction_side, 70, {16, 16, 32});
  vary(kernel.depth, 40, {32, 64, 128, 256});
  vary(kernel.prefetch, 10, {1, 2});
  vary(kernel.single_buffer, 35, {0, 1});
  vary(kernel.batch_store, 25, {0, 8, 16});
  vary(kernel.store_priority, 25, {0, 1});
  vary(kernel.stagger, 15, {0, 4, 8, 32});
  vary(kernel.mapping, 25, {1, 2, 4, 6, 8, 16, 32});
  vary(kernel.xcc, 20, {1, file.variant->xcc});
  if (file.library_type == LibraryType::kPrediction) kernel.stream_k = 3;
  if (file.library_type == LibraryType::kEquality) vary(kernel.split, 20, {1, 1, 2, 4});
  // Splitting K pays only where there are few tiles.
  if (kernel.tile(0) * kernel.tile(1) > 64 * 64) kernel.split = 1;
  return kernel;
}

// The keys that exist once for A and once for B.
struct SideKeys {
  Key tile, operand_tile, wave_tile, thread_tile, operand_thread_tile, sub_group, operand_sub_group,
      read_width, vector_width, non_temporal, lds_pad, pad_block, lds_elements, lds_bytes,
      coalesced, perpendicular, vectors_coalesced, vectors_perpendicular, loads,
      loads_perpendicular, no_partial;
};

constexpr SideKeys kSideKeys[] = {
    {"MacroTile0",
     "MacroTileA",
     "MIWaveTileA",
     "ThreadTile0",
     "ThreadTileA",
     "SubGroup0",
     "SubGroupA",
     "GlobalReadVectorWidthA",
     "VectorWidthA",
     "NonTemporalA",
     "LdsPadA",
     "LdsBlockSizePerPadA",
     "LdsNumElementsAlignedA",
     "ldsNumBytesA",
     "LSCA",
     "LSPA",
     "LVCA",
     "LVPA",
     "NumLoadsA",
     "NumLoadsPerpendicularA",
     "GuaranteeNoPartialA"},
    {"MacroTile1",
     "MacroTileB",
     "MIWaveTileB",
     "ThreadTile1",
     "ThreadTileB",
     "SubGroup1",
     "SubGroupB",
     "GlobalReadVectorWidthB",
     "VectorWidthB",
     "NonTemporalB",
     "LdsPadB",
     "LdsBlockSizePerPadB",
     "LdsNumElementsAlignedB",
     "ldsNumBytesB",
     "LSCB",
     "LSPB",
     "LVCB",
     "LVPB",
     "NumLoadsB",
     "NumLoadsPerpendicularB",
     "GuaranteeNoPartialB"},
};

int VectorWidth(const Kernel::Side& side) { return std::gcd(side.wave_tile, 8); }

void SetSide(const FilePlan& file, const Kernel& kernel, int index, Settings& solution) {
  const SideKeys& keys = kSideKeys[index];
  const Kernel::Side& side = kernel.sides[index];
  const int lanes = file.target->wavefront_size;
  const int tile = kernel.tile(index);
  const int sub_group =
      side.waves * (index == 0 ? lanes / kernel.instruction_side : kernel.instruction_side);
  solution.SetAll({keys.tile, keys.operand_tile}, tile);
  solution.Set(keys.wave_tile, side.wave_tile);
  solution.SetAll({keys.sub_group, keys.operand_sub_group}, sub_group);
  solution.SetAll({keys.thread_tile, keys.operand_thread_tile}, tile / sub_group);
  solution.Set(keys.read_width, side.read_width);
  solution.Set(keys.vector_width, VectorWidth(side));
  solution.Set(keys.non_temporal, side.non_temporal);
  solution.Set(keys.lds_pad, side.lds_pad);
  solution.Set(keys.pad_block, side.lds_pad == 0 ? 0 : kernel.depth * 2 * VectorWidth(side));
  solution.SetAll({keys.lds_elements, keys.lds_bytes}, LayOutLds(file, kernel).bytes[index]);

  const bool along_depth = (index == 0 ? file.type.transpose_a != Transpose::kNone
                                       : file.type.transpose_b == Transpose::kNone);
  const int coalesced = along_depth ? kernel.depth : tile;
  const int elements_per_load = kWaves * lanes * side.read_width;
  const int perpendicular = std::max(1, elements_per_load / coalesced);
  solution.Set(keys.coalesced, coalesced);
  solution.Set(keys.perpendicular, perpendicular);
  solution.Set(keys.vectors_coalesced, coalesced / side.read_width);
  solution.Set(keys.vectors_perpendicular, std::max(1, perpendicular / side.read_width));
  solution.SetAll({keys.loads, keys.loads_perpendicular},
                  std::max(1, tile * kernel.depth / elements_per_load));
  solution.SetFlag(keys.no_partial, along_depth || side.read_width == 1);
}

void SetInstruction(const FilePlan& file, const Kernel& kernel, Settings& solution) {
  const auto& [a, b] = kernel.sides;
  const int side = kernel.instruction_side;
  const int depth = InstructionDepth(file, side);
  const int lanes = file.target->wavefront_size;
  solution.SetList("MatrixInstruction", {side, side, depth, 1});
  solution.SetList("MIBlock", {side, side, depth, 1, 1, 1});
  solution.SetAll({"MatrixInstM", "MatrixInstN"}, side);
  solution.Set("MatrixInstK", depth);
  solution.SetAll(
      {"MIInputPerThread", "MIInputPerThreadA", "MIInputPerThreadB", "MIInputPerThreadMetadata"},
      file.target->has(Target::kWholeRowInputs) ? depth : side * depth / lanes);
  solution.SetList("MIWaveGroup", {a.waves, b.waves});
  solution.SetList("MIWaveTile", {a.wave_tile, b.wave_tile});
  solution.SetList("WorkGroup", {a.waves * side, b.waves * lanes / side, 1});
  solution.Set("LoopIters", kernel.depth / depth);
  solution.SetAll({"DepthU", "LoopUnroll", "_DepthU", "_DepthUA", "_DepthUB", "_DepthUMetadata"},
                  kernel.depth);
}

void SetLds(const FilePlan& file, const Kernel& kernel, Settings& solution) {
  const Lds lds = LayOutLds(file, kernel);
  solution.Set("1LDSBuffer", kernel.single_buffer);
  solution.SetAll({"LdsNumBytes", "LdsBytesNoAmax"}, lds.total);
  solution.Set("LdsOffsetA_Blk", lds.second_buffer);
  solution.SetAll({"LdsOffsetB", "LdsOffsetMetadata"}, lds.bytes[0]);
  solution.SetAll({"LdsOffsetB_Blk", "LdsOffsetMetadata_Blk"}, lds.second_buffer + lds.bytes[0]);
}

void SetStores(const FilePlan& file, const Kernel& kernel, Settings& solution) {
  const int width = VectorWidth(kernel.sides[0]);
  const int elements = kernel.tile(0) * kernel.tile(1) / (kWaves * file.target->wavefront_size);
  solution.SetAll({"StoreVectorWidth", "GlobalWriteVectorWidth"}, width);
  solution.Set("NumElementsPerThread", elements);
  solution.Set("NumGlobalWriteVectorsPerThread", elements / width);
  solution.Set("NumElementsPerBatchStore", kernel.batch_store);
  solution.SetFlag("StorePriorityOpt", kernel.store_priority != 0);
}

void SetSchedule(const Kernel& kernel, Settings& solution) {
  const int split = kernel.stream_k != 0 ? 0 : kernel.split;
  solution.Set("GlobalSplitU", split);
  solution.Set("StreamK", kernel.stream_k);
  solution.Set("_GlobalAccumulation", kernel.stream_k != 0 ? "PartialsBuffer" : "MultipleBuffer");
  solution.SetList("WorkspaceCheck", {kAccumulatorBytes, 0, split});
  solution.Set("PrefetchGlobalRead", kernel.prefetch);
  solution.Set("StaggerU", kernel.stagger);
  solution.Set("StaggerUStride", kernel.stagger == 0 ? 0 : 256);
  solution.Set("WorkGroupMapping", kernel.mapping);
  solution.Set("WorkGroupMappingXCC", kernel.xcc);
}

// Derived values that nothing here reads are zero or false.
void SetIdleDerivedKeys(Settings& solution) {
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    const KeyInfo& info = kSchema[index];
    if (info.role != KeyInfo::kDerived) continue;
    if (info.type == KeyInfo::kBool) solution.SetFlag(Key::At(index), false);
    // Only block-scaled kernels have the sizes of their scales.
    if (info.type == KeyInfo::kInteger && !absl::StrContains(info.name, "MXS")) {
      solution.Set(Key::At(index), 0);
    }
  }
}

}  // namespace

std::vector<Kernel> TuneKernels(const FilePlan& file, Random& random) {
  std::vector<Kernel> kernels;
  std::set<Kernel> seen;
  Kernel last;
  while (std::ssize(kernels) < file.solutions) {
    const Kernel next = Vary(file, last, random);
    if (Fits(file, next) && seen.insert(next).second) last = kernels.emplace_back(next);
  }
  return kernels;
}

void SetFileParameters(const FilePlan& file, Settings& solution) {
  const Target& target = *file.target;
  SetIdleDerivedKeys(solution);
  solution.SetAll({"AssignedDerivedParameters", "AssignedProblemIndependentDerivedParameters",
                   "EnableMatrixInstruction", "Kernel", "SourceSwap", "Valid"},
                  "true");
  solution.SetAll({"LocalSplitU", "LocalSplitUReuseLDS", "MatrixInstB", "MatrixInstBM",
                   "MatrixInstBN", "MIRegPerOut", "NumWaveSplitK", "TransposeLDS", "_VectorStore"},
                  1);
  solution.SetAll({"ActivationFuncCall", "ExpandPointerSwap"}, "false");
  solution.SetFlag("MFMA_BF16_1K", file.type.a == DataType::kBf16 && target.wavefront_size == 64);
  solution.Set("CUCount", "null");
  solution.Set("CUOccupancy", -1);
  solution.Set("CodeObjectVersion", 4);
  solution.Set("EdgeType", "ShiftPtr");
  solution.SetList("ISA", {target.isa[0], target.isa[1], target.isa[2]});
  solution.Set("InternalSupportParams",
               "{SupportCustomStaggerU: true, SupportCustomWGM: true,\n"
               "    SupportUserGSU: true, UseUniversalArgs: true}");
  solution.Set("MIOutputVectorWidth", 4);
  solution.Set("MaxLDS", target.lds_bytes);
  solution.Set("NumThreads", kWaves * target.wavefront_size);
  solution.Set("NumWaves", kWaves);
  solution.Set("PackedC0IdxChars", "[I]");
  solution.Set("PackedC1IdxChars", "[J]");
  solution.SetList("PackedC0IndicesX", {0});
  solution.SetList("PackedC1IndicesX", {1});
  solution.SetList("ThreadTile", {1, 1});
  solution.Set("WavefrontSize", target.wavefront_size);
  solution.Set("_WorkspaceSizePerElemC", kAccumulatorBytes);
}

void SetKernelParameters(const FilePlan& file, const Kernel& kernel, Settings& solution) {
  for (const int side : {0, 1}) SetSide(file, kernel, side, solution);
  SetInstruction(file, kernel, solution);
  SetLds(file, kernel, solution);
  SetStores(file, kernel, solution);
  SetSchedule(kernel, solution);
}

}  // namespace gemmlogic::corpus
