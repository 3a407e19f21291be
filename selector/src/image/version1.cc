#include "image/version1.h"

#include <algorithm>

#include "image/wire_reader.h"
#include "image_generated.h"

namespace gemmlogic {
namespace {

// Names stand whole in the strings, and the numbers of settings in an array of their own.
class PlainTexts final : public Texts {
 public:
  PlainTexts(const TableData& table, absl::Span<const uint16_t> setting_ids)
      : table_(table), setting_ids_(setting_ids) {}

  absl::string_view kernel_name(uint32_t slot) const override {
    return table_.text(table_.solutions[slot].kernel_name);
  }
  absl::string_view name(uint32_t slot) const override {
    return table_.text(table_.solutions[slot].name);
  }
  void VisitSettings(uint32_t slot, absl::FunctionRef<void(uint32_t)> visit) const override {
    const SolutionRecord& solution = table_.solutions[slot];
    for (uint16_t id : setting_ids_.subspan(solution.text, solution.setting_count)) visit(id);
  }

 private:
  const TableData& table_;
  absl::Span<const uint16_t> setting_ids_;
};

}  // namespace

bool ReadVersion1TextsAndRows(const wire::Section& section, TableData& table) {
  absl::Span<const uint16_t> setting_ids;
  absl::Span<const RowRecord> rows;
  absl::Span<const SizeKey> upper_bounds;
  const auto has_texts = [&](const SolutionRecord& solution) {
    return std::max(solution.kernel_name, solution.name) < table.strings.size() &&
           Slice{solution.text, solution.setting_count}.Within(setting_ids.size());
  };
  const RowMeaning meaning = Info(table.type).rows;
  if (!View(section.v1_setting_ids(), setting_ids) || !View(section.v1_rows(), rows) ||
      !View(section.v1_upper_bounds(), upper_bounds) ||
      upper_bounds.size() != (meaning == RowMeaning::kRange ? rows.size() : 0) ||
      !std::ranges::all_of(table.solutions, has_texts)) {
    return false;
  }
  table.texts = std::make_unique<PlainTexts>(table, setting_ids);
  table.packed_rows = PackRows(rows, upper_bounds);
  const auto& [runs, ns, cells, depths, ranges, solutions, lines, speeds] = table.packed_rows;
  return table.rows.View({runs, ns, cells, depths, ranges, solutions, lines, speeds}, meaning,
                         table.solutions.size());
}

}  // namespace gemmlogic
