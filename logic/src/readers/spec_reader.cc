#include "spec_reader.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "built_in.h"
#include "field_reader.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/kernel_sources.h"

namespace gemmlogic {
namespace {

using Subject = SizeCondition::Subject;
using Relation = SizeCondition::Relation;

// The lengths of the two forms of MatrixInstruction.
constexpr size_t kShortInstruction = 4;
constexpr size_t kLongInstruction = 9;

// Returns the product. If a factor is not positive or the product does not fit, it returns 0, which
// no extent may be.
template <typename... Factors>
int32_t Extent(Factors... factors) {
  if (((factors < 1) || ...)) return 0;
  const uint64_t product = Product(factors...);
  return product > INT32_MAX ? 0 : static_cast<int32_t>(product);
}

// Returns whether an assertion has one of the values with which upstream turns assertions off.
bool AssertsNothing(Member assertion) {
  const Node value = assertion.value();
  if (value.is_sequence() || value.is_mapping()) return value.size() == 0;
  const std::optional<int64_t> number = value.integer();
  return !value.has_value() || number == 0 || number == -1 ||
         (number == 1 && absl::EndsWith(assertion.name(), "Multiple"));
}

class SpecReader {
 public:
  SpecReader(const ProblemType& type, const Target* target, Behavior behavior,
             LogicSolution& solution, std::vector<Fault>& faults)
      : type_(type),
        target_(target),
        behavior_(behavior),
        built_in_(BuiltInDefaults(behavior)),
        solution_(solution),
        spec_(solution.spec),
        fields_(*solution.effective, *solution.written, faults) {}

  void Read() && {
    spec_.host ? ReadHostKernel() : ReadTensileKernel();
    if (const absl::string_view name = ImpossibleParameter(spec_); !name.empty()) {
      fields_.Reject(Key::Find(name), "a value that a kernel can have");
    }
  }

 private:
  void ReadHostKernel() {
    if (solution_.kernel_name.empty()) {
      fields_.Reject("HostKernel",
                     "the name of a kernel that the host launches, such as dots or \"=12\"");
    }
    if (const Node own = fields_["HostParameters"]; own.present() && !own.is_mapping()) {
      fields_.Reject("HostParameters", "a mapping");
    }
    spec_.macro_tile_m = fields_.Integer("MacroTile0", 1);
    spec_.macro_tile_n = fields_.Integer("MacroTile1", 1);
    // The built-in DepthU is Tensile's.
    const ParameterSet& written = *solution_.written;
    if (written.own("DepthU").present() || written.below()->own("DepthU").present()) {
      spec_.depth_u = fields_.Integer("DepthU");
    }
    spec_.lds_bytes = fields_.Integer("LdsNumBytes");
    ReadAssertions();
    if (spec_.lds_bytes > 0) Require(Subject::kDeviceLds, Relation::kAtLeast, spec_.lds_bytes);
    const auto bytes = [this](Key key) {
      const auto value = fields_.Integer<int64_t>(key);
      if (value < 0) fields_.Reject(key, "a number of bytes");
      return value;
    };
    Require(Subject::kFixedWorkspace, Relation::kAtLeast, bytes("HostWorkspace"));
    if (const int64_t each = bytes("HostWorkspacePerElement"); each != 0) {
      Require(Subject::kWorkspacePerElement, Relation::kAtLeast, each);
    }
  }

  void ReadTensileKernel() {
    ReadTile();
    spec_.read_width_a =
        ReadWidth("GlobalReadVectorWidthA", "UnrollMajorLDSA", type_.a, spec_.macro_tile_m);
    spec_.read_width_b =
        ReadWidth("GlobalReadVectorWidthB", "UnrollMajorLDSB", type_.b, spec_.macro_tile_n);
    ReadSchedule();
    ReadSplit();
    ReadMapping();
    ReadSupport();
    ReadResources();
    ReadConditions();
  }

