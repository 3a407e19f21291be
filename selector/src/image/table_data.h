// One section of a compiled library, checked and ready to be searched. Whatever the bytes were,
// every index in it is within its array, every string ends, and every KernelSpec is possible.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/table.h"
#include "image/format.h"
#include "image/lazy.h"
#include "image/rows.h"
#include "image/texts.h"
#include "query/device_classes.h"
#include "query/kd_tree.h"
#include "query/prediction/lineup.h"
#include "query/range_index.h"

namespace gemmlogic {

class Image;
namespace wire {
struct Section;
}

// What every search reads comes first.
struct TableData {
  absl::Status status;  // If it is an error, the rest is not to be read.
  LibraryType type = LibraryType::kOther;
  bool use_kd_tree = false;
  bool predicted = false;  // This is a copy of the field of Info(type).
  // A query that has passed a row which leads here passes CheckTypeRow() for all of `types`.
  bool types_equal_rows = false;
  uint32_t referenced_count = 0;
  absl::Span<const SolutionRecord> solutions;
  absl::Span<const ProblemType> types;
  Rows rows;
  Lazy<KdTree> kd_tree;
  Lazy<prediction::Lineup> lineup;
  RangeIndex range_index;
  DeviceClasses device_classes;

  const Image* image = nullptr;
  Hardware hardware;
  const TypeRowRecord* type_row = nullptr;  // One of the rows that lead to it, if any does.
  absl::Span<const SizeCondition> conditions;
  absl::Span<const CallRecord> calls;
  absl::Span<const CustomArgument> arguments;
  absl::Span<const FileRecord> files;
  absl::Span<const SettingRecord> settings;
  absl::Span<const char> strings;
  std::unique_ptr<Texts> texts;

  // Version 2 stores its solutions as deltas, and version 1 its rows as plain records. These own
  // what is made of them.
  std::vector<SolutionRecord> unpacked_solutions;
  RowArrays<OwnedArray> packed_rows;

  const char* text(StringOffset offset) const { return strings.data() + offset; }
};

// Reads a section of this format version into `table`, whose type is set. Returns false if the
// section is not sound.
bool ReadSection(const wire::Section& section, uint32_t version, TableData& table);

}  // namespace gemmlogic
