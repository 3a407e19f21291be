#include "plan/internal_words.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace gemmlogic {
namespace {

int32_t WorkgroupMapping(const Call& call) {
  if (call.query.wgm != 0) return call.query.wgm;
  if (call.spec.workgroup_mapping != 0 || !call.revised()) return call.spec.workgroup_mapping;
  const int cus_per_xcd = call.query.device.cu_count / call.query.device.xcd_count;
  return static_cast<int32_t>(std::ceil(std::sqrt(cus_per_xcd)));
}

// The mapping as a signed field of so many bits.
uint32_t MappingField(const Call& call, int bits, ArgumentWriter& out) {
  const int64_t mapping = WorkgroupMapping(call);
  out.Require("WorkGroupMapping", std::abs(mapping), (1U << (bits - 1)) - 1);
  return static_cast<uint32_t>(mapping) & ((1U << bits) - 1);
}

// An operand that is read once, in whole cache lines, bypasses the cache.
uint32_t NonTemporalBits(const Call& call) {
  const KernelSpec& spec = call.spec;
  const Query& query = call.query;
  if (!spec.adaptive_non_temporal || query.k / spec.depth_u <= 2) return 0;
  const auto in_lines = [](DataType type, uint64_t extent, uint64_t leading) {
    const uint64_t line = 128 / Bytes(type);
    return extent % line == 0 && leading % line == 0;
  };
  const uint64_t tile_m = spec.macro_tile_m;
  const uint64_t tile_n = spec.macro_tile_n;
  const uint64_t run_a = call.type.transpose_a == Transpose::kNone ? tile_m : spec.depth_u;
  const uint64_t run_b = call.type.transpose_b == Transpose::kNone ? spec.depth_u : tile_n;
  const bool a =
      query.n <= tile_n && query.m >= 256 * tile_m && in_lines(call.type.a, run_a, query.a.leading);
  const bool b =
      query.m <= tile_m && query.n >= 128 * tile_n && in_lines(call.type.b, run_b, query.b.leading);
  return (a ? 1U << 12 : 0) | (b ? 1U << 13 : 0);
}

}  // namespace

uint32_t SplitWord(const Call& call, ArgumentWriter& out) {
  const KernelSpec& spec = call.spec;
  const bool shares_with_mapping = spec.args_version == 0 && spec.supports_custom_mapping;
  // GlobalSplitU 0 marks a kernel that cannot split, and is passed on as it is.
  const uint64_t parts =
      spec.global_split_u == 0 && call.query.splitk <= 0 ? 0 : call.split.split_u;
  out.Require("GlobalSplitU", parts,
              shares_with_mapping      ? 0xFF
              : spec.args_version >= 3 ? 0xFFF
                                       : 0x3FFF);
  auto word = static_cast<uint32_t>(parts);
  if (shares_with_mapping) word |= (std::min(WorkgroupMapping(call), 255) & 0xFF) << 8;
  if (spec.args_version >= 2) {
    word |= (spec.split_round_robin ? 1U << 14 : 0) | (spec.split_coalesced ? 1U << 15 : 0);
  }
  if (spec.args_version >= 3) word |= NonTemporalBits(call);
  if (spec.supports_custom_stagger) {
    word |= (spec.stagger_u & 0xFFU) << 16 | (spec.stagger_stride_shift & 0x1FU) << 24 |
            (spec.stagger_mapping & 0x7U) << 29;
  }
  return word;
}

uint32_t MappingWord(const Call& call, ArgumentWriter& out) {
  const KernelSpec& spec = call.spec;
  const Device& device = call.query.device;
  if (!spec.supports_custom_mapping || spec.args_version == 0) return 0;
  if (spec.args_version == 1) return WorkgroupMapping(call);
  if (spec.space_filling) return call.query.wgm != 0 ? call.query.wgm : spec.space_filling_mapping;

  const bool automatic = spec.xcc == -1;
  const uint32_t xcc = call.waives_xcc ? 1 : automatic ? device.xcd_count : spec.xcc;
  out.Require("WorkGroupMappingXCC", xcc, automatic ? 0xF : 0x3F);
  if (automatic) return xcc << 10 | MappingField(call, 10, out);

  uint32_t group = spec.xcc_group;
  if (spec.xcc_group == -1) group = xcc > (call.revised() ? 0U : 1U) ? device.cu_count : 0x3FF;
  out.Require("WorkGroupMappingXCCGroup", group, 0x3FF);
  return group << 22 | xcc << 16 | MappingField(call, 16, out);
}

[[gnu::flatten]] void PutInternalWords(const Call& call, uint32_t workgroups, ArgumentWriter& out) {
  out.Word("internalArgs", SplitWord(call, out));
  if (call.spec.args_version == 0) return;
  out.Word("internalArgs1", MappingWord(call, out));
  out.Word("numWorkGroups", workgroups);
}

bool HasModelledMapping(const Call& call) {
  return call.spec.persistent() && call.spec.workgroup_mapping == 0 && call.spec.xcc == -1;
}

}  // namespace gemmlogic