  void ReadTile() {
    const int32_t wavefront = fields_.Integer("WavefrontSize");
    spec_.wavefront_size =
        wavefront != -1 ? wavefront : (target_ != nullptr ? target_->wavefront_size : 64);
    std::array<int32_t, 3> workgroup = {1, 1, 1};
    fields_.Integers("WorkGroup", absl::MakeSpan(workgroup));
    spec_.threads = Extent(workgroup[0], workgroup[1], workgroup[2]);
    spec_.depth_u = fields_.Integer("DepthU");
    spec_.macro_tile_m = fields_.Integer("MacroTile0");
    spec_.macro_tile_n = fields_.Integer("MacroTile1");

    const Node instruction = fields_["MatrixInstruction"];
    const size_t size = instruction.size();
    if (!instruction.is_sequence() ||
        (size != 0 && size != kShortInstruction && size != kLongInstruction)) {
      fields_.Reject("MatrixInstruction", "a list of 0, 4 or 9 integers");
      return;
    }
    for (size_t i = 0; i < std::min(size, kShortInstruction); ++i) {
      spec_.matrix_instruction[i] =
          fields_.Integer<int16_t>("MatrixInstruction", instruction.item(i));
    }
    if (size == kLongInstruction) {
      ReadLongInstruction(workgroup[2]);
    } else if (std::array<int32_t, 2> wave_tile = {1, 1};
               size == kShortInstruction &&
               fields_.Integers("MIWaveTile", absl::MakeSpan(wave_tile))) {
      spec_.wave_tile_area = Extent(wave_tile[0], wave_tile[1]);
    }
  }

  // The nine-number form of custom.config gives the whole tile: the instruction, its blocks along
  // M, the wave tile and the waves.
  void ReadLongInstruction(int32_t local_split) {
    std::array<int32_t, kLongInstruction> values = {};
    fields_.Integers("MatrixInstruction", absl::MakeSpan(values));
    const auto [m, n, k, blocks, blocks_m, tile_m, tile_n, waves_m, waves_n] = values;
    if (Extent(m, n, k, blocks) == 0 || Extent(blocks_m, tile_m, tile_n, waves_m, waves_n) == 0) {
      fields_.Reject("MatrixInstruction", "positive integers");
      return;
    }
    const int32_t waves = waves_m * waves_n;
    const int32_t along_m = std::min(blocks_m * waves_m, blocks);
    const int32_t group_m = std::min(blocks_m * waves_m / along_m, waves);
    spec_.macro_tile_m = Extent(m, along_m, tile_m, group_m);
    spec_.macro_tile_n = Extent(n, blocks / along_m, tile_n, waves / group_m);
    spec_.wave_tile_area = tile_m * tile_n;
    spec_.threads = Extent(waves, spec_.wavefront_size, local_split);
  }

  // A negative width is automatic: the widest power of two that suits LDS and divides what one
  // thread loads.
  int32_t ReadWidth(Key key, Key unroll_major, DataType element, int32_t tile) {
    const int32_t written = fields_.Integer(key);
    if (written >= 0) return written;
    if (written != -1 || spec_.matrix_instruction[0] == 0 || spec_.threads < 1) return 1;
    constexpr int kWidestLoadBits = 128;
    const int32_t vector = kWidestLoadBits / Bits(element);
    const int32_t local_read = fields_.Integer("LocalReadVectorWidth");
    const bool follows_local_read = fields_.Bool(unroll_major) && local_read > 0;
    const int32_t widest = follows_local_read ? std::min(local_read, vector) : vector;
    const int32_t loads = Extent(tile, spec_.depth_u) / spec_.threads;
    int32_t width = 1;
    while (width * 2 <= widest && loads % (width * 2) == 0) width *= 2;
    return width;
  }

  Schedule NumberedSchedule() {
    const auto mode = fields_.Integer<uint8_t>("StreamK");
    if (mode > static_cast<int>(Schedule::kStreamKHybrid)) fields_.Reject("StreamK", "0 to 5");
    const auto schedule = static_cast<Schedule>(mode);
    return schedule == Schedule::kStreamKStatic && fields_.Bool("StreamKForceDPOnly")
               ? Schedule::kPersistentWholeTiles
               : schedule;
  }

