// Works out what --since subtracts: the findings that a run at an old revision reports, with the
// configuration, kernels, baseline and known bugs of that time. They are kept as a baseline in
// memory. Linting both revisions in full would take twice the time, so files are paired first. A
// file with the same place, git blob and rules as before has no new findings of its own: it is not
// read from git, and one summary of it serves both revisions. That shortcut is off if anything else
// that judges a file has changed. A change to one file can put another at fault, so the rules that
// compare files run over both trees, as far as the change can reach (reach.cc).
//
// Say that a change retunes a.yaml, moves b.yaml and deletes the only grid.
//
//   then              now              what is done
//   Equality/a.yaml   Equality/a.yaml  Both versions are checked.
//   Equality/b.yaml   Range/b.yaml     Both are checked, and the old findings get the new name.
//   Equality/c.yaml   Equality/c.yaml  The present one is summarized, as kin of d.yaml.
//   GridBased/d.yaml                   The old one is checked and summarized.
//
// The old tree has a fallback for c.yaml and the present one has none, so no-fallback is reported
// in c.yaml, although that file has not changed.

#include "gate/past.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

// A file that starts to ship, or goes to other devices, answers for its faults anew.
bool KeepsItsPast(const Input& old, const Input& now) {
  return (old.built || !now.built) &&
         ReadFolders(old.location).SameHardware(ReadFolders(now.location));
}

}  // namespace

// A file that is gone has moved if a new one has its content, or else its base name.
void Past::Match(const Side& present) {
  const std::vector<Input>& now = present.inputs.files;
  const std::vector<Input>& then = side_->inputs.files;
  const bool judged_alike = side_->JudgesLike(present);
  // Of two files that conflict the later one is at fault, so their order has to stay too.
  size_t next_in_order = 0;
  const auto is_kept = [&](const Input& old, size_t index) {
    const Input& input = now[index];
    return judged_alike && index >= next_in_order && old.built == input.built &&
           old.named == input.named && old.with_siblings == input.with_siblings &&
           side_->rules.For(old.location, side_->options).rules() ==
               present.rules.For(input.location, present.options).rules();
  };
  std::map<std::string, size_t> added;
  for (size_t i = 0; i < now.size(); ++i) added[now[i].location] = i;
  unchanged_.resize(now.size());
  std::vector<size_t> gone;
  for (const Input& old : then) {
    files_.push_back({old.location});
    const auto kept = added.extract(old.location);
    if (!kept) {
      gone.push_back(files_.size() - 1);
    } else if (const size_t index = kept.mapped(); is_kept(old, index)) {
      files_.back().kept_as = index;
      unchanged_[index] = SameContent(*old.file, *now[index].file);
      next_in_order = index + 1;
    }
  }
  for (const bool by_content : {true, false}) {
    std::erase_if(gone, [&](size_t index) {
      const Input& old = then[index];
      const auto moved = std::ranges::find_if(added, [&](const auto& file) {
        const Input& input = now[file.second];
        return (by_content ? SameContent(*old.file, *input.file)
                           : BaseName(input.location) == BaseName(old.location)) &&
               KeepsItsPast(old, input);
      });
      if (moved == added.end()) return false;
      files_[index].location = added.extract(moved).key();
      return true;
    });
  }
}

void Past::Keep(size_t index, absl::string_view target, std::vector<Finding> findings) {
  side_->baseline.Subtract(side_->inputs.files[index].location, target, findings);
  findings_.Add(files_[index].location, target, findings);
}

absl::Status Past::Check(const Side& present) {
  LintOptions options = present.options.past ? *present.options.past : present.options;
  options.note = present.options.note;
  options.write_baseline.clear();
  GEMMLOGIC_ASSIGN_OR_RETURN(side_, Side::Open(std::move(options), present.options.since));
  Match(present);

  std::vector<absl::Status> failures(files_.size());
  ParallelFor(files_.size(), present.options.jobs, [&](size_t index) {
    OldFile& file = files_[index];
    if (IsUnchanged(file)) return;
    Outcome outcome = side_->linter.Run(side_->inputs.files[index], FileLinter::Task::kCheck);
    Keep(index, outcome.target, std::move(outcome.findings));
    file.summary = std::move(outcome.summary);
    failures[index] = outcome.failure;
  });
  for (const absl::Status& failure : failures) GEMMLOGIC_RETURN_IF_ERROR(failure);
  return absl::OkStatus();
}

std::vector<Change> Past::Changes(const Tree::Files& summaries) const {
  std::vector<Change> changes;
  std::vector<bool> kept(summaries.size());
  for (const OldFile& file : files_) {
    if (file.kept_as) kept[*file.kept_as] = true;
    if (IsUnchanged(file)) continue;
    changes.push_back({file.summary ? &*file.summary : nullptr,
                       file.kept_as ? summaries[*file.kept_as] : nullptr});
  }
  for (size_t index = 0; index < summaries.size(); ++index) {
    if (!kept[index]) changes.push_back({.now = summaries[index]});
  }
  return changes;
}

void Past::CheckTree(const Tree::Files& summaries) {
  Tree::Files tree;
  for (const OldFile& file : files_) {
    const FileSummary* own = file.summary ? &*file.summary : nullptr;
    tree.push_back(IsUnchanged(file) ? summaries[*file.kept_as] : own);
  }
  std::vector<std::vector<Finding>> findings = side_->CheckTree(tree);
  for (size_t i = 0; i < files_.size(); ++i) {
    if (!findings[i].empty()) Keep(i, tree[i]->target(), std::move(findings[i]));
  }
}

}  // namespace gemmlogic::lint
