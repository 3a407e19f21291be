// Works out what --since subtracts: the findings that the same paths had at an old revision, kept
// as a baseline in memory. Linting both revisions in full would take twice the time, so files are
// paired first. A file with the same name and git blob as before has no new findings of its own: it
// is not read from git, and its one summary serves both revisions. That shortcut is off if the
// kernels' sources have changed. The rules that compare files run over both whole trees, since a
// change to one file can put another at fault.
//
// Say that a change retunes a.yaml, moves b.yaml and deletes the only grid.
//
//   then              now              what is done
//   Equality/a.yaml   Equality/a.yaml  Both versions are checked.
//   Equality/b.yaml   Range/b.yaml     Both are checked, and the old findings get the new name.
//   Equality/c.yaml   Equality/c.yaml  The present one is only summarized.
//   GridBased/d.yaml                   The old one is checked and summarized.
//
// The old tree has a fallback for c.yaml and the present one has none, so no-fallback is reported
// in c.yaml, although that file has not changed.

#include "gate/past.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

bool SameContent(const SourceFile& a, const SourceFile& b) {
  return !a.content_id.empty() && a.content_id == b.content_id;
}

// Null where the present ones serve: they have not changed, or that revision does not hold them.
std::unique_ptr<KernelSources> PastKernels(const LintOptions& options) {
  if (!Exists(options.kernels)) return nullptr;
  const auto present = OpenCheckout(options.kernels);
  auto past = OpenPastCheckout(options.since, options.kernels);
  if (!present.ok() || !past.ok()) return nullptr;
  const bool same = std::ranges::equal(
      (*past)->files(), (*present)->files(),
      [](const auto& a, const auto& b) { return a.path == b.path && SameContent(a, b); });
  return same ? nullptr : std::make_unique<KernelSources>(*std::move(past));
}

}  // namespace

// A file that is gone has moved if a new one has its content, or else its base name.
void Past::Match(const Inputs& present, bool same_kernels) {
  std::map<std::string, size_t> added;
  for (size_t i = 0; i < present.files.size(); ++i) added[present.files[i].name] = i;
  unchanged_.resize(present.files.size());
  std::vector<size_t> gone;
  for (const Input& input : inputs_.files) {
    files_.push_back({input});
    const auto kept = added.extract(input.name);
    if (!kept) {
      gone.push_back(files_.size() - 1);
    } else if (same_kernels && SameContent(*input.file, *present.files[kept.mapped()].file)) {
      files_.back().same_as = kept.mapped();
      unchanged_[kept.mapped()] = true;
    }
  }
  for (const size_t index : gone) {
    Input& old = files_[index].input;
    auto moved = std::ranges::find_if(added, [&](const auto& file) {
      return SameContent(*old.file, *present.files[file.second].file);
    });
    if (moved == added.end()) {
      moved = std::ranges::find_if(
          added, [&](const auto& file) { return BaseName(file.first) == BaseName(old.name); });
    }
    if (moved != added.end()) old.name = added.extract(moved).key();
  }
}

absl::Status Past::Check(const FileLinter& linter, const Inputs& present) {
  GEMMLOGIC_ASSIGN_OR_RETURN(inputs_, OpenPastInputs(linter.options));
  const std::unique_ptr<KernelSources> kernels = PastKernels(linter.options);
  Match(present, kernels == nullptr);

  FileLinter old_linter = linter;
  old_linter.known_bugs = nullptr;
  if (kernels != nullptr) old_linter.kernels = kernels.get();
  std::vector<absl::Status> failures(files_.size());
  ParallelFor(files_.size(), linter.options.jobs, [&](size_t index) {
    OldFile& file = files_[index];
    if (file.same_as) return;
    Outcome outcome = old_linter.Run(file.input, FileLinter::Task::kCheck);
    findings_.Add(file.input.name, outcome.findings);
    file.summary = std::move(outcome.summary);
    failures[index] = outcome.failure;
  });
  for (const absl::Status& failure : failures) GEMMLOGIC_RETURN_IF_ERROR(failure);
  return absl::OkStatus();
}

void Past::CheckTree(const std::vector<std::optional<FileSummary>>& summaries,
                     const RuleSet& rules) {
  Tree::Files tree;
  for (const OldFile& file : files_) {
    const std::optional<FileSummary>& summary =
        file.same_as ? summaries[*file.same_as] : file.summary;
    tree.push_back(summary ? &*summary : nullptr);
  }
  const std::vector<std::vector<Finding>> findings = lint::CheckTree(tree, rules);
  for (size_t i = 0; i < files_.size(); ++i) findings_.Add(files_[i].input.name, findings[i]);
}

}  // namespace gemmlogic::lint