  Schedule NamedSchedule() {
    enum Strategy : uint8_t { kNone, kStreamK, kDataParallel };
    const int strategy =
        fields_.OneOf("TileProcessingStrategy", {"None", "StreamK", "DataParallel"});
    if (strategy == kNone) return Schedule::kTilePerWorkgroup;
    if (strategy == kDataParallel) return Schedule::kPersistentWholeTiles;
    constexpr Schedule kByAssignment[] = {Schedule::kStreamKStatic, Schedule::kStreamKDynamic,
                                          Schedule::kStreamKHybrid};
    return kByAssignment[fields_.OneOf("WorkAssignment",
                                       {"StaticGrid", "DynamicWorkQueue", "Hybrid"})];
  }

  // Stream-K has two spellings. Of custom.config, the solution and DefaultSolution, the first that
  // uses either decides.
  void ReadSchedule() {
    for (const ParameterSet* set = solution_.effective; set != &built_in_; set = set->below()) {
      const bool numbered = set->own("StreamK").present();
      const bool named = set->own("TileProcessingStrategy").present();
      if (!numbered && !named) continue;
      spec_.schedule = named ? NamedSchedule() : NumberedSchedule();
      if (named && numbered && spec_.schedule != NumberedSchedule()) {
        fields_.Reject("StreamK", "the mode that TileProcessingStrategy and WorkAssignment name");
      }
      break;
    }
    spec_.stream_k_atomic = spec_.stream_k() && fields_.Bool("StreamKAtomic");
  }

  // The stored _GlobalAccumulation and workspace sizes are often stale, and upstream ignores them.
  void ReadSplit() {
    spec_.global_split_u = fields_.Integer("GlobalSplitU");
    spec_.accumulation = static_cast<Accumulation>(fields_.OneOf(
        "GlobalSplitUAlgorithm",
        {"AtomicDest", "SingleBuffer", "MultipleBuffer", "MultipleBufferSingleKernel"}));
    if (spec_.persistent() && !spec_.stream_k_atomic) {
      spec_.accumulation = Accumulation::kPartialsBuffer;
    } else if (spec_.accumulation == Accumulation::kSingleBuffer && type_.compute == type_.d &&
               behavior_.has(Switch::kDerivedAccumulation)) {
      spec_.accumulation = Accumulation::kNone;
    }
    spec_.workspace_element_bytes = static_cast<uint8_t>(Bytes(type_.compute));
    if (type_.bias != 0 && type_.gradient)
      spec_.workspace_bias_bytes = spec_.workspace_element_bytes;
    // A stale key is never cleared, so it counts too.
    spec_.checks_synchronizer = spec_.accumulation == Accumulation::kMultipleBufferSingleKernel ||
                                fields_.Bool("SynchronizerSizeCheck");
    spec_.split_coalesced = fields_.Bool("GlobalSplitUCoalesced");
    spec_.split_round_robin = fields_.Bool("GlobalSplitUWorkGroupMappingRoundRobin");
    spec_.adaptive_accumulation = fields_.Bool("AdaptiveGemmGSUA");
    spec_.elements_per_batch_store = std::max(fields_.Integer("NumElementsPerBatchStore"), 0);
    spec_.elements_per_thread =
        fields_.Integer("NumElementsPerThread", Extent(spec_.macro_tile_m, spec_.macro_tile_n) /
                                                    std::max(spec_.threads, 1));
  }

  void ReadMapping() {
    spec_.workgroup_mapping = fields_.Integer("WorkGroupMapping");
    spec_.xcc = fields_.Integer("WorkGroupMappingXCC");
    spec_.xcc_group = fields_.Integer("WorkGroupMappingXCCGroup");
    spec_.stagger_u = fields_.Integer<int16_t>("StaggerU");
    spec_.stagger_mapping = fields_.Integer<uint8_t>("StaggerUMapping");
    spec_.stagger_stride_shift =
        static_cast<uint8_t>(fields_.Integer<int16_t>("_staggerStrideShift"));
    const Node cluster = fields_["ClusterDim"];
    for (size_t i = 0; i < spec_.cluster.size(); ++i) {
      spec_.cluster[i] = fields_.Integer<int16_t>("ClusterDim", cluster.item(i));
    }
    spec_.space_filling = fields_["SpaceFillingAlgo"].size() != 0;
    if (!spec_.space_filling) return;
    for (size_t i = 0; i < 4; ++i) {
      const Node value = fields_["SFCWGM"].item(i / 2).item(i % 2);
      spec_.space_filling_mapping |= uint32_t{fields_.Integer<uint8_t>("SFCWGM", value)} << (8 * i);
    }
  }

