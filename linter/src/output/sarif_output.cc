#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "output/occurrence_output.h"

namespace gemmlogic::lint {
namespace {

std::string Uri(absl::string_view path) {
  std::string uri = absl::StartsWith(path, "/") ? "file://" : "";
  for (const char letter : absl::StripPrefix(path, "./")) {
    if (absl::ascii_isalnum(letter) || absl::StrContains("/-._~", letter)) {
      uri += letter;
    } else {
      const auto byte = static_cast<unsigned char>(letter);
      uri += absl::AsciiStrToUpper(absl::StrCat("%", absl::Hex(byte, absl::kZeroPad2)));
    }
  }
  return uri;
}

std::string Message(absl::string_view text) {
  return absl::StrCat(R"({"text":)", JsonString(text), "}");
}

std::string Descriptor(const RuleInfo& rule) {
  return absl::StrCat(R"({"id":")", rule.name, R"(","shortDescription":)", Message(rule.what),
                      R"(,"fullDescription":)", Message(rule.why), R"(,"help":)", Message(rule.fix),
                      R"(,"defaultConfiguration":{"level":")", Name(rule.severity), R"("}})");
}

std::string Opening() {
  std::vector<std::string> rules;
  for (const RuleInfo* rule : Rules()) rules.push_back(Descriptor(*rule));
  return absl::StrCat(
      R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)",
      R"("runs":[{"tool":{"driver":{"name":"gemmlogic","version":")", GEMMLOGIC_VERSION,
      R"(","rules":[)", "\n", absl::StrJoin(rules, ",\n"), "\n", R"(]}},"results":[)", "\n");
}

class Sarif final : public OccurrenceOutput {
 public:
  using OccurrenceOutput::OccurrenceOutput;

  void Finish(const Totals& /*totals*/) override {
    Write(absl::StrCat(opened_ ? "\n" : opening_, "]}]}\n"));
  }

 private:
  absl::string_view Lead() override {
    if (std::exchange(opened_, true)) return ",\n";
    return opening_;
  }

  Template TemplateOf(const std::string& path, const Finding& finding) const override {
    return {
        absl::StrCat(R"({"ruleId":")", finding.rule->name, R"(","ruleIndex":)",
                     std::ranges::find(Rules(), finding.rule) - Rules().begin(), R"(,"level":")",
                     Name(finding.severity), R"(","message":)", Message(finding.message),
                     R"(,"locations":[{"physicalLocation":{"artifactLocation":{"uri":")", Uri(path),
                     R"("},"region":{"startLine":)"),
        R"(,"startColumn":)", "}}}]}"};
  }

  const std::string opening_ = Opening();
  bool opened_ = false;
};

}  // namespace

std::unique_ptr<ReportSink> SarifOutput(Writer write) {
  return std::make_unique<Sarif>(std::move(write));
}

}  // namespace gemmlogic::lint
