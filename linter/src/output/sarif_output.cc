#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "output/shortlist.h"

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

std::string Result(const Shortlist::Item& item) {
  return absl::StrCat(R"({"ruleId":")", item.rule->name, R"(","ruleIndex":)",
                      std::ranges::find(Rules(), item.rule) - Rules().begin(), R"(,"level":")",
                      Name(item.severity), R"(","message":)", Message(item.message),
                      R"(,"occurrenceCount":)", item.occurrences,
                      R"(,"locations":[{"physicalLocation":{"artifactLocation":{"uri":")",
                      Uri(item.path), R"("},"region":{"startLine":)", item.position.line,
                      R"(,"startColumn":)", item.position.column, "}}}]}");
}

class Sarif final : public ReportSink {
 public:
  // GitHub shows 5,000 results of a run, and refuses one with 25,000.
  static constexpr size_t kMostResults = 4900;

  Sarif(Writer write, Detail detail)
      : write_(std::move(write)),
        shortlist_(detail, kMostResults, {kMostResults, kMostResults, kMostResults}) {}

  void Add(const FileReport& report) override { shortlist_.Add(report); }

  void Finish(const Totals& /*totals*/) override {
    const Shortlist::Choice choice = std::move(shortlist_).Choose();
    write_(Opening());
    for (const Shortlist::Item& item : choice.items) {
      write_(Result(item) + (&item == &choice.items.back() ? "\n" : ",\n"));
    }
    write_("]");
    if (!choice.left_out.empty()) {
      write_(absl::StrCat(R"(,"invocations":[{"executionSuccessful":true,)",
                          R"("toolExecutionNotifications":[{"level":"warning","message":)",
                          Message(choice.left_out), "}]}]"));
    }
    write_("}]}\n");
  }

 private:
  Writer write_;
  Shortlist shortlist_;
};

}  // namespace

std::unique_ptr<ReportSink> SarifOutput(Writer write) {
  return SarifOutput(std::move(write), Detail::kFitted);
}

std::unique_ptr<ReportSink> SarifOutput(Writer write, Detail detail) {
  return std::make_unique<Sarif>(std::move(write), detail);
}

}  // namespace gemmlogic::lint