  // A custom kernel's members go over the file's, and those over the built-in values.
  void ReadSupport() {
    constexpr Key kBlock = "InternalSupportParams";
    const Node blocks[] = {fields_[kBlock], (*solution_.written)[kBlock]};
    if (blocks[0].present() && !blocks[0].is_mapping()) fields_.Reject(kBlock, "a mapping");
    const auto member = [&](Key key) {
      for (const Node& block : blocks) {
        for (size_t i = block.is_mapping() ? block.size() : 0; i-- > 0;) {
          if (block.member(i).key() == key) return block.member(i).value();
        }
        if (solution_.effective == solution_.written) break;
      }
      return built_in_[key];
    };
    spec_.args_version = fields_.Integer<uint8_t>(kBlock, member("KernArgsVersion"));
    spec_.persistent_args_version =
        fields_.Integer<uint8_t>(kBlock, member("PersistentLoopArgsVersion"));
    spec_.universal_args = fields_.Bool(kBlock, member("UseUniversalArgs"));
    spec_.supports_user_split = fields_.Bool(kBlock, member("SupportUserGSU"));
    spec_.supports_custom_mapping = fields_.Bool(kBlock, member("SupportCustomWGM"));
    spec_.supports_custom_stagger = fields_.Bool(kBlock, member("SupportCustomStaggerU"));
    spec_.supports_per_tile_extra_iterations =
        fields_.Bool(kBlock, member("SupportStreamKPerTileExtraIters"));
  }

  void ReadResources() {
    spec_.buffer_load = fields_.Bool("BufferLoad");
    spec_.buffer_store = fields_.Bool("BufferStore");
    spec_.activation_fused = fields_.Bool("ActivationFused");
    spec_.adaptive_non_temporal = fields_.Bool("AdaptiveGemmNTAB");
    spec_.expert_scheduling = fields_.Integer("ExpertSchedulingMode") > 0;
    spec_.custom_main_loop = fields_.Integer("UseCustomMainLoopSchedule") > 0;
    spec_.non_temporal_a = fields_.Integer<uint8_t>("NonTemporalA");
    spec_.non_temporal_b = fields_.Integer<uint8_t>("NonTemporalB");
    spec_.occupancy = std::max(fields_.Integer("CUOccupancy"), 1);
    if (solution_.source != nullptr) {
      const Node declared = solution_.source->kernel()[".group_segment_fixed_size"];
      spec_.lds_bytes = fields_.Integer("LdsNumBytes", declared);
      spec_.narrow_stores = solution_.source->store_limit.value_or(UINT32_MAX) <= kNarrowStoreBytes;
    } else if (!spec_.handwritten) {
      // Before LdsNumBytes, the figure was in elements of the input type.
      const int32_t elements = fields_.Integer("LdsNumElements");
      spec_.lds_bytes = fields_.Integer("LdsNumBytes", Extent(elements, Bytes(type_.input_a)));
    }
  }

  void Require(Subject subject, Relation relation, int64_t value, int dimension = 0) {
    solution_.conditions.push_back({value, subject, relation, static_cast<uint8_t>(dimension)});
  }

  // Reads a mapping {index: value}, where the index is a size's, or with `stride` a dimension of
  // that matrix.
  void ReadIndexed(Key key, Relation relation, std::optional<Subject> stride = std::nullopt) {
    const Node mapping = fields_[key];
    if (!mapping.is_mapping()) fields_.Reject(key, "a mapping from indices to integers");
    for (Member member : mapping.members()) {
      const auto value = fields_.Integer<int64_t>(key, member.value());
      if (int index = 0;
          !absl::SimpleAtoi(member.name(), &index) || index < 0 || index > (stride ? 2 : 3)) {
        fields_.Reject(key, stride ? "indices from 0 to 2" : "indices from 0 to 3");
      } else if (value != -1) {
        Require(stride.value_or(static_cast<Subject>(index)), relation, value, stride ? index : 0);
      }
    }
  }

