#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "output/shortlist.h"

namespace gemmlogic::lint {
namespace {

std::string Data(absl::string_view text) {
  return Printable(absl::StrReplaceAll(text, {{"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}}));
}

std::string Property(absl::string_view text) {
  return absl::StrReplaceAll(Data(text), {{":", "%3A"}, {",", "%2C"}});
}

class Annotations final : public ReportSink {
 public:
  // GitHub shows ten annotations of each level for a step. One notice is kept for what is left out.
  static constexpr size_t kMostOfALevel = 10;

  Annotations(Writer write, Detail detail)
      : write_(std::move(write)),
        shortlist_(detail, SIZE_MAX, {kMostOfALevel - 1, kMostOfALevel, kMostOfALevel}) {}

  void Add(const FileReport& report) override { shortlist_.Add(report); }

  void Finish(const Totals& /*totals*/) override {
    const Shortlist::Choice choice = std::move(shortlist_).Choose();
    for (const Shortlist::Item& item : choice.items) {
      write_(absl::StrCat("::", item.severity == Severity::kNote ? "notice" : Name(item.severity),
                          " file=", Property(absl::StripPrefix(item.path, "./")),
                          ",line=", item.position.line, ",col=", item.position.column,
                          ",title=", item.rule->name,
                          "::", Data(absl::StrCat(item.message, "\n", item.rule->fix)), "\n"));
    }
    if (!choice.left_out.empty())
      write_(absl::StrCat("::notice title=gemmlogic lint::", choice.left_out, "\n"));
  }

 private:
  Writer write_;
  Shortlist shortlist_;
};

}  // namespace

std::unique_ptr<ReportSink> GithubOutput(Writer write) {
  return GithubOutput(std::move(write), Detail::kFitted);
}

std::unique_ptr<ReportSink> GithubOutput(Writer write, Detail detail) {
  return std::make_unique<Annotations>(std::move(write), detail);
}

}  // namespace gemmlogic::lint
