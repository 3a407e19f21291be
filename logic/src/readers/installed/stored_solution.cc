#include "readers/installed/stored_solution.h"

#include <algorithm>
#include <bitset>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/name_tokens.h"

namespace gemmlogic::installed {
namespace {

struct Field {
  absl::string_view name;
  Key key;
  bool required = false;
};

constexpr Field kSizeFields[] = {
    {"workGroup", "WorkGroup", true},
    {"matrixInstruction", "MatrixInstruction"},
    {"depthU", "DepthU", true},
    {"grvwA", "GlobalReadVectorWidthA", true},
    {"grvwB", "GlobalReadVectorWidthB", true},
    {"gwvwD", "StoreVectorWidth"},
    {"globalSplitU", "GlobalSplitU", true},
    {"globalSplitUCoalesced", "GlobalSplitUCoalesced"},
    {"globalSplitUWorkGroupMappingRoundRobin", "GlobalSplitUWorkGroupMappingRoundRobin"},
    {"staggerU", "StaggerU", true},
    {"staggerUMapping", "StaggerUMapping"},
    {"staggerStrideShift", "_staggerStrideShift", true},
    {"workGroupMappingXCC", "WorkGroupMappingXCC"},
    {"workGroupMappingXCCGroup", "WorkGroupMappingXCCGroup"},
    {"magicDivAlg", "MagicDivAlg"},
    {"activationFused", "ActivationFused"},
    {"streamK", "StreamK"},
    {"streamKAtomic", "StreamKAtomic"},
    {"streamKForceDPOnly", "StreamKForceDPOnly"},
    {"tileProcessingStrategy", "TileProcessingStrategy"},
    {"workAssignment", "WorkAssignment"},
    {"prefetchAcrossPersistent", "PrefetchAcrossPersistent"},
    {"adaptiveGemmGSUA", "AdaptiveGemmGSUA"},
    {"adaptiveGemmNTAB", "AdaptiveGemmNTAB"},
    {"customMainLoopScheduling", "UseCustomMainLoopSchedule"},
    {"useSubtileImpl", "UseSubtileImpl"},
    {"nonTemporalA", "NonTemporalA"},
    {"nonTemporalB", "NonTemporalB"},
    {"clusterDim", "ClusterDim"},
    {"CUOccupancy", "CUOccupancy"},
    {"DirectToVgprA", "DirectToVgprA"},
    {"DirectToVgprB", "DirectToVgprB"},
    {"ExpertSchedulingMode", "ExpertSchedulingMode"},
    {"NonTemporalD", "NonTemporalD"},
    {"NumLoadsCoalescedA", "NumLoadsCoalescedA"},
    {"NumLoadsCoalescedB", "NumLoadsCoalescedB"},
    {"PrefetchGlobalRead", "PrefetchGlobalRead"},
    {"SourceSwap", "SourceSwap"},
    {"UnrollLoopSwapGlobalReadOrder", "UnrollLoopSwapGlobalReadOrder"},
    {"VectorWidthA", "VectorWidthA"},
    {"VectorWidthB", "VectorWidthB"},
    {"WaveSeparateGlobalReadA", "WaveSeparateGlobalReadA"},
    {"WaveSeparateGlobalReadB", "WaveSeparateGlobalReadB"},
};

constexpr Field kSupportFields[] = {
    {"version", "KernArgsVersion", true},
    {"gsu", "SupportUserGSU", true},
    {"wgm", "SupportCustomWGM", true},
    {"staggerU", "SupportCustomStaggerU", true},
    {"useUniversalArgs", "UseUniversalArgs", true},
    {"persistentLoopArgsVersion", "PersistentLoopArgsVersion"},
    {"perTileExtraIters", "SupportStreamKPerTileExtraIters"},
    {"useSFC", "UseSFC"},
};

constexpr Field kMultiples[] = {
    {"Free0SizeMultiple", "AssertFree0ElementMultiple"},
    {"Free1SizeMultiple", "AssertFree1ElementMultiple"},
    {"BoundSizeMultiple", "AssertSummationElementMultiple"},
};

absl::Status Lacks(absl::string_view field) {
  return absl::DataLossError(absl::StrCat("damaged, or of an unknown release: no valid ", field));
}

template <typename Number>
absl::Status Read(Packed value, absl::string_view field, Number& number) {
  const std::optional<int64_t> stored = value.integer();
  if (!stored || *stored < 0 || *stored > std::numeric_limits<Number>::max()) return Lacks(field);
  number = static_cast<Number>(*stored);
  return absl::OkStatus();
}

// A mapping of parameters in which the first value given for a key stays.
class Parameters {
 public:
  explicit Parameters(LogicWriter& writer) : writer_(writer) {}

