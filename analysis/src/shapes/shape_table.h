// Rows below a header that names their columns: a spreadsheet's CSV, hipBLASLt's and rocBLAS's
// override files, and the benchmarks' console output.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shapes/shape_scan.h"
#include "shapes/table_columns.h"

namespace gemmlogic::analysis {

// Each Read function returns false, and leaves the scan as it is, for a line that is not its own.
class ShapeTable {
 public:
  explicit ShapeTable(absl::string_view file_name) : file_name_(file_name) {}

  // Reads a line that names m, n and k, which holds until the next such line; or "Git Version:
  // ...".
  bool ReadHeader(ShapeScan& scan);
  bool ReadRow(ShapeScan& scan) const;
  // Records a line that no format has taken as an unread row, if it has the cells of this table.
  void ReadRowWithoutSizes(ShapeScan& scan) const;

 private:
  using Cells = std::vector<absl::string_view>;

  absl::Status SetColumns(const Cells& names, ShapeScan& scan);
  std::vector<UserCell> UserCells(const Cells& cells) const;
  bool LooksLikeShape(const Cells& cells) const;
  absl::StatusOr<std::vector<Shape>> ReadCells(const Cells& cells, ShapeScan& scan) const;
  void RecordWinner(const Cells& cells, ShapeScan& scan) const;

  absl::string_view file_name_;
  TextRange header_;
  char delimiter_ = ',';
  TableColumns columns_;
  // The name of each column that is the user's own. It is empty for the others.
  std::vector<std::string> user_names_;
};

}  // namespace gemmlogic::analysis
