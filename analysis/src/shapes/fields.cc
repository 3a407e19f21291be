#include "shapes/fields.h"

#include <algorithm>
#include <optional>
#include <type_traits>
#include <unordered_map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {
namespace {

using Kind = Field::Kind;

constexpr Problem kDefaultProblem;

template <typename T>
FieldValue ValueOf(T value) {
  if constexpr (std::is_enum_v<T>) {
    return BenchName(value);
  } else if constexpr (std::is_same_v<T, int32_t>) {
    return int64_t{value};
  } else {
    return value;
  }
}

template <typename T>
FieldValue ValueOf(std::optional<T> value) {
  return value ? ValueOf(*value) : FieldValue();
}

template <auto member>
constexpr Field::Access OfProblem(Kind kind) {
  return {
      kind,
      [](absl::string_view text, Draft& draft) { return Parse(text, draft.shape.problem.*member); },
      [](const Problem& problem) { return ValueOf(problem.*member); },
      [](const Problem& problem) { return problem.*member == kDefaultProblem.*member; }};
}

template <auto member>
constexpr Field::Access kWord = OfProblem<member>(Kind::kWord);
template <auto member>
constexpr Field::Access kFlag = OfProblem<member>(Kind::kFlag);
template <auto member>
constexpr Field::Access kInteger = OfProblem<member>(Kind::kInteger);
template <auto member>
constexpr Field::Access kExtent = OfProblem<member>(Kind::kExtent);

template <auto member>
absl::Status ParseInShape(absl::string_view text, Draft& draft) {
  return Parse(text, draft.shape.*member);
}

template <auto... members>
absl::Status ParseTypes(absl::string_view text, Draft& draft) {
  DataType type = {};
  GEMMLOGIC_RETURN_IF_ERROR(Parse(text, type));
  ((draft.shape.problem.*members = type), ...);
  return absl::OkStatus();
}

absl::Status ParseTransposes(absl::string_view text, Draft& draft) {
  Problem& problem = draft.shape.problem;
  if (text.size() == 2 && Parse(text.substr(0, 1), problem.transpose_a).ok() &&
      Parse(text.substr(1), problem.transpose_b).ok()) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " is not one of NN, NT, TN, TT"));
}

absl::Status ParseDeviceName(absl::string_view text, Draft& draft) {
  // The benchmarks' `device` is the number of a GPU in the machine.
  if (!std::all_of(text.begin(), text.end(), absl::ascii_isdigit)) draft.device = std::string(text);
  return absl::OkStatus();
}

absl::Status ParseCuCount(absl::string_view text, Draft& draft) {
  int32_t count = 0;
  GEMMLOGIC_RETURN_IF_ERROR(Parse(text, count));
  if (!draft.device.empty()) absl::StrAppend(&draft.device, ",cu=", count);
  return absl::OkStatus();
}

// It is applied by Settings, once the sizes and the transposes have been read.
absl::Status CheckConvention(absl::string_view text, Draft& /*draft*/) {
  Convention convention = {};
  return Parse(text, convention);
}

// This is aiter's flag, and kAiterScaleRemark says what it is taken for.
absl::Status ParseBothScales(absl::string_view text, Draft& draft) {
  bool scaled = false;
  GEMMLOGIC_RETURN_IF_ERROR(Parse(text, scaled));
  Problem& problem = draft.shape.problem;
  if (scaled) {
    problem.scale_a = problem.scale_b = Info(problem.a_type).is(DataTypeInfo::kNarrowFloat)
                                            ? ScaleMode::kVector
                                            : ScaleMode::kScalar;
  }
  return absl::OkStatus();
}

using P = Problem;
constexpr bool kAlways = true;

