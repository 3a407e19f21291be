#include "builder/section_writer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <span>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "builder/wire_writer.h"
#include "image_generated.h"

namespace gemmlogic {
namespace {

class SectionWriter {
 public:
  explicit SectionWriter(LibraryType type) : kind_(Info(type)) {}

  void Add(const Digest& file) {
    use_kd_tree_ = use_kd_tree_ || file.use_kd_tree;
    const auto type = static_cast<uint32_t>(std::ranges::find(types_, file.type) - types_.begin());
    if (type == types_.size()) types_.push_back(file.type);
    for (size_t i = 0; i < file.rows.size(); ++i) {
      merged_rows_.push_back({&file.rows[i],
                              file.upper_bounds.empty() ? nullptr : &file.upper_bounds[i],
                              static_cast<uint32_t>(solutions_.size()), file.row_lines[i]});
    }
    for (const Digest::Solution& solution : file.solutions) Add(solution, type);
    files_.push_back(
        {strings_.Add(file.path),
         {static_cast<uint32_t>(settings_.size()), static_cast<uint32_t>(file.settings.size())}});
    for (const Parameter& setting : file.settings) settings_.push_back(strings_.Add(setting));
  }

  // An upper bound, for FlatBuffers' limit.
  size_t Size() const {
    const auto bytes = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
    return 1024 +
           merged_rows_.size() *
               (sizeof(RowRecord) + (kind_.rows == RowMeaning::kRange ? sizeof(SizeKey) : 0)) +
           bytes(solutions_, types_, conditions_, calls_, arguments_, files_, settings_,
                 setting_ids_, strings_.bytes());
  }

  std::string Finish(bool installed) && {
    flatbuffers::FlatBufferBuilder builder(Size());
    SortRows(installed);
    std::vector<RowRecord> rows;
    std::vector<SizeKey> upper_bounds;
    rows.reserve(merged_rows_.size());
    for (const auto& [row, upper, first_solution, line] : merged_rows_) {
      rows.push_back(
          {row->size, first_solution + row->solution, line, std::bit_cast<uint32_t>(row->speed)});
      if (upper != nullptr) upper_bounds.push_back(*upper);
    }
    // Braces fix the order of evaluation, and with it the bytes.
    const std::tuple arrays{WriteRecords(builder, solutions_),
                            WriteRecords(builder, types_),
                            WriteRecords(builder, rows),
                            WriteRecords(builder, upper_bounds),
                            WriteRecords(builder, conditions_),
                            WriteRecords(builder, calls_),
                            WriteRecords(builder, arguments_),
                            WriteRecords(builder, files_),
                            WriteRecords(builder, settings_),
                            WriteRecords(builder, setting_ids_),
                            WriteRecords(builder, strings_.bytes())};
    builder.Finish(std::apply(
        [&](auto... offsets) { return wire::CreateSection(builder, use_kd_tree_, offsets...); },
        arrays));
    return FinishedBytes(builder);
  }

 private:
  struct MergedRow {
    const TableRow* row;
    const SizeKey* upper;
    uint32_t first_solution;
    uint32_t line;
  };

  void Add(const Digest::Solution& solution, uint32_t type) {
    SolutionRecord record = solution.record;
    record.type = type;
    record.file = static_cast<uint32_t>(files_.size());
    record.kernel_name = strings_.Add(solution.kernel_name);
    record.name = strings_.Add(solution.name);
    record.unknown_key = strings_.Add(solution.unknown_key);
    record.conditions = Append(conditions_, solution.conditions);
    record.first_setting_id = Append(setting_ids_, solution.settings).first;
    record.setting_count = static_cast<uint16_t>(solution.settings.size());
    if (const std::optional<CustomKernel>& custom = solution.custom) {
      record.call = static_cast<uint32_t>(calls_.size());
      calls_.push_back(
          {custom->call, Append(arguments_, custom->arguments), strings_.Add(custom->unsupported)});
    }
    solutions_.push_back(record);
  }

  // Compares keys as they are written, which for a range is each lower bound and then its upper
  // one.
  static std::strong_ordering CompareKeys(const MergedRow& a, const MergedRow& b) {
    for (size_t i = 0; i < a.row->size.size(); ++i) {
      if (a.row->size[i] != b.row->size[i]) return a.row->size[i] <=> b.row->size[i];
      if (a.upper != nullptr && (*a.upper)[i] != (*b.upper)[i])
        return (*a.upper)[i] <=> (*b.upper)[i];
    }
    return std::strong_ordering::equal;
  }

  // Upstream's build stores the rows in a stable order of their keys, and its library sorts them
  // again on loading, the faster first, with std::sort. That is not stable, and which of two equal
  // rows comes first decides answers. So the same call is made here on the same sequence, which
  // gives the same order with the same standard library, libstdc++. A test notices any other.
  void SortRows(bool installed) {
    std::ranges::stable_sort(merged_rows_, [installed](const MergedRow& a, const MergedRow& b) {
      return installed ? a.row->precedence < b.row->precedence : CompareKeys(a, b) < 0;
    });
    const auto speed = [this](const MergedRow& merged) {
      return kind_.orders_by_speed && !std::isnan(merged.row->speed) ? merged.row->speed : 0;
    };
    std::sort(merged_rows_.begin(), merged_rows_.end(),
              [&](const MergedRow& a, const MergedRow& b) {
                const std::strong_ordering order = CompareKeys(a, b);
                return order < 0 || (order == 0 && speed(a) > speed(b));
              });
  }

  const LibraryTypeInfo& kind_;
  bool use_kd_tree_ = false;
  std::vector<MergedRow> merged_rows_;
  std::vector<SolutionRecord> solutions_;
  std::vector<ProblemType> types_;
  std::vector<SizeCondition> conditions_;
  std::vector<CallRecord> calls_;
  std::vector<CustomArgument> arguments_;
  std::vector<FileRecord> files_;
  std::vector<SettingRecord> settings_;
  std::vector<uint16_t> setting_ids_;
  StringPool strings_;
};

}  // namespace

absl::StatusOr<std::string> WriteSection(absl::Span<const Digest* const> files, bool installed) {
  SectionWriter writer(files.front()->library_type);
  for (const Digest* file : files) {
    writer.Add(*file);
    if (writer.Size() >= FLATBUFFERS_MAX_BUFFER_SIZE - kSectionAlignment) {
      return absl::ResourceExhaustedError(
          absl::StrCat(file->path, ": the table that it merges into passes the limit of 2 GiB"));
    }
  }
  return std::move(writer).Finish(installed);
}

}  // namespace gemmlogic
