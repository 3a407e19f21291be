#include "gemmlogic/linter/linter.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "collector.h"
#include "file_linter.h"
#include "gate/baseline.h"
#include "gate/known_bugs.h"
#include "gate/past.h"
#include "gate/settings_file.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

// Upstream's spellings: "all", "gfx942:xnack+", "gfx950[cu=128]".
absl::StatusOr<std::vector<const Target*>> ParseTargets(const std::vector<std::string>& names) {
  std::vector<const Target*> targets;
  for (const std::string& written : names) {
    const std::string name = absl::AsciiStrToLower(absl::StripAsciiWhitespace(written));
    if (name == "all") return std::vector<const Target*>();
    if (name.empty()) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(targets.emplace_back(), ParseTarget(name.substr(0, name.find('['))));
  }
  return targets;
}

class LintRun {
 public:
  LintRun(const LintOptions& options, RuleSet rules, ReportSink& sink)
      : options_(options),
        rules_(std::move(rules)),
        sink_(sink),
        linter_({.options = options, .rules = rules_, .known_bugs = &known_bugs_}) {}

  absl::StatusOr<Totals> Run() && {
    GEMMLOGIC_RETURN_IF_ERROR(OpenSources());
    GEMMLOGIC_RETURN_IF_ERROR(ReadGateFiles());
    if (!options_.since.empty()) GEMMLOGIC_RETURN_IF_ERROR(past_.emplace().Check(linter_, inputs_));

    summaries_.resize(inputs_.files.size());
    ParallelFor(inputs_.files.size(), options_.jobs, [&](size_t index) { LintFile(index); });
    if (totals_.files == 0 && totals_.by_rule.empty()) return NothingToLint();
    LintTree();
    ReportStaleEntries();
    if (!options_.write_baseline.empty() && failure_.ok()) {
      GEMMLOGIC_RETURN_IF_ERROR(baseline_.Write(options_.write_baseline));
    }
    sink_.Finish(totals_);
    GEMMLOGIC_RETURN_IF_ERROR(failure_);
    return std::move(totals_);
  }

 private:
  absl::Status OpenSources() {
    GEMMLOGIC_ASSIGN_OR_RETURN(linter_.targets, ParseTargets(options_.architectures));
    GEMMLOGIC_ASSIGN_OR_RETURN(inputs_, OpenInputs(options_));
    if (options_.kernels.empty()) return absl::OkStatus();
    GEMMLOGIC_ASSIGN_OR_RETURN(auto tree, OpenSourceTree(options_.kernels));
    linter_.kernels = &kernels_.emplace(std::move(tree));
    return absl::OkStatus();
  }

  absl::Status ReadGateFiles() {
    if (!options_.baseline.empty() && options_.write_baseline.empty()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(baseline_file_, SettingsFile::Read(options_.baseline));
      GEMMLOGIC_RETURN_IF_ERROR(baseline_.Read(*baseline_file_));
    }
    // As upstream has it, a missing file means no known bugs.
    if (Exists(options_.known_bugs)) {
      GEMMLOGIC_ASSIGN_OR_RETURN(known_bugs_file_, SettingsFile::Read(options_.known_bugs));
      GEMMLOGIC_RETURN_IF_ERROR(known_bugs_.Read(*known_bugs_file_));
    }
    return absl::OkStatus();
  }

  absl::Status NothingToLint() const {
    return absl::NotFoundError(absl::StrCat(
        absl::StrJoin(options_.paths, ", "), ": no logic file (*.yaml)",
        linter_.targets.empty() ? "" : " for " + absl::StrJoin(options_.architectures, " or ")));
  }

  // Takes out the findings that are not to be reported, and counts the accepted ones.
  uint64_t Sift(const Input& input, std::vector<Finding>& findings) {
    if (past_) past_->findings().Subtract(input, findings);
    if (options_.write_baseline.empty()) return baseline_.Subtract(input, findings);
    baseline_.Add(input.name, findings);
    uint64_t accepted = 0;
    for (const Finding& finding : findings) accepted += finding.occurrences.size();
    findings.clear();
    return accepted;
  }

