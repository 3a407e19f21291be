#include "import/kernel_columns.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/csv.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {
namespace {

struct KernelColumn {
  absl::string_view name;
  int64_t editor::HostKernel::* member;
  int64_t least;
  int64_t most;
};

// The column `tile` stands for the first two or three.
constexpr KernelColumn kKernelColumns[] = {
    {"tile_m", &editor::HostKernel::tile_m, 1, INT32_MAX},
    {"tile_n", &editor::HostKernel::tile_n, 1, INT32_MAX},
    {"tile_k", &editor::HostKernel::tile_k, 1, INT32_MAX},
    {"multiple_m", &editor::HostKernel::multiple_m, 1, INT32_MAX},
    {"multiple_n", &editor::HostKernel::multiple_n, 1, INT32_MAX},
    {"multiple_k", &editor::HostKernel::multiple_k, 1, INT32_MAX},
    {"needs_lds", &editor::HostKernel::lds_bytes, 0, INT32_MAX},
    {"needs_workspace", &editor::HostKernel::workspace, 0, INT64_MAX},
    {"needs_workspace_per_element", &editor::HostKernel::workspace_per_element, 0, INT64_MAX}};

const KernelColumn* FindKernelColumn(absl::string_view column) {
  const std::string folded = Folded(column.substr(0, column.find('(')));
  for (const KernelColumn& known : kKernelColumns) {
    if (Folded(known.name) == folded) return &known;
  }
  return nullptr;
}

// Returns "unroll" for the column "param_unroll", and an empty string for any other kind.
std::string ParameterOf(absl::string_view column) {
  constexpr absl::string_view kPrefix = "param";
  if (!absl::StartsWithIgnoreCase(column, kPrefix) || column.size() <= kPrefix.size() ||
      absl::ascii_isalnum(column[kPrefix.size()])) {
    return "";
  }
  std::string name = absl::AsciiStrToLower(Printable(column.substr(kPrefix.size() + 1)));
  std::ranges::replace(name, ' ', '_');
  return name;
}

// Undoes what a spreadsheet does to whole numbers, decimal marks and booleans.
std::string ParameterValue(absl::string_view cell) {
  if (absl::EqualsIgnoreCase(cell, "true") || absl::EqualsIgnoreCase(cell, "false")) {
    return absl::AsciiStrToLower(cell);
  }
  const std::string plain = PlainInteger(cell, ',').value_or(std::string(cell));
  const std::string pointed = absl::StrReplaceAll(plain, {{",", "."}});
  double number = 0;
  return absl::SimpleAtod(pointed, &number) ? pointed : plain;
}

}  // namespace

bool DescribesKernel(absl::string_view column) {
  return Folded(column) == "tile" || FindKernelColumn(column) != nullptr ||
         !ParameterOf(column).empty();
}

absl::Status KernelDraft::Set(absl::string_view column, absl::string_view cell, uint32_t line) {
  if (const std::string name = ParameterOf(column); !name.empty()) {
    return Agree("param_" + name, kernel.parameters[name] = ParameterValue(cell), line);
  }
  const KernelColumn* known = FindKernelColumn(column);
  if (known == nullptr) {
    const std::vector<absl::string_view> sides = absl::StrSplit(cell, absl::ByAnyChar("xX"));
    if (sides.size() != 2 && sides.size() != 3) {
      return absl::InvalidArgumentError(
          absl::StrCat("tile: ", Quoted(cell), " is not MxN or MxNxK"));
    }
    for (size_t i = 0; i < sides.size(); ++i) {
      GEMMLOGIC_RETURN_IF_ERROR(
          Set(kKernelColumns[i].name, absl::StripAsciiWhitespace(sides[i]), line));
    }
    return absl::OkStatus();
  }
  const absl::StatusOr<std::string> digits = PlainInteger(cell, ',');
  if (!digits.ok()) return Annotate(known->name, digits.status());
  int64_t& value = kernel.*known->member;
  if (int64_t read = 0;
      absl::SimpleAtoi(*digits, &read) && read >= known->least && read <= known->most) {
    value = read;
    return Agree(std::string(known->name), absl::StrCat(value), line);
  }
  return absl::InvalidArgumentError(absl::StrCat(known->name, ": ", Quoted(cell),
                                                 " is not a whole number from ", known->least,
                                                 " to ", known->most));
}

absl::Status KernelDraft::Agree(const std::string& name, const std::string& value, uint32_t line) {
  const Fact& first = facts_.try_emplace(name, Fact{value, line}).first->second;
  if (first.value == value) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "the kernel ", Quoted(kernel.name), " has ", name, " ", Quoted(value), " here, but ",
      Quoted(first.value), " on line ", first.line,
      name == "needs_workspace" ? "; what grows with D goes in needs_workspace_per_element"
                                : "; give kernels that differ names of their own"));
}

}  // namespace gemmlogic::analysis
