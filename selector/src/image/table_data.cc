#include "image/table_data.h"

#include <algorithm>

#include "image/version1.h"
#include "image/wire_reader.h"
#include "image_generated.h"

namespace gemmlogic {
namespace {

// Views and checks the arrays that all versions have.
bool ReadCommonParts(const wire::Section& section, TableData& table) {
  const auto valid = [](const auto& record) { return IsValid(record); };
  const auto sound_call = [&](const CallRecord& call) {
    return IsValid(call.call) && call.arguments.Within(table.arguments.size()) &&
           call.unsupported < table.strings.size();
  };
  const auto sound_file = [&](const FileRecord& file) {
    return file.path < table.strings.size() && file.settings.Within(table.settings.size());
  };
  table.use_kd_tree = section.use_kd_tree();
  return View(section.types(), table.types) && View(section.conditions(), table.conditions) &&
         View(section.calls(), table.calls) && View(section.arguments(), table.arguments) &&
         View(section.files(), table.files) && View(section.settings(), table.settings) &&
         View(section.strings(), table.strings) && AreSound(table.strings, table.settings) &&
         std::ranges::all_of(table.types, valid) && std::ranges::all_of(table.conditions, valid) &&
         std::ranges::all_of(table.arguments, valid) &&
         std::ranges::all_of(table.calls, sound_call) &&
         std::ranges::all_of(table.files, sound_file);
}

bool UnpackSolutions(const wire::Section& section, TableData& table) {
  absl::Span<const uint8_t> bytes;
  if (!View(section.solutions(), bytes) ||
      section.solution_count() > bytes.size() / DeltaCoder<SolutionRecord>::kMaskBytes) {
    return false;
  }
  table.unpacked_solutions.reserve(section.solution_count());
  DeltaCoder<SolutionRecord> coder;
  ByteReader deltas(bytes);
  for (uint32_t i = 0; i < section.solution_count(); ++i) {
    table.unpacked_solutions.push_back(coder.Read(deltas));
  }
  table.solutions = table.unpacked_solutions;
  return deltas.done();
}

bool AreSoundSolutions(const TableData& table) {
  return std::ranges::all_of(table.solutions, [&](const SolutionRecord& solution) {
    return solution.type < table.types.size() &&
           solution.conditions.Within(table.conditions.size()) &&
           (solution.call == SolutionRecord::kNoCall || solution.call < table.calls.size()) &&
           solution.file < table.files.size() && solution.unknown_key < table.strings.size() &&
           ImpossibleParameter(solution.spec).empty();
  });
}

bool ReadTextsAndRows(const wire::Section& section, TableData& table) {
  absl::Span<const uint8_t> texts;
  absl::Span<const Word> words;
  absl::Span<const Slice> file_words;
  RowArrays<ViewedArray> rows;
  if (!View(section.texts(), texts) || !View(section.words(), words) ||
      !View(section.file_words(), file_words) || !View(section.runs(), rows.runs) ||
      !View(section.ns(), rows.ns) || !View(section.cells(), rows.cells) ||
      !View(section.depths(), rows.depths) || !View(section.ranges(), rows.ranges) ||
      !View(section.row_solutions(), rows.solutions) || !View(section.row_lines(), rows.lines) ||
      !View(section.row_speeds(), rows.speeds)) {
    return false;
  }
  table.texts = ViewPackedTexts(table, texts, words, file_words);
  return table.texts != nullptr &&
         table.rows.View(rows, Info(table.type).rows, table.solutions.size());
}

}  // namespace

bool ReadSection(const wire::Section& section, uint32_t version, TableData& table) {
  if (!ReadCommonParts(section, table)) return false;
  const bool sound = version == 1
                         ? View(section.v1_solutions(), table.solutions) &&
                               AreSoundSolutions(table) && ReadVersion1TextsAndRows(section, table)
                         : UnpackSolutions(section, table) && AreSoundSolutions(table) &&
                               ReadTextsAndRows(section, table);
  if (!sound) return false;
  for (const SolutionRecord& solution : table.solutions) {
    table.referenced_count += solution.referenced ? 1 : 0;
  }
  table.range_index = RangeIndex(table.rows.ranges());
  table.device_classes = DeviceClasses(table);
  return true;
}

}  // namespace gemmlogic
