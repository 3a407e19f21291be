#include "shapes/settings.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

ComputeType SuitableComputeType(DataType type) {
  if (type == DataType::kF64 || type == DataType::kComplexF64) return ComputeType::kF64;
  return type == DataType::kI8 ? ComputeType::kI32 : ComputeType::kF32;
}

// What the name of one of rocBLAS's GEMMs says.
struct RocblasRoutine {
  absl::string_view precision;  // It is empty if the name has no letter for it.
  bool extended = false;
  bool by_pointer = false;
};

// Routines are named [rocblas_][s|d|h|c|z]gemm[_batched|_strided_batched][_ex][_64]. The result is
// empty for any other.
std::optional<RocblasRoutine> RocblasRoutineOf(const Settings& settings) {
  const std::string* function =
      settings.Find(settings.Has("function") ? "function" : "rocblas_function");
  if (function == nullptr) return std::nullopt;
  absl::string_view name = absl::StripSuffix(absl::StripPrefix(*function, "rocblas_"), "_64");
  const bool extended = absl::ConsumeSuffix(&name, "_ex");
  const bool by_pointer =
      !absl::ConsumeSuffix(&name, "_strided_batched") && absl::ConsumeSuffix(&name, "_batched");
  if (!absl::ConsumeSuffix(&name, "gemm") || name.size() > 1) return std::nullopt;
  return RocblasRoutine{name, extended, by_pointer};
}

}  // namespace

absl::StatusOr<Settings> Settings::From(const std::vector<FieldSetting>& settings) {
  Settings all;
  for (const FieldSetting& setting : settings) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Field* field, RequireField(setting.name));
    all.Set(field, setting.value);
  }
  return all;
}

Settings Settings::Only(std::initializer_list<absl::string_view> names) const {
  Settings some = *this;
  std::erase_if(some.settings_, [&](const Setting& setting) {
    return std::ranges::count(names, setting.field->name) == 0;
  });
  return some;
}

void Settings::Set(const Field* field, absl::string_view value) {
  if (field == nullptr) return;
  const auto after =
      std::upper_bound(settings_.begin(), settings_.end(), field,
                       [](const Field* key, const Setting& other) { return key < other.field; });
  const bool repeated = after != settings_.begin() && after[-1].field == field;
  const size_t occurrence = repeated ? after[-1].occurrence + 1 : 0;
  if (repeated &&
      (field->access.kind != Field::Kind::kExtent || occurrence > limits::kGroupMembers)) {
    after[-1].value = std::string(value);
  } else {
    settings_.insert(after, {field, std::string(value), occurrence});
  }
}

void Settings::Replace(const Field* field, absl::string_view value) {
  std::erase_if(settings_, [&](const Setting& setting) { return setting.field == field; });
  Set(field, value);
}

Convention Settings::convention() const {
  const std::string* text = Find("convention");
  Convention convention = Convention::kBlas;
  return text != nullptr && Parse(*text, convention).ok() ? convention : Convention::kBlas;
}

const std::string* Settings::Find(absl::string_view name) const {
  const auto found = std::find_if(settings_.rbegin(), settings_.rend(),
                                  [&](const Setting& one) { return one.field->name == name; });
  return found == settings_.rend() ? nullptr : &found->value;
}