constexpr Field kFields[] = {
    {"m", "-m,--sizem", "", kExtent<&P::m>, "Rows of D (128)", kAlways},
    {"n", "-n,--sizen", "", kExtent<&P::n>, "Columns of D (128)", kAlways},
    {"k", "-k,--sizek", "", kExtent<&P::k>, "Length of the sum (128)", kAlways},
    {"batch", "--batch_count,--batch", "b,batches,batch_size", kInteger<&P::batch>,
     "GEMMs in the batch (1)", kAlways},
    {"convention",
     "--convention",
     "",
     {Kind::kWord, CheckConvention},
     "blas, or torch for a Linear layer that takes m tokens from k features to n (blas)"},

    {"trans", "", "transposes,transpose,layout", {Kind::kWord, ParseTransposes}},
    {"transA", "--transA,--transposeA", "ta,op_a", kWord<&P::transpose_a>, "N or T (N)", kAlways},
    {"transB", "--transB,--transposeB", "tb,op_b", kWord<&P::transpose_b>, "N or T (N)", kAlways},

    {"precision",
     "-r,--precision",
     "dtype,data_type,type",
     {Kind::kWord, ParseTypes<&P::a_type, &P::b_type, &P::c_type, &P::d_type>},
     "Type of each matrix that is not given its own (f16_r)"},
    {"input_type", "", "in_type,in_dtype", {Kind::kWord, ParseTypes<&P::a_type, &P::b_type>}},
    {"output_type", "", "out_type,out_dtype", {Kind::kWord, ParseTypes<&P::c_type, &P::d_type>}},
    {"a_type", "--a_type", "", kWord<&P::a_type>, "Type of A, such as bf16_r or f8_fnuz_r",
     kAlways},
    {"b_type", "--b_type", "", kWord<&P::b_type>, "Type of B", kAlways},
    {"c_type", "--c_type", "", kWord<&P::c_type>, "Type of C", kAlways},
    {"d_type", "--d_type", "", kWord<&P::d_type>, "Type of D", kAlways},
    {"compute_type", "--compute_type", "compute", kWord<&P::compute_type>,
     "f32_r, xf32_r, f64_r, i32_r, f32_f16_r, f32_bf16_r, ... (f32_r)", kAlways},
    {"compute_input_typeA", "--compute_input_typeA", "", kWord<&P::compute_input_a>,
     "Type in which A is multiplied"},
    {"compute_input_typeB", "--compute_input_typeB", "", kWord<&P::compute_input_b>,
     "Type in which B is multiplied"},

    {"lda", "--lda", "", kExtent<&P::lda>, "Leading dimension of A (the least possible)"},
    {"ldb", "--ldb", "", kExtent<&P::ldb>, "Of B"},
    {"ldc", "--ldc", "", kExtent<&P::ldc>, "Of C"},
    {"ldd", "--ldd", "", kExtent<&P::ldd>, "Of D"},
    {"lde", "--lde", "", kExtent<&P::lde>, "Of E"},
    {"stride_a", "--stride_a", "", kExtent<&P::stride_a>, "Batch stride of A (packed)"},
    {"stride_b", "--stride_b", "", kExtent<&P::stride_b>, "Of B"},
    {"stride_c", "--stride_c", "", kExtent<&P::stride_c>, "Of C"},
    {"stride_d", "--stride_d", "", kExtent<&P::stride_d>, "Of D"},
    {"stride_e", "--stride_e", "", kExtent<&P::stride_e>, "Of E"},
    {"batch_mode", "--batch_mode", "", kWord<&P::pointer_array>,
     "0 for batches by stride, 1 by pointer (0)"},
    {"grouped_gemm", "--grouped_gemm", "", kFlag<&P::grouped_gemm>, "A member of a grouped GEMM"},
    {"swizzleA", "--swizzleA", "bpreshuffle", kFlag<&P::swizzle_a>, "A is stored swizzled"},
    {"swizzleB", "--swizzleB", "", kFlag<&P::swizzle_b>, "B is stored swizzled"},

    {"bias_vector", "--bias_vector", "bias,use_bias", kFlag<&P::bias_vector>, "Add a bias"},
    {"bias_type", "--bias_type", "", kWord<&P::bias_type>, "Type of the bias, if there is one"},
    {"bias_source", "--bias_source", "", kWord<&P::bias_source>, "a, b or d (d)"},
    {"activation_type", "--activation_type", "activation", kWord<&P::activation>,
     "none, relu, gelu, swish, clamp or sigmoid (none)"},
    {"gradient", "--gradient", "", kFlag<&P::gradient>, "The epilogue's gradient"},
    {"use_e", "--use_e", "", kFlag<&P::use_e>, "With the auxiliary matrix E"},
    {"aux_type", "--aux_type", "", kWord<&P::aux_type>, "Type of E (D's)"},
    {"scaleAB", "", "", {Kind::kFlag, ParseBothScales}},
    {"scaleA", "--scaleA", "", kWord<&P::scale_a>,
     "0 none, 1 or s scalar, 2 or v vector, 3-8 block"},
    {"scaleB", "--scaleB", "", kWord<&P::scale_b>, "Likewise"},
    {"scaleC", "--scaleC", "", kFlag<&P::scale_c>, "Scale C"},
    {"scaleD", "--scaleD", "", kFlag<&P::scale_d>, "Scale D"},
    {"scaleAlpha_vector", "--scaleAlpha_vector", "", kFlag<&P::scale_alpha_vector>,
     "Alpha is a vector"},
    {"amaxD", "--amaxD", "", kFlag<&P::amax_d>, "Also find D's largest magnitude"},

    {"splitk", "--splitk", "", kInteger<&P::splitk>, "Overrides GlobalSplitU"},
    {"wgm", "--wgm", "", kInteger<&P::wgm>, "Overrides WorkGroupMapping"},
    {"workspace", "--workspace", "user_allocated_workspace", kInteger<&P::workspace>,
     "Bytes of workspace on offer (128 MiB)", kAlways},

    {"alpha", "--alpha", "", {Kind::kReal, ParseInShape<&Shape::alpha>}, "For launches (1)"},
    {"beta", "--beta", "", {Kind::kReal, ParseInShape<&Shape::beta>}, "For launches (0)"},
    {"call_count", "", "calls,count,weight", {Kind::kInteger, ParseInShape<&Shape::calls>}},
    {"solution_index",
     "--solution_index",
     "soulution_index",
     {Kind::kInteger, ParseInShape<&Shape::solution_index>}},
    {"device", "", "arch,gcnArchName,gpu,gfx", {Kind::kWord, ParseDeviceName}},
    {"cu", "", "cus,cu_count,cu_num", {Kind::kInteger, ParseCuCount}},

    // These have no effect on selection. `-j` and `--verify` are gemmlogic's own options.
    {"function", "-f,--function", "", {}},
    {"rocblas_function", "", "", {}},
    {"iters", "-i,--iters", "", {}},
    {"cold_iters", "--cold_iters", "j", {}},
    {"rotating", "--rotating", "rotating_buffer", {}},
    {"api_method", "--api_method", "", {}},
    {"algo_method", "--algo_method", "", {}},
    {"requested_solution", "--requested_solution", "requested_solution_num", {}},
    {"scale_type", "--scale_type", "", {}},
    {"initialization", "--initialization", "", {}},
    {"function_filter", "--function_filter", "", {}},
    {"activation_arg1", "--activation_arg1", "", {}},
    {"activation_arg2", "--activation_arg2", "", {}},
    {"alphai", "--alphai", "", {}},
    {"betai", "--betai", "", {}},
    {"bias_stride", "--bias_stride", "", {}},
    {"int4_encoding", "--int4_encoding", "", {}},
    {"skip_slow_solution_ratio", "--skip_slow_solution_ratio", "", {}},
    {"benchmark_flags",
     "-v,--flush,--print_kernel_info,--use_gpu_timer,--HMM,--log_function_name,--any_stride,"
     "--c_equal_d,--use_user_args,--amaxScaleA,--amaxScaleB",
     "verify,atomics_allowed,atomics_not_allowed,outofplace",
     {Kind::kFlag}},
    {"rocblas_settings", "", "algo,flags,api,atomics_mode", {}},
    {"results",
     "",
     "hipblaslt-Gflops,hipblaslt-GB/s,rocblas-Gflops,us,CPU-Gflops,CPU-us,norm_error,atol,rtol",
     {}},
    {"aiter_results", "", "libtype,solidx,soltimes,err_ratio,tflops,bw", {}},
    {"solution_name", "", "", {}},
    {"kernel_name", "", "", {}},
    {"labels", "", "name,label,layer,tokens,model,id,note,notes,comment,description", {}},
};

