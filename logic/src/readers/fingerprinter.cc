#include "fingerprinter.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "built_in.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic {
namespace {

// The newer names of Stream-K's parameters. Settings use the older ones.
constexpr Key kAlternativeSpellings[] = {"TileProcessingStrategy", "WorkAssignment",
                                         "PersistentXCCMapping", "WorkQueueStealing"};

// The fields of a problem type that count, with the values at which they add nothing. This list is
// frozen: it follows neither the defaults of ProblemType nor the fields that it gains.
constexpr std::pair<absl::string_view, absl::string_view> kTypeBaseline[] = {
    // clang-format off
    {"ActivationComputeDataType", "S"}, {"ActivationNoGuard", "false"}, {"ActivationType", "none"},
    {"Batched", "false"}, {"BiasDataTypeList", "[]"}, {"BiasSrc", "D"},
    {"ComplexConjugateA", "false"}, {"ComplexConjugateB", "false"}, {"ComputeDataType", "S"},
    {"DataTypeA", "S"}, {"DataTypeAmaxD", "S"}, {"DataTypeB", "S"}, {"DataTypeE", "S"},
    {"DataTypeMXSA", "E8"}, {"DataTypeMXSB", "E8"}, {"DestDataType", "S"}, {"F32XdlMathOp", "S"},
    {"FusedGemmA2A", "false"}, {"Gradient", "false"}, {"GroupedGemm", "false"},
    {"HighPrecisionAccumulate", "false"}, {"MXBlockA", "0"}, {"MXBlockB", "0"},
    {"MacDataTypeA", "S"}, {"MacDataTypeB", "S"}, {"MetadataLayout", "0"}, {"OutputAmaxD", "false"},
    {"Sparse", "0"}, {"StochasticRounding", "false"}, {"StridedBatched", "true"},
    {"SupportUserArgs", "true"}, {"SwizzleTensorA", "false"}, {"SwizzleTensorB", "false"},
    {"TransposeA", "false"}, {"TransposeB", "false"}, {"UseBeta", "true"}, {"UseBias", "0"},
    {"UseE", "false"}, {"UseGateResidual", "false"}, {"UseInitialStridesAB", "false"},
    {"UseInitialStridesCD", "false"}, {"UseScaleAB", "''"}, {"UseScaleAlphaVec", "0"},
    {"UseScaleCD", "false"},
    // clang-format on
};

bool InBaseline(Key key) { return key.known() && key.info().in_baseline; }

// Returns the value at which a key of the baseline is no setting, which is absent if every value is
// one.
Node BaselineValue(Key key) { return SchemaDefaults()[key]; }

bool SameValue(Node first, Node second) {
  if (first.integer() || second.integer()) return first.integer() == second.integer();
  return first.kind() == second.kind() && first.ToCanonical() == second.ToCanonical();
}

// Returns whether `member` of `set` is the one that counts for a solution whose topmost set is
// `top`.
bool InForce(Member member, const ParameterSet* set, const ParameterSet* top) {
  const auto find = [&](const ParameterSet* in) {
    if (member.key().known()) return in->own(member.key());
    return in->irregular() ? in->node().Find(member.name()) : Member();
  };
  for (; top != set; top = top->below()) {
    if (find(top).present()) return false;
  }
  return !set->irregular() || find(set).position() == member.position();
}

uint64_t SettingHash(absl::string_view name, absl::string_view value) {
  return StableHash(value, StableHash(name));
}

uint64_t TypeHash(const ProblemType& type) {
  uint64_t hash = 0;
  for (const Parameter& field : Fields(type)) {
    for (const auto& [name, usual] : kTypeBaseline) {
      if (field.name == name && field.value != usual) hash += SettingHash(name, field.value);
    }
  }
  return hash;
}

}  // namespace

