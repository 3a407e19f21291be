#include "gemmlogic/linter/linter.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/strings/str_join.h"
#include "collector.h"
#include "gate/past.h"
#include "gate/side.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "rules/solution_index.h"

namespace gemmlogic::lint {
namespace {

absl::Status CheckPaths(const LintOptions& options) {
  for (const std::string& path : options.paths) {
    if (IsInstalledLibrary(path)) {
      return absl::InvalidArgumentError(
          absl::StrCat(path,
                       " is an installed library, and lint checks logic files; `gemmlogic doctor` "
                       "checks an installation"));
    }
    const std::optional<std::string> revision = RevisionOf(path);
    if (!revision) continue;
    if (options.fix) {
      return absl::InvalidArgumentError(absl::StrCat(path, " is in git, where --fix cannot write"));
    }
    if (options.note && !options.kernels.empty() && !RevisionOf(options.kernels)) {
      options.note(absl::StrCat("the kernels are those of the working tree; for those of ",
                                *revision, ", give --kernels as REV:PATH"));
    }
  }
  return absl::OkStatus();
}

class LintRun {
 public:
  LintRun(Side& side, ReportSink& sink)
      : side_(side), options_(side.options), inputs_(side.inputs), sink_(sink) {}

  absl::StatusOr<Totals> Run() && {
    if (!options_.since.empty()) GEMMLOGIC_RETURN_IF_ERROR(past_.emplace().Check(side_));

    summaries_.resize(inputs_.files.size());
    peeks_.resize(inputs_.files.size());
    ParallelFor(inputs_.files.size(), options_.jobs, [&](size_t index) { LintFile(index); });
    if (totals_.files == 0) {
      if (!totals_.by_rule.empty()) sink_.Finish(totals_);
      return NothingToLint();
    }
    if (past_) SummarizeWhatChangesReach();
    LintTree();
    ReportStaleEntries();
    if (writing() && failure_.ok()) {
      written_.AddUnjudged(side_.baseline);
      GEMMLOGIC_RETURN_IF_ERROR(written_.Write(options_.write_baseline, inputs_.root));
    }
    sink_.Finish(totals_);
    GEMMLOGIC_RETURN_IF_ERROR(failure_);
    return std::move(totals_);
  }

 private:
  bool writing() const { return !options_.write_baseline.empty(); }
  bool IsUnchanged(size_t index) const { return past_ && past_->unchanged(index); }

  absl::Status NothingToLint() const {
    return absl::NotFoundError(absl::StrCat(
        absl::StrJoin(options_.paths, ", "), ": no logic file (*.yaml)",
        side_.linter.targets.empty() ? ""
                                     : " for " + absl::StrJoin(options_.architectures, " or ")));
  }

  // Takes out the findings that are not to be reported, and counts the accepted ones.
  uint64_t Sift(const Input& input, absl::string_view target, std::vector<Finding>& findings) {
    if (writing()) written_.Add(input.location, target, findings);
    uint64_t accepted = side_.baseline.Subtract(input.location, target, findings);
    if (past_) past_->findings().Subtract(input.location, target, findings);
    if (!writing()) return accepted;
    for (const Finding& finding : findings) accepted += finding.occurrences.size();
    findings.clear();
    return accepted;
  }

  void LintFile(size_t index) {
    using Task = FileLinter::Task;
    const Input& input = inputs_.files[index];
    const Task task = IsUnchanged(index) ? Task::kPeek : options_.fix ? Task::kFix : Task::kCheck;
    Outcome outcome = side_.linter.Run(input, task);
    if (outcome.failure.ok()) outcome.accepted += Sift(input, outcome.target, outcome.findings);
    RaiseIndexFindings(options_, outcome.findings);
    if (outcome.summary && !past_) side_.baseline.MarkChecked(input, inputs_.root, side_.rules);
    Arrange(outcome.findings, std::exchange(outcome.text, {}).view());
    peeks_[index] = std::move(outcome.peek);
    summaries_[index] = std::exchange(outcome.summary, std::nullopt);
    Deliver(index, std::move(outcome));
  }

