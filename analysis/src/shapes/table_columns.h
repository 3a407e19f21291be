// What the columns of a table of shapes mean, whether the table is in a file or in memory.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "shapes/fields.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {

class TableColumns {
 public:
  using Names = absl::Span<const absl::string_view>;

  // Returns the field that a column of this name gives, or null if there is none.
  static const Field* FieldOf(absl::string_view name);

  // Returns whether m, n and k are all among the columns of these names.
  static bool NameSizes(Names names);

  // Reads a header. Two columns for one field are InvalidArgument, and a table that is not about
  // hipBLASLt is FailedPrecondition.
  static absl::StatusOr<TableColumns> Read(Names names);

  size_t size() const { return fields_.size(); }
  // Returns the field that a column sets, or null if its cells have no effect.
  const Field* field(size_t column) const;
  // Returns whether a column says nothing about the problem or the device.
  bool IsUsersOwn(size_t column) const;
  // Returns the index of the column for the field called `name`, or size() if there is none.
  size_t Find(absl::string_view name) const;
  // Returns whether there is no column besides m, n, k and the batch.
  bool HasOnlySizes() const;
  // Returns the names that mean nothing to gemmlogic.
  const std::vector<std::string>& unknown() const { return unknown_; }
  bool from_aiter() const { return from_aiter_; }

  // Returns what holds for a row unless a cell says otherwise: `common`, and what the table
  // implies.
  Settings RowSettings(Settings common) const;

 private:
  std::vector<const Field*> fields_;  // Null for a column that is not known.
  std::vector<std::string> unknown_;
  bool from_aiter_ = false;
};

}  // namespace gemmlogic::analysis
