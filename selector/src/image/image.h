// The bytes of a compiled library: its directory, which is checked on opening, and its tables.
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
#include "image/format.h"
#include "image/lazy.h"
#include "image/table_data.h"

namespace gemmlogic {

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

  // Returns a table, which is checked on its first use and may have an error as its status.
  const TableData& table(uint32_t section) const {
    return tables_[section].Get([&] { return LoadTable(section); });
  }

  // Returns the solutions of all sound tables, sorted by fingerprint.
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
  uint32_t version_ = 0;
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