  // These are the conditions that any kernel may state.
  void ReadAssertions() {
    spec_.multiple_m = fields_.Integer("AssertFree0ElementMultiple");
    spec_.multiple_n = fields_.Integer("AssertFree1ElementMultiple");
    spec_.multiple_k = fields_.Integer("AssertSummationElementMultiple");
    ReadIndexed("AssertSizeEqual", Relation::kEqual);
    ReadIndexed("AssertSizeGreaterThan", Relation::kGreater);
    ReadIndexed("AssertSizeLessThan", Relation::kLess);
    ReadIndexed("AssertStrideAEqual", Relation::kEqual, Subject::kStrideA);
    ReadIndexed("AssertStrideBEqual", Relation::kEqual, Subject::kStrideB);
    ReadIndexed("AssertStrideCEqual", Relation::kEqual, Subject::kStrideC);
    ReadIndexed("AssertStrideDEqual", Relation::kEqual, Subject::kStrideD);
    if (const int32_t least = fields_.Integer("AssertAIGreaterThanEqual"); least > 0) {
      Require(Subject::kIntensity, Relation::kAtLeast, least);
    }
    if (const int32_t most = fields_.Integer("AssertAILessThanEqual"); most > 0) {
      Require(Subject::kIntensity, Relation::kAtMost, most);
    }
    if (fields_["BatchSizeEqual"].present()) {
      Require(Subject::kBatch, Relation::kEqual, fields_.Integer("BatchSizeEqual"));
    }
    NoteUnknownAssertions();
  }

  void ReadConditions() {
    ReadAssertions();
    if (spec_.multiple_k > 0 && NeedsWholeIterations())
      spec_.multiple_k = std::max(spec_.multiple_k, spec_.depth_u);
    spec_.needs_equal_cd_strides = fields_["PackedC0IndicesX"].size() > 1;
    if (fields_.Bool("ReuseAcrossPersistent")) {
      Require(Subject::kM, Relation::kEqual, spec_.macro_tile_m);
      Require(Subject::kN, Relation::kMultipleOf, spec_.macro_tile_n);
      Require(Subject::kK, Relation::kMultipleOf, spec_.depth_u);
      Require(Subject::kK, Relation::kAtLeast, spec_.depth_u);
      Require(Subject::kK, Relation::kAtMost,
              int64_t{spec_.depth_u} * fields_.Integer("_RAPNumResidentKTiles", 1));
    }
  }

  // These kernels have no tail loop, and upstream's build says so by raising the assertion.
  bool NeedsWholeIterations() {
    const bool transposed_a = type_.transpose_a != Transpose::kNone;
    const bool transposed_b = type_.transpose_b != Transpose::kNone;
    return transposed_a == transposed_b && behavior_.has(Switch::kRaisedKMultiple) &&
           (transposed_a ? fields_.Bool("DirectToVgprA") : fields_.Bool("DirectToVgprB"));
  }

  // Upstream ignores an assertion that it has dropped, and may heed one that is newer than we are.
  void NoteUnknownAssertions() {
    for (const ParameterSet* set : {solution_.written, solution_.written->below()}) {
      if (!set->irregular()) continue;
      for (Member member : set->node().members()) {
        if (!member.key().known() && absl::StartsWith(member.name(), "Assert") &&
            !AssertsNothing(member) && solution_.unknown_key.empty()) {
          solution_.unknown_key = member.name();
        }
      }
    }
  }

  const ProblemType& type_;
  const Target* target_;
  Behavior behavior_;
  const ParameterSet& built_in_;
  LogicSolution& solution_;
  KernelSpec& spec_;
  FieldReader fields_;
};

}  // namespace

void ReadSpec(const ProblemType& type, const Target* target, Behavior behavior,
              LogicSolution& solution, std::vector<Fault>& faults) {
  SpecReader(type, target, behavior, solution, faults).Read();
}

}  // namespace gemmlogic
