#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/linter/output.h"

namespace gemmlogic::lint {
namespace {

// The lines of so many repeats of a finding are listed.
constexpr size_t kRepeatsListed = 3;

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

// Returns how many different messages of one rule and severity are shown for one file.
size_t MessagesShown(Severity severity) {
  constexpr size_t kErrorsShown = 20;
  constexpr size_t kOthersShown = 3;
  return severity == Severity::kError ? kErrorsShown : kOthersShown;
}

// Returns the place of `severity` in the counts of Totals::by_rule.
size_t Index(Severity severity) { return static_cast<size_t>(severity); }

std::string Counted(uint64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Repeats(const Finding& finding) {
  const size_t count = finding.occurrences.size();
  if (count == 1) return "";
  std::string text = absl::StrCat(" (", count, " times; also at line", count > 2 ? "s " : " ");
  for (size_t i = 1; i < std::min(count, kRepeatsListed + 1); ++i) {
    absl::StrAppend(&text, i == 1 ? "" : ", ", finding.occurrences[i].position.line);
  }
  return text + (count > kRepeatsListed + 1 ? ", ...)" : ")");
}

class Text final : public ReportSink {
 public:
  Text(Writer write, bool color) : write_(std::move(write)), color_(color) {}

  void Add(const FileReport& report) override {
    struct Tally {
      size_t shown = 0;
      uint64_t hidden = 0;
    };
    std::map<std::pair<absl::string_view, Severity>, Tally> tallies;
    const std::string path = Printable(report.path);
    std::string text;
    for (const Finding& finding : report.findings) {
      Tally& tally = tallies[{finding.rule->name, finding.severity}];
      if (tally.shown == MessagesShown(finding.severity)) {
        tally.hidden += finding.occurrences.size();
        continue;
      }
      AppendFinding(path, finding, text);
      if (tally.shown++ == 0) {
        absl::StrAppend(&text, "  ", Styled(kFaint, "hint:"), " ", finding.rule->fix, "\n");
      }
    }
    for (const auto& [kind, tally] : tallies) {
      if (tally.hidden == 0) continue;
      absl::StrAppend(&text, Styled(kBold, path), ": ",
                      Counted(tally.hidden, absl::StrCat("more ", Name(kind.second))), " [",
                      kind.first, "]; --format json lists all\n");
    }
    if (!text.empty()) write_(text + "\n");
  }

  void Finish(const Totals& totals) override {
    std::string text;
    if (!totals.by_rule.empty()) {
      text = absl::StrFormat("%-24s %9s %9s %9s\n", "rule", "errors", "warnings", "notes");
    }
    for (const auto& [rule, counts] : totals.by_rule) {
      absl::StrAppendFormat(&text, "%-24s %9d %9d %9d\n", rule, counts[Index(Severity::kError)],
                            counts[Index(Severity::kWarning)], counts[Index(Severity::kNote)]);
    }
    write_(absl::StrCat(text, text.empty() ? "" : "\n", Styled(kBold, Summary(totals)), "\n"));
  }

 private:
  std::string Styled(absl::string_view style, absl::string_view text) const {
    return color_ ? absl::StrCat("\x1b[", style, "m", text, "\x1b[0m") : std::string(text);
  }

  void AppendFinding(const std::string& path, const Finding& finding, std::string& text) const {
    const Position position = finding.position();
    const absl::string_view style = StyleOf(finding.severity);
    absl::StrAppend(&text,
                    Styled(kBold, absl::StrCat(path, ":", position.line, ":", position.column)),
                    ": ", Styled(style, Name(finding.severity)), ": ", finding.message, " [",
                    finding.rule->name, "]", Repeats(finding), "\n");
    if (finding.excerpt.text.empty()) return;
    const std::string number = absl::StrCat("  ", position.line);
    absl::StrAppend(&text, Styled(kFaint, number + " |"), " ", finding.excerpt.text, "\n",
                    std::string(number.size() + 1, ' '), Styled(kFaint, "|"),
                    std::string(finding.excerpt.caret + 1, ' '), Styled(style, "^"), "\n");
  }

  Writer write_;
  bool color_;
};

}  // namespace

std::unique_ptr<ReportSink> TextOutput(Writer write, bool color) {
  return std::make_unique<Text>(std::move(write), color);
}

std::string Summary(const Totals& totals) {
  std::string text = absl::StrCat("Checked ", Counted(totals.files, "file"), " (",
                                  Counted(totals.solutions, "solution"),
                                  "): ", Counted(totals.Count(Severity::kError), "error"), ", ",
                                  Counted(totals.Count(Severity::kWarning), "warning"), ", ",
                                  Counted(totals.Count(Severity::kNote), "note"), ".");
  if (totals.accepted != 0) absl::StrAppend(&text, " Accepted ", totals.accepted, " as known.");
  if (totals.fixed != 0) absl::StrAppend(&text, " Fixed ", totals.fixed, ".");
  if (totals.fixable != 0) absl::StrAppend(&text, " --fix can mend ", totals.fixable, ".");
  return text;
}

}  // namespace gemmlogic::lint
