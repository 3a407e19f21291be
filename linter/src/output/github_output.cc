#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "output/occurrence_output.h"

namespace gemmlogic::lint {
namespace {

std::string Data(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}});
}

std::string Property(absl::string_view text) {
  return absl::StrReplaceAll(Data(text), {{":", "%3A"}, {",", "%2C"}});
}

class Annotations final : public OccurrenceOutput {
 public:
  using OccurrenceOutput::OccurrenceOutput;

 private:
  Template TemplateOf(const std::string& path, const Finding& finding) const override {
    return {
        absl::StrCat("::", finding.severity == Severity::kNote ? "notice" : Name(finding.severity),
                     " file=", Property(absl::StripPrefix(path, "./")), ",line="),
        ",col=",
        absl::StrCat(",title=", finding.rule->name,
                     "::", Data(absl::StrCat(finding.message, "\n", finding.rule->fix)), "\n")};
  }
};

}  // namespace

std::unique_ptr<ReportSink> GithubOutput(Writer write) {
  return std::make_unique<Annotations>(std::move(write));
}

}  // namespace gemmlogic::lint