  // Holds an outcome back until those before it have come.
  void Deliver(size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(index, std::move(outcome));
    while (auto next = waiting_.extract(delivered_)) {
      Outcome& ready = next.mapped();
      const bool unchanged = IsUnchanged(delivered_);
      const Input& input = inputs_.files[delivered_++];
      totals_.files += ready.is_logic ? 1 : 0;
      totals_.unchanged += ready.is_logic && unchanged ? 1 : 0;
      totals_.solutions += unchanged ? 0 : ready.solutions;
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

  Tree::Files Summaries() const {
    Tree::Files tree;
    for (const auto& summary : summaries_) tree.push_back(summary ? &*summary : nullptr);
    return tree;
  }

  void SummarizeWhatChangesReach() {
    std::vector<Outline> outlines;
    for (size_t i = 0; i < inputs_.files.size(); ++i) {
      if (!summaries_[i] && !peeks_[i]) continue;
      outlines.push_back(
          {BaseName(inputs_.files[i].location), peeks_[i] ? &*peeks_[i] : &summaries_[i]->header});
    }
    const Reach reach(past_->Changes(Summaries()), outlines, options_.profile.value_or(Behavior()));
    const auto reaches = [&](const Input& input, const LogicHeader& header) {
      if (reach.Includes({BaseName(input.location), &header})) return true;
      if (!reach.has_new_uids()) return false;
      const absl::StatusOr<FileText> text = FileText::Read(*input.tree, *input.file);
      return !text.ok() || reach.MayHoldNewUid(text->view());
    };
    failure_.Update(TryParallelFor(peeks_.size(), options_.jobs, [&](size_t index) {
      const Input& input = inputs_.files[index];
      if (!peeks_[index] || !reaches(input, *peeks_[index])) return absl::OkStatus();
      Outcome outcome = side_.linter.Run(input, FileLinter::Task::kSummarize);
      summaries_[index] = std::move(outcome.summary);
      return outcome.failure;
    }));
  }

  void LintTree() {
    const Tree::Files tree = Summaries();
    if (past_) past_->CheckTree(tree);
    std::vector<std::vector<Finding>> all = side_.CheckTree(tree);
    for (size_t i = 0; i < all.size(); ++i) {
      std::vector<Finding>& findings = all[i];
      if (findings.empty()) continue;
      const Input& input = inputs_.files[i];
      const uint64_t accepted = Sift(input, tree[i]->target(), findings);
      totals_.accepted += IsUnchanged(i) ? 0 : accepted;
      if (findings.empty()) continue;
      // The text is long gone. Without it, only the quotation is lost.
      Arrange(findings, FileText::Read(*input.tree, *input.file).value_or(FileText()).view());
      Emit(input.path, std::move(findings));
    }
  }

  void ReportStale(const SettingsFile& file, const Rule& rule, std::vector<Remark> remarks) {
    std::vector<Finding> findings = FindingsOf(side_.rules, rule, std::move(remarks));
    Arrange(findings, file.text());
    if (!findings.empty()) Emit(file.path(), std::move(findings));
  }

  void ReportStaleEntries() {
    if (side_.baseline_file && !past_ && !writing()) {
      ReportStale(*side_.baseline_file, kStaleBaseline, side_.baseline.Stale());
    }
    if (side_.known_bugs_file) {
      ReportStale(*side_.known_bugs_file, kStaleKnownBug, side_.known_bugs.Stale());
    }
  }

  Side& side_;
  const LintOptions& options_;
  const Inputs& inputs_;
  ReportSink& sink_;
  Baseline written_;
  std::optional<Past> past_;
  std::vector<std::optional<FileSummary>> summaries_;
  // These are the headers of the unchanged files that LintFile() has not read whole.
  std::vector<std::optional<LogicHeader>> peeks_;

  std::mutex mutex_;  // Guards the rest, and the sink, while files are in flight.
  std::map<size_t, Outcome> waiting_;
  size_t delivered_ = 0;
  Totals totals_;
  absl::Status failure_;  // Only the first is kept.
};

}  // namespace

absl::StatusOr<Totals> Lint(const LintOptions& options, ReportSink& sink) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckPaths(options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::unique_ptr<Side> side, Side::Open(options, ""));
  if (!side->rules.judges_logic()) {
    return absl::InvalidArgumentError(
        "no rule is left to check the logic with; see --select, --ignore, --dialect and "
        ".gemmlogic.yaml");
  }
  return LintRun(*side, sink).Run();
}

}  // namespace gemmlogic::lint
