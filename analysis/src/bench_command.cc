#include "bench_command.h"

#include <type_traits>
#include <variant>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/open.h"
#include "shapes/fields.h"

namespace gemmlogic::analysis {
namespace {

std::string BenchText(const FieldValue& value) {
  return std::visit(
      [](auto held) {
        if constexpr (std::is_same_v<decltype(held), std::monostate>) {
          return std::string();
        } else {
          return absl::StrCat(held);
        }
      },
      value);
}

}  // namespace

std::string BenchCommand(const Problem& problem, const Environment& environment) {
  std::string line = DescribeEnvironment(environment);
  absl::StrAppend(&line, line.empty() ? "" : " ", "hipblaslt-bench");
  for (const Field& field : ShapeFields()) {
    if (!field.IsPrintedFor(problem)) continue;
    absl::StrAppend(&line, " ", field.options.substr(0, field.options.find(',')));
    if (field.access.kind == Field::Kind::kFlag) continue;
    absl::StrAppend(&line, " ", BenchText(field.access.value(problem)));
  }
  return line;
}

}  // namespace gemmlogic::analysis