  void LintFile(size_t index) {
    using Task = FileLinter::Task;
    const Input& input = inputs_.files[index];
    const Task task = past_ && past_->unchanged(index) ? Task::kSummarize
                      : options_.fix                   ? Task::kFix
                                                       : Task::kCheck;
    Outcome outcome = linter_.Run(input, task);
    if (outcome.failure.ok()) outcome.accepted += Sift(input, outcome.findings);
    if (outcome.summary && !past_) baseline_.MarkChecked(input, rules_);
    Arrange(outcome.findings, std::string(std::move(outcome.text)));
    summaries_[index] = std::exchange(outcome.summary, std::nullopt);
    Deliver(index, std::move(outcome));
  }

  // Holds an outcome back until those before it have come.
  void Deliver(size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(index, std::move(outcome));
    while (auto next = waiting_.extract(delivered_)) {
      Outcome& ready = next.mapped();
      const Input& input = inputs_.files[delivered_++];
      totals_.files += ready.is_logic ? 1 : 0;
      totals_.solutions += ready.solutions;
      totals_.accepted += ready.accepted;
      totals_.fixed += ready.fixed;
      failure_.Update(ready.failure);
      if (ready.is_logic || !ready.findings.empty()) Emit(input.path, std::move(ready.findings));
    }
    if (options_.progress) options_.progress(delivered_ + waiting_.size(), inputs_.files.size());
  }

  void Emit(const std::string& path, std::vector<Finding> findings) {
    for (const Finding& finding : findings) {
      const size_t count = finding.occurrences.size();
      totals_.by_rule[finding.rule->name][static_cast<size_t>(finding.severity)] += count;
      if (finding.edit.kind != Edit::Kind::kNone && !options_.fix) totals_.fixable += count;
    }
    sink_.Add({path, std::move(findings)});
  }

  void LintTree() {
    if (past_) past_->CheckTree(summaries_, rules_);
    Tree::Files tree;
    for (const auto& summary : summaries_) tree.push_back(summary ? &*summary : nullptr);
    std::vector<std::vector<Finding>> all = CheckTree(tree, rules_);
    for (size_t i = 0; i < all.size(); ++i) {
      std::vector<Finding>& findings = all[i];
      if (findings.empty()) continue;
      const Input& input = inputs_.files[i];
      const RuleSet rules = rules_.For(input.location, options_);
      std::erase_if(findings,
                    [&](const Finding& finding) { return !rules.Find(finding.rule->name); });
      totals_.accepted += Sift(input, findings);
      if (findings.empty()) continue;
      // The text is long gone. Without it, only the quotation is lost.
      Arrange(findings, input.tree->Read(*input.file).value_or(""));
      Emit(input.path, std::move(findings));
    }
  }

  void ReportStale(const SettingsFile& file, const Rule& rule, std::vector<Remark> remarks) {
    std::vector<Finding> findings = FindingsOf(rules_, rule, std::move(remarks));
    Arrange(findings, file.text());
    if (!findings.empty()) Emit(file.path(), std::move(findings));
  }

  void ReportStaleEntries() {
    if (baseline_file_ && !past_) {
      ReportStale(*baseline_file_, kStaleBaseline, baseline_.Stale(inputs_.root));
    }
    if (known_bugs_file_) ReportStale(*known_bugs_file_, kStaleKnownBug, known_bugs_.Stale());
  }

  const LintOptions& options_;
  const RuleSet rules_;
  ReportSink& sink_;
  Inputs inputs_;
  std::optional<KernelSources> kernels_;
  std::optional<SettingsFile> baseline_file_;
  std::optional<SettingsFile> known_bugs_file_;
  Baseline baseline_;  // The one that is read, or else the one that is written.
  KnownBugs known_bugs_;
  std::optional<Past> past_;
  FileLinter linter_;
  std::vector<std::optional<FileSummary>> summaries_;

  std::mutex mutex_;  // Guards the rest, and the sink, while files are in flight.
  std::map<size_t, Outcome> waiting_;
  size_t delivered_ = 0;
  Totals totals_;
  absl::Status failure_;  // The first.
};

}  // namespace

absl::StatusOr<Totals> Lint(const LintOptions& options, ReportSink& sink) {
  GEMMLOGIC_ASSIGN_OR_RETURN(RuleSet rules, RuleSet::Select(options));
  return LintRun(options, std::move(rules), sink).Run();
}

}  // namespace gemmlogic::lint
