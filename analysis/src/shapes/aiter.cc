#include "shapes/aiter.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kAiterCure =
    "to ask hipBLASLt about these sizes, list M, N, K and the types under the convention torch";

absl::Status RefuseAiterKind(absl::string_view kind, bool has_sizes = true) {
  return absl::FailedPreconditionError(
      absl::StrCat("this is aiter's table of ", kind, ", which hipBLASLt does not run",
                   has_sizes ? "; " : "", has_sizes ? kAiterCure : ""));
}

}  // namespace

absl::StatusOr<bool> IsAiterTable(absl::Span<const absl::string_view> columns) {
  std::vector<std::string> names;
  for (const absl::string_view column : columns) names.push_back(Folded(column));
  const auto has = [&](std::initializer_list<absl::string_view> wanted) {
    return std::ranges::all_of(wanted, [&](absl::string_view name) {
      return std::ranges::count(names, Folded(name)) != 0;
    });
  };
  if (has({"model_dim", "inter_dim", "topk"})) {
    return RefuseAiterKind("fused mixtures of experts (fmoe)", /*has_sizes=*/false);
  }
  if (!has({"M", "N", "K"})) return false;
  if (has({"scaleAB"}) || has({"solidx"})) return true;
  if (has({"q_dtype_w"})) return RefuseAiterKind("quantised GEMMs (a8w8)");
  if (has({"kernelId", "splitK"})) {
    return RefuseAiterKind(has({"B"}) ? "batched GEMMs"
                                      : "quantised or block-scaled GEMMs (a8w8, a4w4)");
  }
  const std::vector<std::string> assembly = {"m", "n", "k", "bias", "outdtype", "splitk", "us"};
  if (std::ranges::is_permutation(names, assembly)) {
    return RefuseAiterKind("quantised assembly GEMMs (asm_a8w8)");
  }
  return false;
}

absl::Status CheckNotAiterName(absl::string_view file) {
  const absl::string_view name = file.substr(file.rfind('/') + 1);  // Without one, npos + 1 is 0.
  if (!absl::StrContains(name, "untuned_gemm") && !absl::StrContains(name, "untuned_batched_gemm"))
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("by its name this is aiter's table of quantised, block-scaled or batched GEMMs, "
                   "which hipBLASLt does not run; ",
                   kAiterCure));
}

}  // namespace gemmlogic::analysis
