// Matches findings with a baseline. Lines move with every edit, and a count for each rule would let
// a new fault take the place of a mended one. So an occurrence is known by its file, rule and
// topic, by its subject, which is a digest of its solution's parameters or of its row's size, and
// by a digest of the value at fault. For each of these the baseline holds a count at each severity,
// and an occurrence is accepted by using up one of its own severity or a graver one. The gravest
// findings go first, so that a warning does not use up what an error needs. What is left unused at
// the end is stale.
//
// Say that the baseline has, for a.yaml, xcc-mapping and WorkGroupMappingXCC, errors with the
// subjects A, A and B. Since then one of the two copies of solution A has been removed, B has
// moved, and a solution C with the same fault has been added.
//
//   occurrence  unused before  result
//   B           A A B          accepted
//   A           A A            accepted
//   C           A              reported
//
// One A is left over, so the entry is reported as stale.

#include "gate/baseline.h"

#include <algorithm>
#include <utility>

#include "paths.h"

namespace gemmlogic::lint {

std::vector<Baseline::Identity> Baseline::Entry::Unused() const {
  std::vector<Identity> identities;
  for (const Subject& subject : subjects) {
    identities.insert(identities.end(), subject.unused, subject.identity);
  }
  return identities;
}

void Baseline::Entry::Add(std::vector<Identity> identities) {
  const std::vector<Identity> earlier = Unused();
  identities.insert(identities.end(), earlier.begin(), earlier.end());
  std::ranges::sort(identities);
  subjects.clear();
  for (const Identity& identity : identities) {
    if (subjects.empty() || subjects.back().identity != identity) subjects.push_back({identity, 0});
    ++subjects.back().unused;
  }
}

bool Baseline::Entry::Use(Identity identity) {
  const auto subject = std::ranges::lower_bound(subjects, identity, {}, &Subject::identity);
  if (subject == subjects.end() || subject->identity != identity || subject->unused == 0)
    return false;
  --subject->unused;
  return true;
}

void Baseline::Add(const std::string& location, absl::string_view target,
                   const std::vector<Finding>& findings) {
  if (findings.empty()) return;
  std::map<Kind, std::vector<Identity>> identities;
  for (const Finding& finding : findings) {
    auto& some = identities[{std::string(finding.rule->name), finding.topic, finding.severity}];
    for (const Occurrence& occurrence : finding.occurrences) {
      some.emplace_back(occurrence.subject, occurrence.value);
    }
  }
  const std::lock_guard lock(mutex_);
  File& file = files_[location];
  file.target = std::string(target);
  for (auto& [kind, some] : identities) file.entries[kind].Add(std::move(some));
}

void Baseline::AddUnjudged(const Baseline& old) {
  root_ = old.root_;
  for (const auto& [location, old_file] : old.files_) {
    for (const auto& [kind, entry] : old_file.entries) {
      std::vector<Identity> unused = entry.Unused();
      if (old_file.gone || entry.checked || unused.empty()) continue;
      File& file = files_[location];
      if (!file.IsFor(old_file.target)) continue;
      if (file.target.empty()) file.target = old_file.target;
      file.entries[kind].Add(std::move(unused));
    }
  }
}

uint64_t Baseline::Subtract(const std::string& location, absl::string_view target,
                            std::vector<Finding>& findings) {
  const std::lock_guard lock(mutex_);
  const auto file = files_.find(location);
  if (file == files_.end() || !file->second.IsFor(target)) return 0;
  std::map<Kind, Entry>& entries = file->second.entries;
  uint64_t count = 0;
  // The gravest first, since an entry also accepts a finding that has become milder.
  std::ranges::stable_sort(findings, std::ranges::greater(), &Finding::severity);
  for (Finding& finding : findings) {
    const Kind kind = {std::string(finding.rule->name), finding.topic, finding.severity};
    for (auto entry = entries.lower_bound(kind);
         entry != entries.end() && entry->first.rule == kind.rule &&
         entry->first.topic == kind.topic;
         ++entry) {
      count += std::erase_if(finding.occurrences, [&](const Occurrence& occurrence) {
        return entry->second.Use({occurrence.subject, occurrence.value}) ||
               entry->second.Use({occurrence.subject, 0});
      });
    }
  }
  std::erase_if(findings, [](const Finding& finding) { return finding.occurrences.empty(); });
  return count;
}

void Baseline::MarkChecked(const Input& input, const std::string& run_root, const RuleSet& rules) {
  const std::lock_guard lock(mutex_);
  const auto file = files_.find(input.location);
  if (file == files_.end()) return;
  const bool whole_tree = !input.named && CommonFolder(run_root, root_) == run_root;
  for (auto& [kind, entry] : file->second.entries) {
    const ActiveRule* active = rules.Find(kind.rule);
    entry.checked = active != nullptr && (whole_tree || active->rule->check_tree == nullptr);
  }
}

std::vector<Remark> Baseline::Stale() const {
  std::vector<Remark> remarks;
  for (const auto& [location, file] : files_) {
    if (file.gone) {
      remarks.push_back(
          {.at = file.position, .message = absl::StrCat(file.name, " no longer exists")});
      continue;
    }
    for (const auto& [kind, entry] : file.entries) {
      const size_t unused = entry.checked ? entry.Unused().size() : 0;
      if (unused == 0) continue;
      remarks.push_back({.at = entry.position,
                         .message = absl::StrCat(file.name, " no longer has ", unused, " of these ",
                                                 kind.rule, " findings")});
    }
  }
  return remarks;
}

}  // namespace gemmlogic::lint
