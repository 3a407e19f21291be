#include <algorithm>

#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// Returns the name of the first leading dimension that is shorter than its matrix's columns, or an
// empty string if none is.
absl::string_view ShortDimension(Node key, const SizeKey& size, const ProblemType& type) {
  constexpr absl::string_view kLeadingNames[] = {"ldd", "ldc", "lda", "ldb"};
  if (key.size() != size.size() + std::size(kLeadingNames)) return "";
  const auto [m, n, batch, k] = size;
  const int64_t least[] = {m, m, type.transpose_a == Transpose::kNone ? m : k,
                           type.transpose_b == Transpose::kNone ? k : n};
  for (size_t i = 0; i < std::size(kLeadingNames); ++i) {
    if (key.item(size.size() + i).integer() < least[i]) return kLeadingNames[i];
  }
  return "";
}

void CheckRowSize(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  if (!Info(logic.library_type).keyed_by_size() || !logic.header.problem_type) return;
  for (size_t row = 0; row < logic.rows.size(); ++row) {
    const SizeKey& size = logic.rows[row].size;
    const Node key = logic.RowNode(logic.rows[row]).item(0);
    const bool empty = std::ranges::count(size, 0) != 0;
    const absl::string_view dimension = ShortDimension(key, size, *logic.header.problem_type);
    if (!empty && dimension.empty()) continue;
    reporter.Report({.at = key.position(),
                     .subject = RowIdentity(logic, row),
                     .value = key.ToCanonical(),
                     .message = empty ? "the size has a zero in it"
                                      : absl::StrCat(dimension, " is too small for the size")});
  }
}

}  // namespace

extern const Rule kRowSize = {
    .info =
        {
            .name = "row-size",
            .severity = Severity::kWarning,
            .what = "A row's size is empty, or its leading dimensions are too small for it.",
            .why = "No such GEMM can have been measured, so the numbers are likely out of order.",
            .example = "- - [1024, 0, 1, 512]\n"
                       "  - [0, 0.0]",
            .fix = "Write the size as [M, N, batch, K], which ldd, ldc, lda and ldb may follow.",
        },
    .check_file = CheckRowSize,
};

}  // namespace gemmlogic::lint
