// The predicates that a solution's own parameters decide.

#include <algorithm>
#include <cmath>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/selector/host_kernel.h"
#include "gemmlogic/selector/split.h"
#include "image/image.h"
#include "query/checks.h"

namespace gemmlogic {
namespace {

using enum Predicate;
using Subject = SizeCondition::Subject;
using Relation = SizeCondition::Relation;

constexpr uint64_t kBufferBytes = uint64_t{1} << 32;
constexpr uint64_t kLeastKPerSplit = 32;
constexpr uint64_t kSplitWorkspaceBytes = uint64_t{128} << 20;
constexpr uint64_t kMostWorkgroups = uint64_t{1} << 24;

Rejection Reject(Predicate predicate, uint64_t found, uint64_t limit) {
  const auto clamp = [](uint64_t value) {
    return static_cast<int64_t>(std::min<uint64_t>(value, INT64_MAX));
  };
  return {.predicate = predicate, .found = clamp(found), .limit = clamp(limit)};
}

uint64_t Saturate(double value) {
  return value < 0x1p63 ? static_cast<uint64_t>(value) : kSaturated;
}

// std::has_single_bit is a call to a library function unless the processor is known to count bits.
bool IsPowerOfTwo(int64_t value) { return value > 0 && (value & (value - 1)) == 0; }

bool IsMultiple(uint64_t size, int32_t of) {
  return IsPowerOfTwo(of) ? (size & (of - 1)) == 0 : size % of == 0;
}

// The caller's split, else the solution's, which may be -1 for automatic.
int32_t RequestedSplit(const KernelSpec& spec, const Query& query) {
  return query.splitk > 0 ? query.splitk : spec.global_split_u;
}

// Upstream counts these tiles in single precision.
float RoundedTiles(const KernelSpec& spec, const Query& query) {
  return std::ceil(static_cast<float>(query.m) / static_cast<float>(spec.macro_tile_m)) *
         std::ceil(static_cast<float>(query.n) / static_cast<float>(spec.macro_tile_n));
}

double Intensity(const Query& query) {
  const auto real = [](uint64_t value) { return static_cast<double>(value); };
  const double outputs = real(query.m) * real(query.n);
  const double reads_c = query.beta_is_zero ? 0 : 1;
  const double bits = real(query.m) * real(query.k) * Bits(query.needs.a) +
                      real(query.n) * real(query.k) * Bits(query.needs.b) +
                      outputs * (1 + reads_c) * Bits(query.c_type);
  return bits == 0 ? 0 : 2 * outputs * (real(query.k) + reads_c) / (bits / 8);
}

double Measure(const SizeCondition& condition, const Query& query) {
  if (condition.subject == Subject::kIntensity) return Intensity(query);
  if (condition.subject == Subject::kDeviceLds) {
    const int bytes = query.device.lds_bytes();
    return bytes != 0 ? bytes : HUGE_VAL;  // An unknown amount rules nothing out.
  }
  const auto index = static_cast<size_t>(condition.subject);
  if (condition.subject <= Subject::kK) return static_cast<double>(query.size()[index]);
  const Layout* layouts[] = {&query.a, &query.b, &query.c, &query.d};
  const Layout& layout = *layouts[index - static_cast<size_t>(Subject::kStrideA)];
  const uint64_t strides[] = {1, layout.leading, layout.batch_stride};
  return static_cast<double>(strides[condition.dimension]);
}

bool Holds(Relation relation, double found, double limit) {
  switch (relation) {
    case Relation::kEqual:
      return found == limit;
    case Relation::kGreater:
      return found > limit;
    case Relation::kLess:
      return found < limit;
    case Relation::kAtLeast:
      return found >= limit;
    case Relation::kAtMost:
      return found <= limit;
    case Relation::kMultipleOf:
      return std::fmod(found, limit) == 0;
  }
  return false;
}

Rejection CheckConditions(absl::Span<const SizeCondition> conditions, const Query& query) {
  for (const SizeCondition& condition : conditions) {
    if (condition.subject >= Subject::kFixedWorkspace) continue;  // These count by their sum.
    const double found = Measure(condition, query);
    if (!Holds(condition.relation, found, static_cast<double>(condition.value))) {
      return {kSizeCondition, condition.subject, condition.relation,
              Reject(kSizeCondition, Saturate(found), 0).found, condition.value};
    }
  }
  return {};
}

Rejection CheckSizes(const ProblemType& type, const KernelSpec& spec, const Query& query) {
  if (!IsMultiple(query.m, spec.multiple_m)) return Reject(kMultipleM, query.m, spec.multiple_m);
  if (!IsMultiple(query.n, spec.multiple_n)) return Reject(kMultipleN, query.n, spec.multiple_n);
  if (!IsMultiple(query.k, spec.multiple_k)) return Reject(kMultipleK, query.k, spec.multiple_k);
  if (spec.host) return {};
  if (type.a != DataType::kI8x4) {
    const uint64_t least_m = type.transpose_a == Transpose::kNone ? spec.read_width_a : 1;
    const uint64_t least_n = type.transpose_b != Transpose::kNone ? spec.read_width_b : 1;
    if (query.m < least_m) return Reject(kMinimumM, query.m, least_m);
    if (query.n < least_n && !(type.grouped && query.n == 0)) {
      return Reject(kMinimumN, query.n, least_n);
    }
  }
  if (spec.needs_equal_cd_strides) {
    if (query.c.leading != query.d.leading) {
      return Reject(kEqualStrides, query.c.leading, query.d.leading);
    }
    if (query.c.batch_stride != query.d.batch_stride) {
      return Reject(kEqualStrides, query.c.batch_stride, query.d.batch_stride);
    }
  }
  const bool has_buffer =
      spec.accumulation != Accumulation::kNone &&
      !(spec.accumulation == Accumulation::kSingleBuffer && type.compute == type.d);
  if (const int32_t split = RequestedSplit(spec, query);
      split > 1 && has_buffer && !spec.persistent() && query.k < kLeastKPerSplit * split) {
    return Reject(kSplitMinimumK, query.k, kLeastKPerSplit * split);
  }
  return {};
}

// Buffer instructions address 4 GiB from a tile's first element.
Rejection CheckOffsets(const ProblemType& type, const KernelSpec& spec, const Query& query) {
  // Nearly every problem is far from the limit, as a bound on all four matrices shows: a bitwise or
  // is at least the largest of its operands.
  const uint64_t leading = query.a.leading | query.b.leading | query.c.leading | query.d.leading;
  const auto extent = static_cast<uint64_t>(spec.macro_tile_m | spec.macro_tile_n | spec.depth_u |
                                            spec.read_width_a | spec.read_width_b);
  const int bits = Bits(type.a) | Bits(type.b) | Bits(type.d);
  if (Product(leading + 1, extent, bits) / 8 < kBufferBytes) return {};

  const bool capped = query.behavior.has(Switch::kCappedOffsets);
  const auto reach = [capped](const Layout& layout, uint64_t columns, uint64_t shift,
                              DataType element) {
    if (capped) columns = std::min(columns, layout.columns);
    return Product(Sum(Product(layout.leading, columns), shift), Bits(element)) / 8;
  };
  // Where the free dimension runs along memory, a tile spans DepthU columns, and a pointer may be
  // shifted by one read at the edge.
  const auto operand = [&](const Layout& layout, bool free_is_leading, int32_t tile,
                           int32_t multiple, int32_t width, DataType element) {
    return free_is_leading ? reach(layout, spec.depth_u, multiple < width ? width : 0, element)
                           : reach(layout, tile, 0, element);
  };
  if (spec.buffer_load) {
    const uint64_t a = operand(query.a, type.transpose_a == Transpose::kNone, spec.macro_tile_m,
                               spec.multiple_m, spec.read_width_a, type.a);
    if (a >= kBufferBytes) return Reject(kLoadOffsetA, a, kBufferBytes);
    const uint64_t b = operand(query.b, type.transpose_b != Transpose::kNone, spec.macro_tile_n,
                               spec.multiple_n, spec.read_width_b, type.b);
    if (b >= kBufferBytes) return Reject(kLoadOffsetB, b, kBufferBytes);
    const uint64_t c = reach(query.c, spec.macro_tile_n, 0, type.d);
    if (c >= kBufferBytes && !query.beta_is_zero) return Reject(kLoadOffsetC, c, kBufferBytes);
  }
  const uint64_t d = reach(query.d, spec.macro_tile_n, 0, type.d);
  if (d >= kBufferBytes && spec.buffer_store) return Reject(kStoreOffset, d, kBufferBytes);
  return {};
}

// Returns the bit of KernelSpec::missing_activations that rules `activation` out.
uint8_t MissingBit(Activation activation) {
  switch (activation) {
    case Activation::kNone:
      break;
    case Activation::kRelu:
      return kLacksRelu;
    case Activation::kGelu:
      return kLacksGelu;
    case Activation::kSwish:
      return kLacksSwish;
    case Activation::kClamp:
      return kLacksClamp;
    case Activation::kSigmoid:
      return kLacksSigmoid;
  }
  return 0;
}

Rejection CheckSynchronizer(const KernelSpec& spec, const Query& query) {
  const bool batched = query.behavior.has(Switch::kBatchedSynchronizer);
  if (batched && std::abs(RequestedSplit(spec, query)) == 1) return {};
  const int32_t stores = spec.elements_per_batch_store != 0
                             ? spec.elements_per_thread / spec.elements_per_batch_store
                             : (batched ? spec.elements_per_thread : 1);
  const int32_t waves = spec.threads / (batched ? spec.wavefront_size : 64);
  const uint64_t slots = Product(Saturate(RoundedTiles(spec, query)), spec.wave_tile_area, waves,
                                 stores, batched ? query.batch : 1);
  const uint64_t limit = SynchronizerLimit(query.behavior);
  return slots > limit ? Reject(kSynchronizerSize, slots, limit) : Rejection();
}

// Split-K is left out of the work-items, so a solution that passes can still fail to launch.
Rejection CheckLaunchLimits(const KernelSpec& spec, const Query& query, const Split& split) {
  if (const int32_t requested = RequestedSplit(spec, query);
      query.behavior.has(Switch::kLaunchLimits) && spec.args_version >= 1 && requested != -1 &&
      Product(split.tiles, std::max(requested, 1)) > kMostWorkgroups / 2) {
    const float workgroups = RoundedTiles(spec, query) *
                             static_cast<float>(std::max(requested, 1)) *
                             static_cast<float>(query.batch);
    if (workgroups > kMostWorkgroups)
      return Reject(kWorkgroupCount, Saturate(workgroups), kMostWorkgroups);
  }
  if (!query.behavior.has(Switch::kWorkItemLimit)) return {};
  const uint64_t work_items = Product(split.tiles, spec.threads);
  return work_items > UINT32_MAX ? Reject(kWorkItemCount, work_items, UINT32_MAX) : Rejection();
}

Rejection CheckWorkspace(const KernelSpec& spec, const Query& query, uint64_t split_u,
                         uint64_t needed) {
  const uint64_t copies =
      split_u > 1 ? Product(query.m, query.n, query.batch, spec.workspace_element_bytes, split_u)
                  : 0;
  if (copies > kSplitWorkspaceBytes)
    return Reject(kSplitWorkspaceCap, copies, kSplitWorkspaceBytes);
  return needed > query.workspace ? Reject(kWorkspace, needed, query.workspace) : Rejection();
}

Rejection CheckResources(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                         const Query& query) {
  if (spec.checks_synchronizer) {
    if (const Rejection rejection = CheckSynchronizer(spec, query)) return rejection;
  }
  const bool limited =
      (query.behavior.has(Switch::kLaunchLimits) || query.behavior.has(Switch::kWorkItemLimit)) &&
      !spec.persistent();
  const bool tiled = query.behavior.has(Switch::kTiledWorkspace);
  if (limited || tiled) {
    const Split split = SplitProblem(type, spec, call, query);
    if (limited) {
      if (const Rejection rejection = CheckLaunchLimits(spec, query, split)) return rejection;
    }
    if (tiled) return CheckWorkspace(spec, query, split.split_u, split.workspace_bytes);
  }
  const bool has_copies = spec.accumulation == Accumulation::kMultipleBuffer ||
                          spec.accumulation == Accumulation::kMultipleBufferSingleKernel;
  const uint64_t split_u =
      has_copies || query.splitk > 0 ? std::max(RequestedSplit(spec, query), 1) : 1;
  return CheckWorkspace(spec, query, split_u, UntiledWorkspace(type, spec, query, split_u));
}

}  // namespace

uint64_t HostWorkspace(absl::Span<const SizeCondition> conditions, const Query& query) {
  uint64_t bytes = 0;
  for (const SizeCondition& condition : conditions) {
    if (condition.subject == Subject::kFixedWorkspace) bytes = Sum(bytes, condition.value);
    if (condition.subject == Subject::kWorkspacePerElement) {
      bytes = Sum(bytes, Product(condition.value, query.m, query.n, query.batch));
    }
  }
  return bytes;
}

Rejection CheckDevice(const KernelSpec& spec, const Device& device, Behavior behavior,
                      bool cu_fallback) {
  const auto [xcc, xcc_group, dynamic_queue] = DeviceNeeds(spec);
  const bool exempt = cu_fallback || (xcc == -1 && behavior.has(Switch::kAutomaticXcc)) ||
                      (behavior.has(Switch::kMi300aXcc) && IsMi300a(device));
  if (xcc != 1 && !exempt) {
    if (!IsPowerOfTwo(xcc)) {
      return {.predicate = kXccPowerOfTwo, .found = xcc};
    }
    const bool by_cus = xcc_group == -1;
    const int32_t group = by_cus ? device.cu_count : xcc_group;
    if ((group & (xcc - 1)) != 0) {
      return {
          .predicate = by_cus ? kXccDividesCus : kXccDividesGroup, .found = group, .limit = xcc};
    }
  }
  if (dynamic_queue && device.xcd_count != device.target->xcd_count) {
    return Reject(kDynamicQueue, device.xcd_count, device.target->xcd_count);
  }
  return {};
}

namespace {

Rejection CheckParameters(const ProblemType& type, const KernelSpec& spec,
                          absl::Span<const SizeCondition> conditions, const CustomCall* call,
                          const Query& query, bool cu_fallback) {
  if (spec.missing_activations != 0 &&
      (spec.missing_activations & MissingBit(query.activation)) != 0) {
    return Reject(kActivationFunction, 1, 0);
  }
  if (const Rejection rejection = CheckDevice(spec, query.device, query.behavior, cu_fallback)) {
    return rejection;
  }
  if (const Rejection rejection = CheckSizes(type, spec, query)) return rejection;
  if (!conditions.empty()) {
    if (const Rejection rejection = CheckConditions(conditions, query)) return rejection;
  }
  if (spec.host) {  // The rest are limits of Tensile's kernels.
    return CheckWorkspace(spec, query, /*split_u=*/1, HostWorkspace(conditions, query));
  }
  if (const Rejection rejection = CheckOffsets(type, spec, query)) return rejection;
  return CheckResources(type, spec, call, query);
}

}  // namespace

// Selector::Top() says why this is flattened.
[[gnu::flatten]] Rejection CheckKernel(const TableData& table, uint32_t slot, const Query& query,
                                       bool cu_fallback) {
  const SolutionRecord& record = table.solutions[slot];
  absl::Span<const SizeCondition> conditions;
  if (record.conditions.count != 0) conditions = Solution(&table, slot).conditions();
  const bool has_call = record.call != SolutionRecord::kNoCall;
  return CheckParameters(table.types[record.type], record.spec, conditions,
                         has_call ? &table.calls[record.call].call : nullptr, query, cu_fallback);
}

Rejection CheckSolution(const ProblemType& type, const LogicSolution& solution,
                        const Query& query) {
  if (const Rejection rejection = CheckType(type, query)) return rejection;
  return CheckParameters(type, solution.spec, solution.conditions,
                         solution.custom ? &solution.custom->call : nullptr, query,
                         /*cu_fallback=*/false);
}

Rejection CheckSolution(const Solution& solution, const Query& query, bool cu_fallback) {
  if (const Rejection rejection = CheckType(solution.problem_type(), query)) return rejection;
  return CheckKernel(solution.table().data(), solution.slot(), query, cu_fallback);
}

}  // namespace gemmlogic
