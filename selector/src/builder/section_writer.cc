#include "builder/section_writer.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "builder/row_order.h"
#include "builder/wire_writer.h"
#include "image/rows.h"
#include "image_generated.h"

namespace gemmlogic {
namespace {

uint32_t SizeOf(const auto& array) { return static_cast<uint32_t>(array.size()); }

class SectionWriter {
 public:
  explicit SectionWriter(size_t row_count) { rows_.reserve(row_count); }

  void Add(const Digest& file) {
    use_kd_tree_ = use_kd_tree_ || file.use_kd_tree;
    AddRows(file);
    AddSolutions(file);
    for (CallRecord call : file.calls) {
      call.arguments.first += SizeOf(arguments_);
      call.unsupported = strings_.Add(file.phrases[call.unsupported]);
      calls_.push_back(call);
    }
    Append(arguments_, file.arguments);
    Append(conditions_, file.conditions);
    Append(texts_, file.texts);
    file_words_.push_back(Append(words_, file.words));
    files_.push_back({strings_.Add(file.path), {SizeOf(settings_), SizeOf(file.settings)}});
    for (const Parameter& setting : file.settings) settings_.push_back(strings_.Add(setting));
  }

  absl::StatusOr<std::string> Finish(const Digest& first_file, bool installed) && {
    SortRows(Info(first_file.library_type), installed, rows_, upper_bounds_);
    const RowArrays<OwnedArray> rows = PackRows(std::exchange(rows_, {}), upper_bounds_);

    // Each array is followed by the function that makes it a field of the section.
    using Fields = wire::SectionBuilder;
    const auto field = [](const auto& array, auto add) {
      return std::pair(std::as_bytes(std::span(array)), add);
    };
    const std::array fields = {field(types_, &Fields::add_types),
                               field(conditions_, &Fields::add_conditions),
                               field(calls_, &Fields::add_calls),
                               field(arguments_, &Fields::add_arguments),
                               field(files_, &Fields::add_files),
                               field(settings_, &Fields::add_settings),
                               field(strings_.bytes(), &Fields::add_strings),
                               field(solutions_, &Fields::add_solutions),
                               field(texts_, &Fields::add_texts),
                               field(words_, &Fields::add_words),
                               field(file_words_, &Fields::add_file_words),
                               field(rows.lines, &Fields::add_row_lines),
                               field(rows.speeds, &Fields::add_row_speeds),
                               field(rows.solutions, &Fields::add_row_solutions),
                               field(rows.ranges, &Fields::add_ranges),
                               field(rows.depths, &Fields::add_depths),
                               field(rows.cells, &Fields::add_cells),
                               field(rows.ns, &Fields::add_ns),
                               field(rows.runs, &Fields::add_runs)};
    size_t bytes = 1024;  // This is more than FlatBuffers adds.
    for (const auto& [array, add] : fields) bytes += array.size();
    if (bytes >= FLATBUFFERS_MAX_BUFFER_SIZE) {
      return absl::ResourceExhaustedError(absl::StrCat(
          first_file.path, ": the table that it merges into passes the limit of 2 GiB"));
    }
    flatbuffers::FlatBufferBuilder builder(bytes);
    std::array<ArrayOffset, fields.size()> offsets;
    for (size_t i = 0; i < fields.size(); ++i) offsets[i] = WriteRecords(builder, fields[i].first);
    Fields section(builder);
    for (size_t i = 0; i < fields.size(); ++i) (section.*fields[i].second)(offsets[i]);
    section.add_solution_count(solution_count_);
    section.add_use_kd_tree(use_kd_tree_);
    builder.Finish(section.Finish());
    return FinishedBytes(builder);
  }

 private:
  void AddRows(const Digest& file) {
    DeltaCoder<RowRecord> coder;
    ByteReader deltas(file.rows);
    for (size_t i = 0; i < file.row_count; ++i) {
      rows_.emplace_back(coder.Read(deltas)).solution += solution_count_;
    }
    Append(upper_bounds_, file.upper_bounds);
  }

  // The file's other arrays are still to be added.
  void AddSolutions(const Digest& file) {
    const auto type = static_cast<uint32_t>(std::ranges::find(types_, file.type) - types_.begin());
    if (type == types_.size()) types_.push_back(file.type);
    for (SolutionRecord record : file.solutions) {
      record.type = type;
      record.file = SizeOf(files_);
      record.conditions.first += SizeOf(conditions_);
      if (record.call != SolutionRecord::kNoCall) record.call += SizeOf(calls_);
      record.text += SizeOf(texts_);
      if (record.unknown_key != 0)
        record.unknown_key = strings_.Add(file.phrases[record.unknown_key]);
      solution_coder_.Write(record, solutions_);
    }
    solution_count_ += SizeOf(file.solutions);
  }

  bool use_kd_tree_ = false;
  std::vector<RowRecord> rows_;
  std::vector<SizeKey> upper_bounds_;
  uint32_t solution_count_ = 0;
  DeltaCoder<SolutionRecord> solution_coder_;
  ByteString solutions_;
  std::vector<ProblemType> types_;
  std::vector<SizeCondition> conditions_;
  std::vector<CallRecord> calls_;
  std::vector<CustomArgument> arguments_;
  std::vector<FileRecord> files_;
  std::vector<SettingRecord> settings_;
  StringPool strings_;
  ByteString texts_;
  std::vector<Word> words_;
  std::vector<Slice> file_words_;
};

}  // namespace

absl::StatusOr<std::string> WriteSection(absl::Span<const Digest* const> files, bool installed) {
  size_t row_count = 0;
  for (const Digest* file : files) row_count += file->row_count;
  SectionWriter writer(row_count);
  for (const Digest* file : files) writer.Add(*file);
  return std::move(writer).Finish(*files.front(), installed);
}

}  // namespace gemmlogic