std::vector<Parameter> BaselineParameters() {
  std::vector<Parameter> parameters;
  for (Member member : SchemaDefaults().node().members()) {
    if (InBaseline(member.key()) && std::ranges::count(kAlternativeSpellings, member.key()) == 0) {
      parameters.push_back({std::string(member.name()), member.value().ToCanonical()});
    }
  }
  return parameters;
}

Fingerprinter::Fingerprinter(LogicFile& file, Dialect dialect)
    : file_(file), dialect_(dialect), by_entry_(file.document.entry_count(), kNotSeen) {
  if (file.header.problem_type) type_hash_ = TypeHash(*file.header.problem_type);
  for (const ParameterSet* set = file.defaults; set != &SchemaDefaults(); set = set->below()) {
    for (Member member : set->node().members()) {
      // Of the built-in layers, which lie below DefaultSolution, only the baseline's keys count.
      if (set != file.defaults && !InBaseline(member.key())) continue;
      if (!InForce(member, set, file.defaults)) continue;
      if (const Id id = SettingOf(member); id != kNoSetting) inherited_.emplace_back(member, id);
    }
  }
}

Fingerprinter::Id Fingerprinter::Intern(absl::string_view name, std::string value) {
  const uint64_t hash = SettingHash(name, value);
  if (const auto found = by_hash_.find(hash); found != by_hash_.end()) return found->second;
  if (hashes_.size() == limits::kParameters) {
    overflowed_ = true;
    return kNoSetting;
  }
  const auto id = static_cast<Id>(hashes_.size());
  by_hash_[hash] = id;
  hashes_.push_back(hash);
  file_.settings.push_back({std::string(name), std::move(value)});
  return id;
}

// A key outside the baseline always counts, because it may be a newer parameter.
Fingerprinter::Id Fingerprinter::SettingOf(Member member) {
  if (const Key key = member.key(); InBaseline(key)) {
    const KeyInfo& info = key.info();
    const bool counts = info.role == KeyInfo::kTunable ||
                        (info.role == KeyInfo::kRetired && dialect_ == Dialect::kRocblas);
    if (!counts || info.scope == KeyInfo::kSupport ||
        SameValue(member.value(), BaselineValue(key))) {
      return kNoSetting;
    }
  }
  return Intern(member.name(), member.value().ToCanonical());
}

Fingerprinter::Id Fingerprinter::SettingOf(Key key, int64_t value) {
  const auto [place, is_new] = by_number_.try_emplace({key.index(), value}, kNoSetting);
  if (is_new && BaselineValue(key).integer() != value) {
    place->second = Intern(key.info().name, absl::StrCat(value));
  }
  return place->second;
}

void Fingerprinter::Add(Id id) {
  if (id != kNoSetting) collected_.push_back(static_cast<uint16_t>(id));
}

// Collects the settings from member `first` up to the next that was not seen before, and returns
// the index of that one.
size_t Fingerprinter::CollectKnown(Members members, size_t first, const Id* by_entry,
                                   uint16_t*& out) {
  uint16_t* next = out;
  size_t i = first;
  for (; i < members.size; ++i) {
    const Id id = by_entry[members[i].id()];
    if (id == kNotSeen) break;
    if (id != kNoSetting) *next++ = static_cast<uint16_t>(id);
  }
  out = next;
  return i;
}

void Fingerprinter::AddWritten(const LogicSolution& solution) {
  const ParameterSet* top = solution.effective;
  const ParameterSet* written = solution.written;
  const bool all_in_force = top == written && !written->irregular();
  const auto members = written->node().members();
  collected_.resize(members.size);
  uint16_t* next = collected_.data();
  for (size_t i = 0; i < members.size; ++i) {
    if (all_in_force) i = CollectKnown(members, i, by_entry_.data(), next);
    if (i == members.size) break;
    Id& id = by_entry_[members[i].id()];
    if (id == kNotSeen) id = SettingOf(members[i]);
    if (id != kNoSetting && InForce(members[i], written, top)) *next++ = static_cast<uint16_t>(id);
  }
  collected_.resize(next - collected_.data());
  for (const auto& [member, id] : inherited_) {
    const bool overridden = member.key().known() ? top->own(member.key()).present() ||
                                                       written->own(member.key()).present()
                                                 : !InForce(member, file_.defaults, top);
    if (!overridden) Add(id);
  }
  if (top == written) return;
  for (Member member : top->node().members()) {
    if (InBaseline(member.key()) && InForce(member, top, top)) Add(SettingOf(member));
  }
}

