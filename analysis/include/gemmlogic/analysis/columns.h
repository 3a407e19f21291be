// Shapes and their answers as columns in memory, as a data frame holds them. The columns of shapes
// mean what those of a CSV file do. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/opened_library.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// One column of a table of shapes.
struct ShapeColumn {
  // Returns the cell that stands for texts[index].
  static int64_t TextCell(size_t index) { return ~static_cast<int64_t>(index); }

  std::string name;
  // A cell from 0 up is that whole number, and any other is a TextCell(). A column without any
  // cells is empty in every row.
  std::vector<int64_t> cells;
  // An empty text is a cell that says nothing.
  std::vector<std::string> texts;
};

// A table with a shape in each row.
struct ShapeColumns {
  size_t rows = 0;
  std::vector<ShapeColumn> columns;
  // These hold for each row whose own cell for the field is empty or missing.
  std::vector<FieldSetting> common;
  // If this is set, it replaces the device of every row.
  std::optional<Device> device;
};

// Returns whether the cells of a column of this name can change a selection. SelectColumns() needs
// no others.
bool BearsOnSelection(absl::string_view column);

// Returns the table's shapes, whose `line` is their row counted from 1. A row that cannot be read
// gets a note. It is an error if the columns cannot be understood, or if no row gives a shape.
absl::StatusOr<ShapeList> ReadShapeColumns(const ShapeColumns& table, Notes* notes = nullptr);

// Returns a line of JSON with one flat object, whose members could be a row of such a table: the
// shape's problem, its device and calls, and the user's own cells.
std::string ShapeRowJson(const Shape& shape);

// One fact about the answer in each row.
struct AnswerColumn {
  using Integers = std::vector<int64_t>;
  using Reals = std::vector<double>;
  using Flags = std::vector<uint8_t>;
  // Each row has the index of its text, or -1 if it has none. No text stands twice.
  struct Texts {
    std::vector<int32_t> indices;
    std::vector<std::string> texts;
  };

  absl::string_view name;
  std::variant<Integers, Reals, Flags, Texts> values;
};

// The answers for a table of shapes, in the order of its rows. docs/python.md lists the columns.
struct AnswerColumns {
  // This is 1 for a row without a solution, whose numbers mean nothing and whose flags are 0.
  AnswerColumn::Flags unanswered;
  std::vector<AnswerColumn> columns;
};

// Gives what ServingOf() gives for every row, without counting the pool of a fallback. A row that
// cannot be read gets a note, and its cause in the column `reason`. It is an error if the columns
// cannot be understood, or if OpenedLibrary::DeviceFor() refuses the device of a row.
absl::StatusOr<AnswerColumns> SelectColumns(const OpenedLibrary& library, const ShapeColumns& table,
                                            Notes* notes = nullptr);

}  // namespace gemmlogic::analysis
