#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/linter/output.h"

namespace gemmlogic::lint {
namespace {

// A finding is worded once, and that text is written with the position of each occurrence.
class JsonLines final : public ReportSink {
 public:
  explicit JsonLines(Writer write) : write_(std::move(write)) {}

  void Add(const FileReport& report) override {
    constexpr size_t kPieceBytes = size_t{1} << 16;
    const std::string file = JsonString(report.path);
    // These are the texts before and after the position, for each finding.
    std::vector<std::pair<std::string, std::string>> texts;
    std::vector<std::pair<Position, uint32_t>> records;
    for (const Finding& finding : report.findings) {
      for (const Occurrence& occurrence : finding.occurrences) {
        records.emplace_back(occurrence.position, texts.size());
      }
      texts.emplace_back(
          absl::StrCat(R"({"rule":")", finding.rule->name, R"(","severity":")",
                       Name(finding.severity), R"(","file":)", file, R"(,"line":)"),
          absl::StrCat(R"(,"message":)", JsonString(finding.message), R"(,"fixable":)",
                       finding.edit.kind != Edit::Kind::kNone ? "true" : "false", "}\n"));
    }
    std::ranges::sort(records);

    std::string piece;
    for (const auto& [position, index] : records) {
      absl::StrAppend(&piece, texts[index].first, position.line, R"(,"column":)", position.column,
                      texts[index].second);
      if (piece.size() < kPieceBytes) continue;
      write_(piece);
      piece.clear();
    }
    if (!piece.empty()) write_(piece);
  }

  void Finish(const Totals& /*totals*/) override {}

 private:
  Writer write_;
};

}  // namespace

std::unique_ptr<ReportSink> JsonOutput(Writer write) {
  return std::make_unique<JsonLines>(std::move(write));
}

}  // namespace gemmlogic::lint
