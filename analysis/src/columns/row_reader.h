// Makes shapes of the rows of a table in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/columns.h"
#include "shapes/table_columns.h"

namespace gemmlogic::analysis {

class RowReader {
 public:
  // Which columns are read: all, or those for which BearsOnSelection() holds.
  enum class Fields : uint8_t { kAll, kForSelection };

  // What the rows have in common that differ in nothing but their sizes.
  struct Kind {
    Shape shape;
    // The member of the problem that each column of sizes sets.
    std::vector<std::pair<const int64_t*, int64_t Problem::*>> sizes;
  };

  // Reads the names of the columns. The table and the notes must outlive the reader.
  static absl::StatusOr<RowReader> Open(const ShapeColumns& table, Notes* notes);

  // Reads a row, without the user's cells.
  absl::StatusOr<Shape> Read(size_t row, Fields fields) const;
  std::vector<UserCell> UserCells(size_t row) const;
  std::vector<std::string> UserColumns() const;

  // Fills `key` with what tells the row's kind from others. It returns false if one of the row's
  // sizes is no plain number, so that only Read() can tell what the row means.
  bool KeyOf(size_t row, std::vector<int64_t>& key) const;
  // Returns the kind of a row that has a key and for which Read() gave `shape`.
  Kind KindOf(size_t row, Shape shape) const;

  // Notes that a row is skipped, unless many have been noted.
  void NoteSkipped(size_t row, const absl::Status& why);

 private:
  RowReader(const ShapeColumns& table, Notes* notes) : table_(&table), notes_(notes) {}

  std::string Text(size_t column, size_t row) const;
  Settings SettingsOf(size_t row, Fields fields) const;

  const ShapeColumns* table_;
  Notes* notes_;
  TableColumns header_;
  Settings common_;
  // These are the columns of m, n, k and the batch, and the others that bear on selection.
  std::vector<size_t> size_columns_;
  std::vector<size_t> kind_columns_;
  size_t skipped_ = 0;
};

}  // namespace gemmlogic::analysis
