#include "shapes/logic_rows.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/reader.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {

std::optional<Device> DeviceOf(const LogicHeader& header) {
  if (header.target == nullptr) return std::nullopt;
  Device device = MakeDevice(*header.target, header.cu_count);
  if (!header.chip_ids.empty()) device.chip_id = header.chip_ids.front();
  return device;
}

Problem AtRow(Problem kind, const TableRow& row) {
  const auto side = [&](size_t index) {
    return row.size[index] == kUnbounded ? 1 : row.size[index];
  };
  kind.m = side(0);
  kind.n = side(1);
  kind.batch = side(2);
  kind.k = side(3);
  return kind;
}

bool IsLogicText(absl::string_view text) { return PeekHeader(text, {}).has_value(); }

absl::StatusOr<std::vector<Shape>> ReadLogicRows(absl::string_view name, absl::string_view text) {
  const LogicFile file = ReadLogicFile(std::string(name), text, {});
  GEMMLOGIC_RETURN_IF_ERROR(file.status());
  const std::optional<Problem> kind = PlainProblem(*file.header.problem_type);
  if (!kind || file.rows.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        name, ": no shapes found: ",
        kind ? "this logic file has no rows" : "no problem reaches this logic file's type"));
  }
  std::vector<Shape> shapes;
  shapes.reserve(file.rows.size());
  for (const TableRow& row : file.rows) {
    const Shape& shape = shapes.emplace_back(Shape{.problem = AtRow(*kind, row),
                                                   .device = DeviceOf(file.header),
                                                   .line = file.RowNode(row).position().line});
    if (const absl::Status status = Validate(shape.problem); !status.ok()) {
      return Annotate(absl::StrCat(name, ":", shape.line), status);
    }
  }
  return shapes;
}

}  // namespace gemmlogic::analysis