  bool has(Key key) const { return given_[key.index()]; }
  void Set(Key key, absl::string_view value) {
    if (!has(key)) Add(key, writer_.Setting(key.info().name, value));
  }
  // Sets something that tells one solution from another, though a logic file has no key for it.
  void SetUnlisted(absl::string_view name, absl::string_view value) {
    slots_.push_back(writer_.Setting(name, value));
  }
  void SetText(Key key, absl::string_view text) { Add(key, writer_.Text(key.info().name, text)); }
  void SetValue(Key key, LogicWriter::Value value) {
    Add(key, writer_.Member(key.info().name, value));
  }
  absl::Status SetFields(Packed block, absl::Span<const Field> fields) {
    for (const Field& field : fields) {
      const Packed value = block[field.name];
      if (value.present()) {
        Set(field.key, value.ToString());
      } else if (field.required) {
        return Lacks(field.name);
      }
    }
    return absl::OkStatus();
  }
  LogicWriter::Value Mapping() const { return writer_.Mapping(slots_); }

 private:
  void Add(Key key, LogicWriter::Slot slot) {
    given_.set(key.index());
    slots_.push_back(slot);
  }

  LogicWriter& writer_;
  std::bitset<Key::kCount> given_;
  std::vector<LogicWriter::Slot> slots_;
};

// With a space-filling curve, workGroupMapping holds SFCWGM instead.
bool UsesCurve(const StoredSolution& stored) {
  return stored.solution["internalArgsSupport"]["useSFC"].integer() == 1;
}

absl::Status SetGeometry(const StoredSolution& stored, Parameters& parameters) {
  const Packed sizes = stored.sizes;
  const Packed tile = sizes["macroTile"];
  if (tile.size() < 2) return Lacks("macroTile");
  parameters.Set("MacroTile0", tile.item(0).ToString());
  parameters.Set("MacroTile1", tile.item(1).ToString());

  // A build overwrites whichever of these two the kernel does not use.
  if (sizes["matrixInstruction"].size() == 0) {
    if (sizes["threadTile"].present()) parameters.Set("ThreadTile", sizes["threadTile"].ToString());
  } else if (sizes["WaveGroup"].present()) {
    parameters.Set("MIWaveGroup", sizes["WaveGroup"].ToString());
  }

  if (!sizes["workGroupMapping"].integer()) return Lacks("workGroupMapping");
  if (!UsesCurve(stored)) parameters.Set("WorkGroupMapping", sizes["workGroupMapping"].ToString());
  if (sizes["WavefrontSize"].present()) {
    parameters.Set("WavefrontSize", sizes["WavefrontSize"].ToString());
  }
  return absl::OkStatus();
}

// Older releases store only the number of waves.
void SetWavefrontSize(Packed sizes, Parameters& parameters) {
  uint64_t threads = 1;
  for (const Packed extent : sizes["workGroup"]) threads *= extent.integer().value_or(0);
  const auto waves = static_cast<uint64_t>(sizes["waveNum"].integer().value_or(0));
  for (const uint64_t size : {32, 64}) {
    if (waves * size == threads) parameters.Set("WavefrontSize", absl::StrCat(size));
  }
}

void SetFromPredicates(const StoredSolution& stored, Parameters& parameters) {
  for (const Field& multiple : kMultiples) {
    const Packed value = stored.Tested(multiple.name);
    parameters.Set(multiple.key, value.present() ? value.ToString() : "1");
  }
  for (const StoredPredicate& predicate : stored.predicates) {
    if (!IsSizeCondition(predicate)) continue;
    parameters.SetUnlisted(absl::StrCat("Predicate.", predicate.name, predicate.index.ToString()),
                           predicate.value.ToString());
  }
  parameters.Set("BufferLoad",
                 stored.Tested("BufferLoadOffsetLimitCheck").present() ? "true" : "false");
  parameters.Set("BufferStore",
                 stored.Tested("BufferStoreOffsetLimitCheck").present() ? "true" : "false");
  parameters.Set("KernelLanguage",
                 stored.sizes["sourceKernel"].integer() == 1 ? "Source" : "Assembly");
}

void SetFromName(const StoredSolution& stored, Parameters& parameters) {
  for (const NameToken& token : NameTokens(stored.solution["name"].text())) {
    if (token.key.known()) {
      parameters.Set(token.key, token.value);
    } else {
      parameters.SetUnlisted(absl::StrCat("NameToken.", token.capitals), token.value);
    }
  }
}

// A library does not store NumElementsPerBatchStore, only how many stores a thread's `elements`
// take: `whole` ones, and in later releases `all`, which counts a partial one too and is else 0.
// Returns `named`, the value in the solution's name, if it gives those counts. But a handwritten
// kernel's name has none, and 0 means one thing or another by release; the result is then the
// largest value that gives them.
int32_t ElementsPerStore(int32_t named, int32_t elements, int32_t whole, int64_t all) {
  const auto gives_counts = [&](int32_t size) {
    return size > 0 && elements / size == whole &&
           (all == 0 || std::cmp_equal(CeilDiv(elements, size), all));
  };
  if (gives_counts(named)) return named;
  if (whole == 0) return std::min(elements, INT32_MAX - 1) + 1;  // No store is ever full.
  const int32_t largest = std::max(elements / whole, 1);
  // Only the largest can leave no partial store.
  return !gives_counts(largest) && gives_counts(largest - 1) ? largest - 1 : largest;
}

// The value of SynchronizerSizeCheck is [MacroTile0, MacroTile1, the wave tile's area, the whole
// stores of a thread, ...]. ApplyPredicates() checks afterwards that the spec gives all of it.
absl::Status ApplySynchronizer(const StoredSolution& stored, int waves, KernelSpec& spec) {
  constexpr absl::string_view kName = "SynchronizerSizeCheck";
  const Packed check = stored.Tested(kName);
  spec.checks_synchronizer = check.present();
  const int64_t words_per_tile = stored.sizes["synchronizerSizePerWG"].integer().value_or(0);
  if (!check.present()) {
    if (words_per_tile <= 0) return absl::OkStatus();
    // Without the check only the product of area, stores and waves is known, and only it is used.
    spec.wave_tile_area = static_cast<int32_t>(
        std::clamp<int64_t>(words_per_tile / std::max(waves, 1), 1, INT32_MAX));
    spec.elements_per_batch_store = spec.elements_per_thread;
    return absl::OkStatus();
  }
  uint16_t area = 1;
  uint16_t whole_stores = 0;
  GEMMLOGIC_RETURN_IF_ERROR(Read(check.item(2), kName, area));
  GEMMLOGIC_RETURN_IF_ERROR(Read(check.item(3), kName, whole_stores));
  const int64_t flags_per_store = std::max<int64_t>(int64_t{area} * waves, 1);
  const int64_t all_stores = words_per_tile / flags_per_store;
  spec.wave_tile_area = area;
  spec.elements_per_batch_store = ElementsPerStore(
      spec.elements_per_batch_store, spec.elements_per_thread, whole_stores, all_stores);
  // Upstream tests the stored count even where the tile cannot give it, so that count wins.
  if (spec.elements_per_thread / spec.elements_per_batch_store != whole_stores) {
    spec.elements_per_thread = static_cast<int32_t>(
        std::min<int64_t>(int64_t{whole_stores} * spec.elements_per_batch_store, INT32_MAX));
  }
  return absl::OkStatus();
}

}  // namespace

StoredSolution::StoredSolution(Packed stored)
    : solution(stored),
      type(stored["problemType"]),
      sizes(stored["sizeMapping"]),
      predicates(Conjuncts(stored["problemPredicate"])) {
  if (const Packed task = stored["taskPredicate"]; task.present()) {
    for (const StoredPredicate& predicate : Conjuncts(task)) predicates.push_back(predicate);
  }
}

Packed StoredSolution::Tested(absl::string_view name) const {
  for (const StoredPredicate& predicate : predicates) {
    if (predicate.name == name) return predicate.value;
  }
  return {};
}

absl::string_view StoredSolution::custom_name() const {
  const Packed block = solution["customKernel"];
  if (block["name"].text().empty()) return sizes["CustomKernelName"].text();
  return block["generated"].integer() == 1 ? absl::string_view() : block["name"].text();
}

absl::StatusOr<LogicWriter::Value> WriteSolution(const StoredSolution& stored,
                                                 LogicWriter& writer) {
  Parameters parameters(writer);
  const Packed solution = stored.solution;
  if (solution["name"].text().empty()) return Lacks("name");
  if (solution["kernelName"].text().empty()) return Lacks("kernelName");
  parameters.SetValue("SolutionIndex", writer.Copy(solution["index"]));
  parameters.SetText("SolutionNameMin", solution["name"].text());
  parameters.SetText("KernelNameMin", solution["kernelName"].text());

  GEMMLOGIC_RETURN_IF_ERROR(parameters.SetFields(stored.sizes, kSizeFields));
  GEMMLOGIC_RETURN_IF_ERROR(SetGeometry(stored, parameters));
  SetWavefrontSize(stored.sizes, parameters);
  SetFromPredicates(stored, parameters);

  Parameters support(writer);
  GEMMLOGIC_RETURN_IF_ERROR(support.SetFields(solution["internalArgsSupport"], kSupportFields));
  parameters.SetValue("InternalSupportParams", support.Mapping());

  // A handwritten kernel's name is free text, whatever it looks like.
  parameters.SetText("CustomKernelName", stored.custom_name());
  if (stored.custom_name().empty()) {
    SetFromName(stored, parameters);
  } else if (solution["customKernel"]["name"].present()) {
    parameters.SetValue("CustomKernel", writer.Copy(solution["customKernel"]));
  }
  return parameters.Mapping();
}

absl::Status ApplyDerivedValues(const StoredSolution& stored, KernelSpec& spec) {
  const auto read = [&](absl::string_view field, auto& number) {
    return Read(stored.sizes[field], field, number);
  };
  uint8_t accumulation = 0;
  uint8_t waves = 0;
  GEMMLOGIC_RETURN_IF_ERROR(read("waveNum", waves));
  GEMMLOGIC_RETURN_IF_ERROR(read("globalAccumulation", accumulation));
  if (accumulation > static_cast<int>(Accumulation::kPartialsBuffer)) {
    return Unknown("globalAccumulation", absl::StrCat(accumulation));
  }
  spec.accumulation = static_cast<Accumulation>(accumulation);
  GEMMLOGIC_RETURN_IF_ERROR(read("workspaceSizePerElemC", spec.workspace_element_bytes));
  GEMMLOGIC_RETURN_IF_ERROR(read("workspaceSizePerElemBias", spec.workspace_bias_bytes));
  spec.source_missing = false;
  spec.space_filling = UsesCurve(stored);
  if (spec.space_filling) {
    spec.space_filling_mapping =
        static_cast<uint32_t>(stored.sizes["workGroupMapping"].integer().value_or(0));
  }
  return ApplySynchronizer(stored, waves, spec);
}

}  // namespace gemmlogic::installed
