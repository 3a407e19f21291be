#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "output/occurrence_output.h"

namespace gemmlogic::lint {
namespace {

class JsonLines final : public OccurrenceOutput {
 public:
  using OccurrenceOutput::OccurrenceOutput;

 private:
  Template TemplateOf(const std::string& path, const Finding& finding) const override {
    return {absl::StrCat(R"({"rule":")", finding.rule->name, R"(","severity":")",
                         Name(finding.severity), R"(","file":)", JsonString(path), R"(,"line":)"),
            R"(,"column":)",
            absl::StrCat(R"(,"message":)", JsonString(finding.message), R"(,"fixable":)",
                         finding.edit.kind != Edit::Kind::kNone ? "true" : "false", "}\n")};
  }
};

}  // namespace

std::unique_ptr<ReportSink> JsonOutput(Writer write) {
  return std::make_unique<JsonLines>(std::move(write));
}

}  // namespace gemmlogic::lint
