// The bytes of a compiled library, checked. Whatever they are, every index in what this hands out
// is within its array, every string ends, and every KernelSpec is possible.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/selector/table.h"
#include "image_format.h"
#include "query/grid_index.h"
#include "query/kd_tree.h"
#include "query/lazy.h"

namespace gemmlogic {

class Image;

// One section of the image, checked and ready to be searched.
struct TableData {
  absl::Status status;  // If it is an error, the rest is not to be read.
  LibraryType type = LibraryType::kOther;
  bool use_kd_tree = false;
  const TypeRowRecord* type_row = nullptr;  // One of the rows that lead to it, if any does.
  uint32_t referenced_count = 0;
  absl::Span<const SolutionRecord> solutions;
  absl::Span<const ProblemType> types;
  absl::Span<const RowRecord> rows;
  GridIndex grid;
  Lazy<KdTree> kd_tree;
  Hardware hardware;
  absl::Span<const SizeKey> upper_bounds;
  absl::Span<const SizeCondition> conditions;
  absl::Span<const CallRecord> calls;
  absl::Span<const CustomArgument> arguments;
  absl::Span<const FileRecord> files;
  absl::Span<const SettingRecord> settings;
  absl::Span<const uint16_t> setting_ids;
  absl::Span<const char> strings;
  const Image* image = nullptr;

  const char* text(StringOffset offset) const { return strings.data() + offset; }
};

class Image {
 public:
  // `name` is for messages. `owner` keeps the bytes alive.
  static absl::StatusOr<std::shared_ptr<const Image>> Open(std::string name,
                                                           absl::string_view bytes,
                                                           std::shared_ptr<const void> owner);

  absl::string_view bytes() const { return bytes_; }
  Behavior behavior() const { return behavior_; }
  bool installed() const { return installed_; }
  bool release_known() const { return release_known_; }
  const std::vector<Hardware>& hardware() const { return hardware_; }
  absl::Span<const TypeRowRecord> type_rows() const { return type_rows_; }
  absl::Span<const SectionRecord> sections() const { return sections_; }
  absl::Span<const SettingRecord> baseline() const { return baseline_; }
  const char* text(StringOffset offset) const { return strings_.data() + offset; }

  // Checked on first use: see its status.
  const TableData& table(uint32_t section) const {
    return tables_[section].Get([&] { return LoadTable(section); });
  }

  // The solutions of all sound tables, sorted by fingerprint.
  const std::vector<Solution>& by_fingerprint() const;

 private:
  absl::Status ReadPreamble(absl::string_view& directory);
  absl::Status ReadDirectory(absl::string_view directory);
  std::unique_ptr<TableData> LoadTable(uint32_t section) const;
  absl::Status Damaged(absl::string_view how) const;

  std::string name_;
  absl::string_view bytes_;
  std::shared_ptr<const void> owner_;
  absl::string_view body_;
  Behavior behavior_;
  bool installed_ = false;
  bool release_known_ = true;
  std::vector<Hardware> hardware_;
  absl::Span<const TypeRowRecord> type_rows_;
  absl::Span<const SectionRecord> sections_;
  absl::Span<const SettingRecord> baseline_;
  absl::Span<const char> strings_;
  std::unique_ptr<Lazy<TableData>[]> tables_;
  Lazy<std::vector<Solution>> by_fingerprint_;
};

}  // namespace gemmlogic