void Fingerprinter::AddResolved(const LogicSolution& solution) {
  const KernelSpec& spec = solution.spec;
  const auto add = [&](Key key, int64_t value) { Add(SettingOf(key, value)); };
  const auto number = [&](Key key) { return solution[key].integer().value_or(0); };
  add("GlobalReadVectorWidthA", spec.read_width_a);
  add("GlobalReadVectorWidthB", spec.read_width_b);
  add("WavefrontSize", spec.wavefront_size);
  if (const Target* target = file_.header.target;
      target == nullptr || number("MaxLDS") != target->lds_bytes) {
    add("MaxLDS", number("MaxLDS"));
  }
  add("KernArgsVersion", spec.args_version);
  add("PersistentLoopArgsVersion", spec.persistent_args_version);
  add("UseUniversalArgs", spec.universal_args);
  add("SupportUserGSU", spec.supports_user_split);
  add("SupportCustomWGM", spec.supports_custom_mapping);
  add("SupportCustomStaggerU", spec.supports_custom_stagger);
  add("SupportStreamKPerTileExtraIters", spec.supports_per_tile_extra_iterations);
  if (spec.persistent()) {
    add("StreamK", static_cast<int>(spec.stream_k() ? spec.schedule : Schedule::kStreamKStatic));
    add("StreamKForceDPOnly", spec.stream_k() ? 0 : 1);
    add("StreamKXCCMapping", std::max(number("StreamKXCCMapping"), number("PersistentXCCMapping")));
    add("StreamKWorkStealing",
        std::max(number("StreamKWorkStealing"), number("WorkQueueStealing")));
  }
  if (spec.matrix_instruction[0] != 0) {
    const auto [place, is_new] = by_number_.try_emplace(
        {Key("MatrixInstruction").index(), std::bit_cast<int64_t>(spec.matrix_instruction)});
    if (is_new) {
      place->second = Intern("MatrixInstruction",
                             absl::StrCat("[", absl::StrJoin(spec.matrix_instruction, ", "), "]"));
    }
    Add(place->second);
  }
  if (!spec.handwritten) return;
  Add(Intern("CustomKernelName", std::string(solution.kernel_name)));
  for (Member member : solution["CustomKernel"].members()) {
    if (member.name() == "name" || member.name() == "generated") continue;
    Add(Intern(absl::StrCat("CustomKernel.", member.name()), member.value().ToCanonical()));
  }
}

// Tensile's defaults say nothing of a host kernel, so all that its file states of it counts.
void Fingerprinter::AddHostKernel(const LogicSolution& solution) {
  collected_.clear();
  for (const ParameterSet* set : {solution.written, file_.defaults}) {
    for (Member member : set->node().members()) {
      const Key key = member.key();
      if (!InForce(member, set, solution.written)) continue;
      if (key == Key("HostParameters")) {
        for (Member own : member.value().members()) {
          Add(Intern(absl::StrCat("HostParameters.", own.name()), own.value().ToCanonical()));
        }
      } else if (!key.known() || key.info().role != KeyInfo::kLabel) {
        Add(Intern(member.name(), member.value().ToCanonical()));
      }
    }
  }
}

bool Fingerprinter::Assign(LogicSolution& solution) {
  if (solution.spec.host) {
    AddHostKernel(solution);
  } else {
    AddWritten(solution);
    AddResolved(solution);
  }
  solution.settings = collected_;
  solution.fingerprint = type_hash_;
  for (uint16_t id : collected_) solution.fingerprint += hashes_[id];
  return !overflowed_;
}

}  // namespace gemmlogic
