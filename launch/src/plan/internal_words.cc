#include "plan/internal_words.h"

#include <algorithm>
#include <cstdlib>

#include "plan/cache_mapping.h"

namespace gemmlogic {
namespace {

// A run of bits in one of the words.
struct BitField {
  int first;
  int width;

  constexpr uint32_t most() const { return (1U << width) - 1; }
  // Returns the field's part of the word. Bits of `value` that do not fit are dropped.
  constexpr uint32_t Holding(uint64_t value) const {
    return (static_cast<uint32_t>(value) & most()) << first;
  }
};

// The first word. GlobalSplitU has the low bits that the kernel's version uses for nothing else.
constexpr BitField kSplitBesideMapping = {0, 8};
constexpr BitField kSplitBesideCacheHints = {0, 12};
constexpr BitField kWidestSplit = {0, 14};
constexpr BitField kMappingInSplitWord = {8, 8};  // Only in version 0.
constexpr BitField kNonTemporalA = {12, 1};       // These two from version 3 on.
constexpr BitField kNonTemporalB = {13, 1};
constexpr BitField kRoundRobin = {14, 1};  // These two from version 2 on.
constexpr BitField kCoalesced = {15, 1};
constexpr BitField kStaggerU = {16, 8};
constexpr BitField kStaggerStrideShift = {24, 5};
constexpr BitField kStaggerMapping = {29, 3};

// The second word from version 2 on, if WorkGroupMappingXCC is automatic,
constexpr BitField kMappingBesideAutomaticXcc = {0, 10};
constexpr BitField kAutomaticXccCount = {10, 4};
// and if it is not.
constexpr BitField kMappingBesideGroup = {0, 16};
constexpr BitField kXccCount = {16, 6};
constexpr BitField kXccGroup = {22, 10};

// Returns `field` holding `value`, and tells `out` if that does not fit.
uint32_t Checked(const char* name, BitField field, uint64_t value, ArgumentWriter& out) {
  out.Require(name, value, field.most());
  return field.Holding(value);
}

bool LeavesMappingToHost(const KernelSpec& spec) {
  return spec.persistent() && spec.workgroup_mapping == 0 && spec.xcc == -1;
}

// Returns the solution's mapping, with the host's choice for whatever the solution leaves open.
CacheMapping SolutionMapping(const Call& call) {
  constexpr int kNonTemporalBit = 4;
  const KernelSpec& spec = call.spec;
  const Device& device = call.query.device;
  const bool chooses = call.revised() || call.has(Switch::kAutomaticXcc);
  if (chooses && !call.revised() && LeavesMappingToHost(spec) &&
      std::max(spec.non_temporal_a, spec.non_temporal_b) < kNonTemporalBit) {
    return ChooseCacheMapping(call);
  }
  // ROCm 7.2 takes a partition to have the dies of the whole part.
  const int dies = call.revised() ? device.xcd_count : device.target->xcd_count;
  const bool open = chooses && spec.workgroup_mapping == 0;
  return {open ? SquareMapping(device.cu_count, dies) : spec.workgroup_mapping,
          static_cast<uint32_t>(spec.xcc == -1 ? dies : spec.xcc)};
}

int32_t WorkgroupMapping(const Call& call, const CacheMapping& own) {
  return call.query.wgm != 0 ? call.query.wgm : own.mapping;
}

// The mapping is signed, so its magnitude has one bit less than its field.
uint32_t MappingField(int64_t mapping, BitField field, ArgumentWriter& out) {
  out.Require("WorkGroupMapping", std::abs(mapping), field.most() / 2);
  return field.Holding(mapping);
}

// An operand that is read once, in whole cache lines, bypasses the cache.
uint32_t NonTemporalBits(const Call& call) {
  constexpr uint64_t kLineBytes = 128;
  constexpr uint64_t kLeastIterations = 3;
  constexpr uint64_t kLeastTilesOfA = 256;
  constexpr uint64_t kLeastTilesOfB = 128;
  const KernelSpec& spec = call.spec;
  const Query& query = call.query;
  if (!spec.adaptive_non_temporal || query.k / spec.depth_u < kLeastIterations) return 0;
  const auto in_lines = [](DataType type, uint64_t extent, uint64_t leading) {
    const uint64_t line = kLineBytes / Bytes(type);
    return extent % line == 0 && leading % line == 0;
  };
  const uint64_t tile_m = spec.macro_tile_m;
  const uint64_t tile_n = spec.macro_tile_n;
  const uint64_t run_a = call.type.transpose_a == Transpose::kNone ? tile_m : spec.depth_u;
  const uint64_t run_b = call.type.transpose_b == Transpose::kNone ? spec.depth_u : tile_n;
  const bool a = query.n <= tile_n && query.m >= kLeastTilesOfA * tile_m &&
                 in_lines(call.type.a, run_a, query.a.leading);
  const bool b = query.m <= tile_m && query.n >= kLeastTilesOfB * tile_n &&
                 in_lines(call.type.b, run_b, query.b.leading);
  return kNonTemporalA.Holding(a) | kNonTemporalB.Holding(b);
}

}  // namespace

uint32_t SplitWord(const Call& call, ArgumentWriter& out) {
  const KernelSpec& spec = call.spec;
  const bool shares_with_mapping = spec.args_version == 0 && spec.supports_custom_mapping;
  // GlobalSplitU 0 marks a kernel that cannot split, and is passed on as it is.
  const uint64_t parts =
      spec.global_split_u == 0 && call.query.splitk <= 0 ? 0 : call.split.split_u;
  const BitField split = shares_with_mapping      ? kSplitBesideMapping
                         : spec.args_version >= 3 ? kSplitBesideCacheHints
                                                  : kWidestSplit;
  uint32_t word = Checked("GlobalSplitU", split, parts, out);
  if (shares_with_mapping) {
    word |= kMappingInSplitWord.Holding(std::min<int64_t>(
        WorkgroupMapping(call, SolutionMapping(call)), kMappingInSplitWord.most()));
  }
  if (spec.args_version >= 2) {
    word |= kRoundRobin.Holding(spec.split_round_robin) | kCoalesced.Holding(spec.split_coalesced);
  }
  if (spec.args_version >= 3) word |= NonTemporalBits(call);
  if (spec.supports_custom_stagger) {
    word |= kStaggerU.Holding(spec.stagger_u) |
            kStaggerStrideShift.Holding(spec.stagger_stride_shift) |
            kStaggerMapping.Holding(spec.stagger_mapping);
  }
  return word;
}

uint32_t MappingWord(const Call& call, ArgumentWriter& out) {
  const KernelSpec& spec = call.spec;
  const Device& device = call.query.device;
  if (!spec.supports_custom_mapping || spec.args_version == 0) return 0;
  const CacheMapping own = SolutionMapping(call);
  const int32_t mapping = WorkgroupMapping(call, own);
  if (spec.args_version == 1) return mapping;
  if (spec.space_filling) return call.query.wgm != 0 ? call.query.wgm : spec.space_filling_mapping;

  const bool automatic = spec.xcc == -1 && call.revised();
  const uint32_t xcc = call.waives_xcc ? 1 : own.xcc;
  uint32_t word =
      Checked("WorkGroupMappingXCC", automatic ? kAutomaticXccCount : kXccCount, xcc, out);
  if (automatic) return word | MappingField(mapping, kMappingBesideAutomaticXcc, out);

  // Where the group does not matter, upstream passes the -1 on, which fills the field.
  uint32_t group = spec.xcc_group;
  if (spec.xcc_group == -1) {
    group = xcc > (call.has(Switch::kXccGroup) ? 0U : 1U) ? device.cu_count : kXccGroup.most();
  }
  word |= Checked("WorkGroupMappingXCCGroup", kXccGroup, group, out);
  return word | MappingField(mapping, kMappingBesideGroup, out);
}

void PutInternalWords(const Call& call, uint32_t workgroups, ArgumentWriter& out) {
  out.Word("internalArgs", SplitWord(call, out));
  if (call.spec.args_version == 0) return;
  out.Word("internalArgs1", MappingWord(call, out));
  out.Word("numWorkGroups", workgroups);
}

bool HasModelledMapping(const Call& call) {
  return call.revised() && LeavesMappingToHost(call.spec);
}

}  // namespace gemmlogic