using FieldIndex = std::unordered_map<std::string, const Field*>;

// The name in lower case, with one underscore between its words: "--D type" gives "d_type".
std::string SnakeCase(absl::string_view name) {
  std::string words;
  bool gap = false;
  for (const char c : name) {
    if (absl::ascii_isalnum(c)) {
      if (gap && !words.empty()) words += '_';
      words += absl::ascii_tolower(c);
    }
    gap = !absl::ascii_isalnum(c);
  }
  return words;
}

FieldIndex IndexFields(std::string (*key_of)(absl::string_view name)) {
  FieldIndex index;
  for (const Field& field : kFields) {
    for (absl::string_view names : {field.name, field.options, field.aliases}) {
      for (absl::string_view name : absl::StrSplit(names, ',', absl::SkipEmpty())) {
        index.emplace(key_of(name), &field);
      }
    }
  }
  return index;
}

}  // namespace

absl::Span<const Field> ShapeFields() { return kFields; }

const Field* FindField(absl::string_view name) {
  // Some names differ only in where their words part, as "d_type" and "dtype" do.
  static const FieldIndex& by_words = *new FieldIndex(IndexFields(SnakeCase));
  static const FieldIndex& by_letters = *new FieldIndex(IndexFields(Folded));
  if (const auto found = by_words.find(SnakeCase(name)); found != by_words.end())
    return found->second;
  const auto found = by_letters.find(Folded(name));
  return found == by_letters.end() ? nullptr : found->second;
}

std::string UnknownNameRemark(absl::string_view name) {
  return absl::StrCat(Quoted(name), " is not known, and is ignored");
}

absl::StatusOr<const Field*> RequireField(absl::string_view name) {
  if (const Field* field = FindField(name)) return field;
  return absl::InvalidArgumentError(absl::StrCat(Quoted(name), " is no field of a shape"));
}

}  // namespace gemmlogic::analysis
