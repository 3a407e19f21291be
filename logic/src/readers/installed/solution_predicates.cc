// The selector tests a KernelSpec, not a list of predicates. So each stored predicate has to be
// one that the spec implies, with the very numbers that the spec gives it.
#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/stored_solution.h"
#include "readers/installed/stored_type.h"

namespace gemmlogic::installed {
namespace {

using Relation = SizeCondition::Relation;
using Subject = SizeCondition::Subject;

constexpr int64_t kMinimumKPerSplit = 32;

struct Facts {
  const KernelSpec& spec;
  const ProblemType& type;
  Packed value;
  Packed index;

  bool Is(int64_t number) const { return value.integer() == number; }
  bool Is(std::initializer_list<int64_t> numbers) const {
    if (value.size() != numbers.size()) return false;
    const int64_t* number = numbers.begin();
    for (const Packed item : value) {
      if (item.integer() != *number++) return false;
    }
    return true;
  }
  // A GEMM has one size of each kind: the first, which is also the last.
  bool IsMultiple(int64_t number) const {
    return Is(number) && (index.integer() == 0 || index.integer() == -1);
  }
  bool m_contiguous() const { return type.transpose_a == Transpose::kNone; }
  bool n_contiguous() const { return type.transpose_b != Transpose::kNone; }
};

bool LoadLimitsAgree(const Facts& facts) {
  const KernelSpec& spec = facts.spec;
  const bool shifts_a = facts.m_contiguous() && spec.multiple_m < spec.read_width_a;
  const bool shifts_b = facts.n_contiguous() && spec.multiple_n < spec.read_width_b;
  const Packed value = facts.value;
  return value["ShiftPtrElemA"].integer() == (shifts_a ? spec.read_width_a : 0) &&
         value["ShiftPtrElemB"].integer() == (shifts_b ? spec.read_width_b : 0) &&
         value["DUorMT0"].integer() == (facts.m_contiguous() ? spec.depth_u : spec.macro_tile_m) &&
         value["DUorMT1"].integer() == (facts.n_contiguous() ? spec.depth_u : spec.macro_tile_n);
}

// Older releases end the list with the threads, newer ones with the waves and the split.
bool SynchronizerAgrees(const Facts& facts) {
  const KernelSpec& spec = facts.spec;
  const int64_t stores = spec.elements_per_thread / std::max(spec.elements_per_batch_store, 1);
  const int64_t waves = (int64_t{spec.threads} + spec.wavefront_size - 1) / spec.wavefront_size;
  const int64_t m = spec.macro_tile_m;
  const int64_t n = spec.macro_tile_n;
  return facts.Is({m, n, spec.wave_tile_area, stores, spec.threads}) ||
         facts.Is({m, n, spec.wave_tile_area, stores, waves}) ||
         facts.Is({m, n, spec.wave_tile_area, stores, waves, spec.global_split_u});
}

bool WorkspaceAgrees(const Facts& facts) {
  const KernelSpec& spec = facts.spec;
  if (!facts.value.present()) return true;  // The task's form reads the solution itself.
  return facts.Is({spec.workspace_element_bytes, spec.workspace_bias_bytes, spec.global_split_u});
}

struct Implied {
  absl::string_view name;
  bool (*agrees)(const Facts&);
};

constexpr Implied kImplied[] = {
    {"Free0SizeMultiple", [](const Facts& f) { return f.IsMultiple(f.spec.multiple_m); }},
    {"Free1SizeMultiple", [](const Facts& f) { return f.IsMultiple(f.spec.multiple_n); }},
    {"BoundSizeMultiple", [](const Facts& f) { return f.IsMultiple(f.spec.multiple_k); }},
    {"LeadingFree0SizesGreaterOrEqual",
     [](const Facts& f) { return f.Is(f.m_contiguous() ? f.spec.read_width_a : 1); }},
    {"LeadingFree1SizesGreaterOrEqual",
     [](const Facts& f) { return f.Is(f.n_contiguous() ? f.spec.read_width_b : 1); }},
    {"BufferLoadOffsetLimitCheck", LoadLimitsAgree},
    {"BufferLoadOffsetLimitCheck_Beta",
     [](const Facts& f) { return f.spec.buffer_load && f.Is(f.spec.macro_tile_n); }},
    {"BufferStoreOffsetLimitCheck", [](const Facts& f) { return f.Is(f.spec.macro_tile_n); }},
    {"GlobalSplitUCheckMinK",
     [](const Facts& f) {
       return f.spec.accumulation != Accumulation::kNone && !f.spec.persistent() &&
              f.Is({kMinimumKPerSplit, f.spec.global_split_u});
     }},
    {"SynchronizerSizeCheck", SynchronizerAgrees},
    {"WorkspaceCheck", WorkspaceAgrees},
    {"WorkgroupMappingXCCCheck",
     [](const Facts& f) { return f.Is({f.spec.xcc, f.spec.xcc_group}); }},
    {"WorkgroupNumberCheck",
     [](const Facts& f) {
       return f.spec.args_version >= 1 && !f.spec.persistent() &&
              f.Is({f.spec.macro_tile_m, f.spec.macro_tile_n, f.spec.global_split_u});
     }},
    {"LaunchLimits", [](const Facts& f) { return !f.spec.persistent(); }},
    {"BetaZero", [](const Facts& f) { return !f.type.use_beta; }},
    // A Problem never asks for determinism, for a kernel language or for a fused all-to-all.
    {"DeterministicMode", [](const Facts& f) { return f.Is(0); }},
    {"KernelLanguageCompatible", [](const Facts& /*facts*/) { return true; }},
    {"FusedA2ATileDivisible", [](const Facts& f) -> bool { return f.type.fused_all_to_all; }},
};

struct ConditionKind {
  absl::string_view name;
  Relation relation;
  std::optional<Subject> subject;  // Without one, the index says which size.
  bool of_stride = false;          // Then the index says which of the matrix's strides.
};

constexpr ConditionKind kConditions[] = {
    {"SizeEqual", Relation::kEqual},
    {"SizeGreaterThan", Relation::kGreater},
    {"SizeLessThan", Relation::kLess},
    {"SizeMultiple", Relation::kMultipleOf},
    {"BatchSizeEqual", Relation::kEqual, Subject::kBatch},
    {"BatchSizeMultiple", Relation::kMultipleOf, Subject::kBatch},
    {"StrideAEqual", Relation::kEqual, Subject::kStrideA, true},
    {"StrideBEqual", Relation::kEqual, Subject::kStrideB, true},
    {"StrideCEqual", Relation::kEqual, Subject::kStrideC, true},
    {"StrideDEqual", Relation::kEqual, Subject::kStrideD, true},
    {"AIGreaterThanEqual", Relation::kAtLeast, Subject::kIntensity},
    {"AILessThanEqual", Relation::kAtMost, Subject::kIntensity},
};

const ConditionKind* FindCondition(absl::string_view name) {
  const auto* kind = std::ranges::find(kConditions, name, &ConditionKind::name);
  return kind != std::end(kConditions) ? kind : nullptr;
}

std::optional<SizeCondition> ReadCondition(const ConditionKind& kind,
                                           const StoredPredicate& predicate) {
  const int64_t value = predicate.value.integer().value_or(-1);
  const int64_t index = predicate.index.integer().value_or(0);
  constexpr int kBatchStride = 2;
  const int64_t last_index = !kind.subject    ? static_cast<int>(Subject::kK)
                             : kind.of_stride ? kBatchStride
                                              : 0;
  if (value < (kind.relation == Relation::kMultipleOf ? 1 : 0)) return std::nullopt;
  if (index < 0 || index > last_index) return std::nullopt;
  return SizeCondition{value, kind.subject.value_or(static_cast<Subject>(index)), kind.relation,
                       static_cast<uint8_t>(kind.of_stride ? index : 0)};
}

// Upstream's names for the activations, with their bits of KernelSpec::missing_activations.
constexpr std::pair<absl::string_view, uint8_t> kActivations[] = {{"relu", kLacksRelu},
                                                                  {"gelu", kLacksGelu},
                                                                  {"silu", kLacksSwish},
                                                                  {"clamp", kLacksClamp},
                                                                  {"sigmoid", kLacksSigmoid}};

// The name of an activation's gradient has a "d" before it.
uint8_t MissingActivations(Packed offered, bool gradient) {
  uint8_t missing = 0;
  for (const auto& [name, bit] : kActivations) {
    const std::string wanted = absl::StrCat(gradient ? "d" : "", name);
    bool found = false;
    for (const Packed item : offered) found = found || absl::EqualsIgnoreCase(item.text(), wanted);
    if (!found) missing |= bit;
  }
  return missing;
}

absl::Status Apply(const StoredPredicate& predicate, const StoredSolution& stored,
                   const ProblemType& type, LogicSolution& solution) {
  const auto verdict = [&](bool agrees) {
    return agrees ? absl::OkStatus() : NotReproduced(predicate);
  };
  bool agrees = true;
  const auto compare = [&](absl::string_view field, Packed value) {
    agrees = agrees && stored.type[field] == value;
  };
  if (ForEachTestedField(predicate, compare)) return verdict(agrees);

  // The first multiple of K is the spec's. A build may add another, as it does for swizzled inputs.
  if (predicate.name == "BoundSizeMultiple" && predicate.value != stored.Tested(predicate.name)) {
    const int64_t multiple = predicate.value.integer().value_or(0);
    const Facts facts = {solution.spec, type, predicate.value, predicate.index};
    solution.conditions.push_back({multiple, Subject::kK, Relation::kMultipleOf});
    return verdict(multiple > 0 && facts.IsMultiple(multiple));
  }
  for (const Implied& implied : kImplied) {
    if (implied.name != predicate.name) continue;
    return verdict(implied.agrees({solution.spec, type, predicate.value, predicate.index}));
  }
  if (const ConditionKind* kind = FindCondition(predicate.name)) {
    const std::optional<SizeCondition> condition = ReadCondition(*kind, predicate);
    if (!condition) return NotReproduced(predicate);
    solution.conditions.push_back(*condition);
    return absl::OkStatus();
  }
  if (predicate.name == "ActivationEnumWhiteList") {
    solution.spec.missing_activations = MissingActivations(predicate.value, type.gradient);
    return verdict(predicate.value.is_array());
  }
  if (predicate.name == "CDStridesEqual") {
    solution.spec.needs_equal_cd_strides = true;
    return absl::OkStatus();
  }
  return Unknown("predicate", predicate.name);
}

}  // namespace

bool IsSizeCondition(const StoredPredicate& predicate) {
  return FindCondition(predicate.name) != nullptr;
}

absl::Status ApplyPredicates(const StoredSolution& stored, const ProblemType& type,
                             LogicSolution& solution) {
  solution.conditions.clear();  // Those that the name's tokens gave are stored as predicates too.
  for (const StoredPredicate& predicate : stored.predicates) {
    GEMMLOGIC_RETURN_IF_ERROR(Apply(predicate, stored, type, solution));
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::installed
