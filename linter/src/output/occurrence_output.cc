#include "output/occurrence_output.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"

namespace gemmlogic::lint {

void OccurrenceOutput::Add(const FileReport& report) {
  constexpr size_t kPieceBytes = size_t{1} << 16;
  std::vector<Template> templates;
  std::vector<std::pair<Position, uint32_t>> records;
  for (const Finding& finding : report.findings) {
    for (const Occurrence& occurrence : finding.occurrences) {
      records.emplace_back(occurrence.position, templates.size());
    }
    templates.push_back(TemplateOf(report.path, finding));
  }
  std::ranges::sort(records);

  std::string piece;
  for (const auto& [position, index] : records) {
    const Template& parts = templates[index];
    absl::StrAppend(&piece, Lead(), parts.before_line, position.line, parts.before_column,
                    position.column, parts.end);
    if (piece.size() < kPieceBytes) continue;
    Write(piece);
    piece.clear();
  }
  if (!piece.empty()) Write(piece);
}

}  // namespace gemmlogic::lint
