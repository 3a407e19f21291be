// Rows below a header that names their columns: a spreadsheet's CSV, hipBLASLt's and rocBLAS's
// override files, and the benchmarks' console output.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shapes/fields.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {

// Each Read function returns false, and leaves the scan as it is, for a line that is not its own.
class ShapeTable {
 public:
  // Reads a line that names m, n and k, which holds until the next such line; or "Git Version:
  // ...".
  bool ReadHeader(ShapeScan& scan);
  bool ReadRow(ShapeScan& scan) const;
  // Records a line that no format has taken as an unread row, if it has the cells of this table.
  void ReadRowWithoutSizes(ShapeScan& scan) const;

 private:
  using Cells = std::vector<absl::string_view>;

  void SetColumns(const Cells& names, ShapeScan& scan);
  std::vector<UserCell> UserCells(const Cells& cells) const;
  bool LooksLikeShape(const Cells& cells) const;
  absl::StatusOr<std::vector<Shape>> ReadCells(const Cells& cells, ShapeScan& scan) const;
  void RecordWinner(const Cells& cells, ShapeScan& scan) const;
  // Returns the column's index, or the number of columns if there is none of that name.
  size_t Column(absl::string_view name) const;

  TextRange header_;
  char delimiter_ = ',';
  std::vector<const Field*> columns_;  // Null for one that is not known.
  // The name of each column that is the user's own. It is empty for the others.
  std::vector<std::string> user_names_;
};

}  // namespace gemmlogic::analysis