absl::Status Settings::RequireSizes() const {
  for (absl::string_view size : kSizeNames) {
    if (!Has(size)) return absl::InvalidArgumentError(absl::StrCat(size, " is missing"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Shape>> Settings::ToShapes(Defaults defaults) const {
  if (defaults == Defaults::kRocblas && !RocblasRoutineOf(*this)) return std::vector<Shape>();
  const Settings all = WithImplied(defaults);
  const Setting* last_member = nullptr;
  for (const Setting& setting : settings_) {
    if (setting.occurrence > (last_member != nullptr ? last_member->occurrence : 0)) {
      last_member = &setting;
    }
  }
  const size_t members = last_member != nullptr ? last_member->occurrence + 1 : 1;
  if (members > limits::kGroupMembers) {
    return absl::InvalidArgumentError(
        absl::StrCat("a group has at most ", limits::kGroupMembers, " members"));
  }
  std::vector<Shape> shapes;
  for (size_t member = 0; member < members; ++member) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Shape shape, all.Member(member, defaults));
    if (members > 1 && !shape.problem.grouped_gemm) {
      return absl::InvalidArgumentError(absl::StrCat(
          last_member->field->name, " is given more than once, and this is no grouped GEMM"));
    }
    shapes.push_back(std::move(shape));
  }
  return shapes;
}

Settings Settings::WithImplied(Defaults defaults) const {
  Settings all = *this;
  if (defaults != Defaults::kRocblas) return all;
  const absl::string_view letter = RocblasRoutineOf(*this)->precision;
  if (!letter.empty() || !Has("precision")) all.Set("precision", letter.empty() ? "s" : letter);
  return all;
}

absl::StatusOr<Shape> Settings::Member(size_t member, Defaults defaults) const {
  Draft draft;
  GEMMLOGIC_RETURN_IF_ERROR(ParseFields(member, draft));
  GEMMLOGIC_RETURN_IF_ERROR(Complete(defaults, draft.shape));
  if (!draft.device.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(draft.shape.device, ParseDevice(draft.device));
  }
  return std::move(draft.shape);
}

absl::Status Settings::ParseFields(size_t member, Draft& draft) const {
  for (size_t i = 0; i < settings_.size(); ++i) {
    const auto& [field, value, occurrence] = settings_[i];
    const bool last = i + 1 == settings_.size() || settings_[i + 1].field != field;
    const bool applies = occurrence == member || (last && occurrence < member);
    if (!applies || field->access.parse == nullptr) continue;
    if (const absl::Status status = field->access.parse(value, draft); !status.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(field->name, ": ", status.message()));
    }
  }
  return absl::OkStatus();
}

absl::Status Settings::Complete(Defaults defaults, Shape& shape) const {
  Problem& problem = shape.problem;
  if (convention() == Convention::kTorch) GEMMLOGIC_RETURN_IF_ERROR(FromLinear(problem));
  if (defaults != Defaults::kBench) Infer(problem);
  if (defaults == Defaults::kRocblas) {
    const RocblasRoutine routine = *RocblasRoutineOf(*this);
    problem.pointer_array = routine.by_pointer;
    if (!routine.extended && problem.a_type == DataType::kF16) {
      problem.compute_type = ComputeType::kF16;
    }
    shape.solution_index.reset();  // It is rocBLAS's.
  }
  return Validate(problem);
}

// PyTorch keeps the weight W as n rows of k and the input X as m rows of k. Read by columns, those
// are k by n and k by m, and the m rows of n that it wants are the columns of W transposed times X.
absl::Status Settings::FromLinear(Problem& problem) const {
  const bool gives_a = Has("trans") || Has("transA");
  if ((gives_a && problem.transpose_a != Transpose::kTranspose) ||
      problem.transpose_b != Transpose::kNone) {
    return absl::InvalidArgumentError(
        "under the convention torch a GEMM is TN, with the weight as A; leave the transposes out");
  }
  problem.transpose_a = Transpose::kTranspose;
  std::swap(problem.m, problem.n);
  return absl::OkStatus();
}

void Settings::Infer(Problem& problem) const {
  const bool typed = Has("precision");
  if (!typed && !Has("input_type") && !Has("b_type")) problem.b_type = problem.a_type;
  if (Has("c_type") && !Has("d_type")) problem.d_type = problem.c_type;
  if (Has("d_type") && !Has("c_type")) problem.c_type = problem.d_type;
  if (!typed && !Has("output_type") && !Has("c_type") && !Has("d_type")) {
    problem.c_type = problem.d_type = problem.a_type;
  }
  if (!Has("compute_type")) problem.compute_type = SuitableComputeType(problem.a_type);
  if (!Has("ldd")) problem.ldd = problem.ldc;
  if (!Has("stride_d")) problem.stride_d = problem.stride_c;
}

bool ShapePattern::CanVary(const Field& field) {
  // The CUs are a part of the device's name.
  return field.access.kind == Field::Kind::kExtent ||
         (field.access.kind == Field::Kind::kInteger && field.name != "cu");
}

ShapePattern::ShapePattern(const Settings& settings, Defaults defaults, Shape shape,
                           std::vector<const Field*> varying)
    : settings_(settings.WithImplied(defaults)),
      defaults_(defaults),
      shape_(std::move(shape)),
      varying_(std::move(varying)) {
  Draft draft;
  settings_.ParseFields(0, draft).IgnoreError();  // They have been read before.
  shape_.problem = draft.shape.problem;
}

std::optional<Shape> ShapePattern::With(absl::Span<const absl::string_view> values) const {
  Draft draft = {shape_};
  for (size_t i = 0; i < values.size(); ++i) {
    if (!varying_[i]->access.parse(values[i], draft).ok()) return std::nullopt;
  }
  if (!settings_.Complete(defaults_, draft.shape).ok()) return std::nullopt;
  return std::move(draft.shape);
}

}  // namespace gemmlogic::analysis
