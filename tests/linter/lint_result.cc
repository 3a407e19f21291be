#include "linter/lint_result.h"

#include "absl/strings/str_cat.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

struct Recorder final : lint::ReportSink {
  void Add(const lint::FileReport& report) override {
    for (const lint::Finding& finding : report.findings) {
      for (const lint::Occurrence& occurrence : finding.occurrences) {
        hits.push_back({std::string(finding.rule->name), finding.severity, report.path,
                        occurrence.position.line, finding.message});
      }
    }
  }
  void Finish(const lint::Totals& /*totals*/) override {}

  std::vector<Hit> hits;
};

}  // namespace

std::vector<Hit> LintResult::Of(absl::string_view rule) const {
  std::vector<Hit> some;
  for (const Hit& hit : hits) {
    if (hit.rule == rule) some.push_back(hit);
  }
  return some;
}

std::string LintResult::Places() const {
  std::string text;
  for (const Hit& hit : hits) {
    absl::StrAppend(&text, hit.file.substr(hit.file.rfind('/') + 1), ":", hit.line, " ", hit.rule,
                    "\n");
  }
  return text;
}

LintResult RunLint(const lint::LintOptions& options) {
  Recorder recorder;
  lint::Totals totals = Must(lint::Lint(options, recorder));
  return {std::move(recorder.hits), std::move(totals)};
}

std::string Replaced(std::string text, absl::string_view from, absl::string_view to) {
  const size_t start = absl::string_view(text).find(from);
  if (start == std::string::npos)
    Fail(absl::NotFoundError(absl::StrCat("no '", from, "' in\n", text)));
  return text.replace(start, from.size(), std::string(to));
}

}  // namespace gemmlogic::test
