// Rows below a header that names their columns: a spreadsheet's CSV, hipBLASLt's and rocBLAS's
// override files, and the benchmarks' console output.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shapes/shape_scan.h"
#include "shapes/table_columns.h"

namespace gemmlogic::analysis {

// Each Read function returns false, and leaves the scan as it is, for a line that is not its own.
class ShapeTable {
 public:
  explicit ShapeTable(absl::string_view file_name) : file_name_(file_name) {}

  // Reads an override file's version line, or a header that names m, n and k. A header holds until
  // the next one.
  bool ReadHeader(ShapeScan& scan);
  // Reads a row below the last header.
  bool ReadRow(ShapeScan& scan);
  // Records a line that no format has taken as an unread row, if it has the cells of this table.
  void ReadRowWithoutSizes(ShapeScan& scan) const;

 private:
  using Cells = std::vector<absl::string_view>;

  absl::Status SetColumns(const Cells& names, ShapeScan& scan);
  std::vector<UserCell> UserCells(const Cells& cells) const;
  bool LooksLikeShape(const Cells& cells) const;
  // Records the row's shape or why it has none, and returns whether it has one.
  bool AddRow(const Cells& cells, ShapeScan& scan);
  // Parts the cells that give fields into `numbers_`, and `key_` of the others.
  void SetKey(const Cells& cells);
  absl::StatusOr<Settings> ReadCells(const Cells& cells, ShapeScan& scan) const;
  void RecordWinner(const Cells& cells, ShapeScan& scan) const;

  absl::string_view file_name_;
  TextRange header_;
  char delimiter_ = ',';
  TableColumns columns_;
  // The name of each column that is the user's own. It is empty for the others.
  std::vector<std::string> user_names_;
  // Rows that differ only in their plain numbers and the user's cells share a pattern.
  absl::flat_hash_map<std::string, ShapePattern> patterns_;
  std::vector<const Field*> number_fields_;
  Cells numbers_;
  std::string key_;
};

}  // namespace gemmlogic::analysis
