#include <array>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/linter/output.h"
#include "output/wording.h"

namespace gemmlogic::lint {
namespace {

// Unless all are asked for, so many findings of a rule with one severity are shown in full. Each
// further error gets one line, and the rest are only counted.
constexpr size_t kExamples = 3;

// Styles are the parameters of ANSI escape codes.
constexpr absl::string_view kBold = "1";
constexpr absl::string_view kFaint = "2";
constexpr absl::string_view kBoldRed = "1;31";
constexpr absl::string_view kBoldYellow = "1;33";
constexpr absl::string_view kBoldCyan = "1;36";

absl::string_view StyleOf(Severity severity) {
  if (severity == Severity::kError) return kBoldRed;
  return severity == Severity::kWarning ? kBoldYellow : kBoldCyan;
}

// Returns the place of `severity` in the counts of Totals::by_rule.
size_t Index(Severity severity) { return static_cast<size_t>(severity); }

std::string CountsByRule(const Totals& totals) {
  std::string text = absl::StrFormat("%-24s %9s %9s %9s\n", "rule", "errors", "warnings", "notes");
  for (const auto& [rule, counts] : totals.by_rule) {
    absl::StrAppendFormat(&text, "%-24s %9d %9d %9d\n", rule, counts[Index(Severity::kError)],
                          counts[Index(Severity::kWarning)], counts[Index(Severity::kNote)]);
  }
  return text;
}

class Text final : public ReportSink {
 public:
  Text(Writer write, bool color, Detail detail)
      : write_(std::move(write)), color_(color), detail_(detail) {}

  void Add(const FileReport& report) override {
    if (detail_ == Detail::kStatistics) return;
    const std::string path = PrintableLine(report.path);
    std::string others;
    for (const Finding& finding : report.findings) {
      const bool is_error = finding.severity == Severity::kError;
      if (!is_error && detail_ == Detail::kErrors) continue;
      const size_t earlier = seen_[{finding.rule, finding.severity}]++;
      const bool in_full = detail_ == Detail::kAll || earlier < kExamples;
      if (!in_full && !is_error) {
        hidden_[Index(finding.severity)] += finding.occurrences.size();
        continue;
      }
      std::string& text = is_error ? errors_ : others;
      AppendFinding(path, finding, in_full, text);
      if (earlier == 0) {
        absl::StrAppend(&text, "  ", Styled(kFaint, "hint:"), " ", finding.rule->fix, "\n");
      }
    }
    if (others.empty()) return;
    wrote_others_ = true;
    write_(others);
  }

  void Finish(const Totals& totals) override {
    std::vector<std::string> hidden;
    for (const Severity severity : {Severity::kWarning, Severity::kNote}) {
      const uint64_t count = hidden_[Index(severity)];
      if (count == 0) continue;
      hidden.push_back(Counted(count, absl::StrCat("more ", Name(severity)), Digits::kPlain));
    }
    if (!hidden.empty()) {
      write_(absl::StrCat("... and ", absl::StrJoin(hidden, " and "), "; --all shows them.\n"));
    }
    if (wrote_others_) write_("\n");
    if (!errors_.empty()) write_(errors_ + "\n");
    if (!totals.by_rule.empty() && detail_ != Detail::kErrors) write_(CountsByRule(totals) + "\n");
    write_(Styled(kBold, Summary(totals)) + "\n");
  }

 private:
  std::string Styled(absl::string_view style, absl::string_view text) const {
    return color_ ? absl::StrCat("\x1b[", style, "m", text, "\x1b[0m") : std::string(text);
  }

  void AppendFinding(const std::string& path, const Finding& finding, bool with_excerpt,
                     std::string& text) const {
    const Position position = finding.position();
    const absl::string_view style = StyleOf(finding.severity);
    absl::StrAppend(&text,
                    Styled(kBold, absl::StrCat(path, ":", position.line, ":", position.column)),
                    ": ", Styled(style, Name(finding.severity)), ": ", finding.message, " [",
                    finding.rule->name, "]", Repeats(finding), "\n");
    if (!with_excerpt || finding.excerpt.text.empty()) return;
    const std::string number = absl::StrCat("  ", position.line);
    absl::StrAppend(&text, Styled(kFaint, number + " |"), " ", finding.excerpt.text, "\n",
                    std::string(number.size() + 1, ' '), Styled(kFaint, "|"),
                    std::string(finding.excerpt.caret + 1, ' '), Styled(style, "^"), "\n");
  }

  Writer write_;
  bool color_;
  Detail detail_;
  std::map<std::pair<const RuleInfo*, Severity>, size_t> seen_;
  std::array<uint64_t, 3> hidden_ = {};
  bool wrote_others_ = false;
  // The errors are held back, to stand where the reader's eye is when the run ends.
  std::string errors_;
};

}  // namespace

std::unique_ptr<ReportSink> TextOutput(Writer write, bool color) {
  return TextOutput(std::move(write), color, Detail::kFitted);
}

std::unique_ptr<ReportSink> TextOutput(Writer write, bool color, Detail detail) {
  return std::make_unique<Text>(std::move(write), color, detail);
}

std::string Summary(const Totals& totals) {
  const auto counted = [&](Severity severity) {
    return Counted(totals.Count(severity), Name(severity), Digits::kPlain);
  };
  std::string content = Counted(totals.solutions, "solution", Digits::kPlain);
  if (totals.unchanged != 0) {
    content = absl::StrCat(totals.unchanged, " unchanged, and ", content, " in the rest");
  }
  std::string text = absl::StrCat("Checked ", Counted(totals.files, "file", Digits::kPlain), " (",
                                  content, "): ", counted(Severity::kError), ", ",
                                  counted(Severity::kWarning), ", ", counted(Severity::kNote), ".");
  if (totals.accepted != 0) absl::StrAppend(&text, " Accepted ", totals.accepted, " as known.");
  if (totals.fixed != 0) absl::StrAppend(&text, " Fixed ", totals.fixed, ".");
  if (totals.fixable != 0) absl::StrAppend(&text, " --fix can mend ", totals.fixable, ".");
  return text;
}

}  // namespace gemmlogic::lint
