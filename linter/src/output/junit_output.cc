#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/linter/output.h"

namespace gemmlogic::lint {
namespace {

std::string Xml(absl::string_view text) {
  // The last two are valid UTF-8, but not characters of XML.
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"\xEF\xBF\xBE", "?"},
                                               {"\xEF\xBF\xBF", "?"}});
}

// Only an error fails, as for the exit status.
std::string TestCase(const std::string& path, const Finding& finding) {
  const Position position = finding.position();
  const std::string message = Xml(finding.message);
  std::string lines;
  for (const Occurrence& occurrence : finding.occurrences) {
    absl::StrAppend(&lines, lines.empty() ? "" : ", ", occurrence.position.line);
  }
  const std::string details = absl::StrCat(Name(finding.severity), ": ", message, "\n", path,
                                           ", line ", lines, "\n", Xml(finding.rule->fix));
  return absl::StrCat("    <testcase classname=\"", path, "\" name=\"", finding.rule->name, " at ",
                      position.line, ":", position.column, "\" file=\"", path, "\" line=\"",
                      position.line, "\">",
                      finding.severity == Severity::kError
                          ? absl::StrCat("<failure type=\"", finding.rule->name, "\" message=\"",
                                         message, "\">", details, "</failure>")
                          : absl::StrCat("<system-out>", details, "</system-out>"),
                      "</testcase>\n");
}

class Junit final : public ReportSink {
 public:
  explicit Junit(Writer write) : write_(std::move(write)) {}

  void Add(const FileReport& report) override {
    Open();
    const std::string path = Xml(report.path);
    write_(absl::StrCat("  <testsuite name=\"", path, "\" tests=\"",
                        std::max<size_t>(report.findings.size(), 1), "\" failures=\"",
                        std::ranges::count(report.findings, Severity::kError, &Finding::severity),
                        "\" errors=\"0\">\n"));
    if (report.findings.empty()) {
      write_(absl::StrCat("    <testcase classname=\"", path, "\" name=\"lint\"/>\n"));
    }
    for (const Finding& finding : report.findings) write_(TestCase(path, finding));
    write_("  </testsuite>\n");
  }

  void Finish(const Totals& /*totals*/) override {
    Open();
    write_("</testsuites>\n");
  }

 private:
  void Open() {
    if (std::exchange(opened_, true)) return;
    write_("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gemmlogic lint\">\n");
  }

  Writer write_;
  bool opened_ = false;
};

}  // namespace

std::unique_ptr<ReportSink> JunitOutput(Writer write) {
  return std::make_unique<Junit>(std::move(write));
}

}  // namespace gemmlogic::lint
