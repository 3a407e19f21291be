// Matches findings with a baseline. Lines move with every edit, and a count for each rule would let
// a new fault take the place of a mended one. So an occurrence is known by its file, rule and
// topic, and by its subject: a digest of its solution's parameters or of its row's size. For each
// of these the baseline holds a count at each severity, and an occurrence is accepted by using up
// one of its own severity or a graver one. The gravest findings go first, so that a warning does
// not use up what an error needs. What is left unused at the end is stale.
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

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "gate/settings_file.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

constexpr size_t kSubjectsPerLine = 10;

bool LooksAcrossFiles(const Rule& rule) { return rule.check_tree != nullptr; }

}  // namespace

void Baseline::Entry::Add(std::vector<uint32_t> digests) {
  for (const Subject& subject : subjects) {
    digests.insert(digests.end(), subject.unused, subject.digest);
  }
  std::ranges::sort(digests);
  subjects.clear();
  for (const uint32_t digest : digests) {
    if (subjects.empty() || subjects.back().digest != digest) subjects.push_back({digest, 0});
    ++subjects.back().unused;
  }
}

bool Baseline::Entry::Use(uint32_t digest) {
  const auto subject = std::ranges::lower_bound(subjects, digest, {}, &Subject::digest);
  if (subject == subjects.end() || subject->digest != digest || subject->unused == 0) return false;
  --subject->unused;
  return true;
}

absl::Status Baseline::ReadEntry(const SettingsFile& settings, Node node, File& file) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string rule, settings.Text(node, "rule"));
  const std::optional<Severity> severity = ParseSeverity(node["severity"].text());
  if (!severity) return settings.Error(node.position(), "severity must be error, warning or note");
  GEMMLOGIC_ASSIGN_OR_RETURN(const Node lines, settings.List(node, "subjects"));
  std::vector<uint32_t> digests;
  for (const Node line : lines.items()) {
    for (const absl::string_view word : absl::StrSplit(line.text(), ' ')) {
      if (!word.empty() && word[0] == 's' &&
          absl::SimpleHexAtoi(word.substr(1), &digests.emplace_back())) {
        continue;
      }
      return settings.Error(line.position(), "a subject is an s and eight hexadecimal digits");
    }
  }
  const Node topic = node["topic"];
  const bool is_text = !topic.has_value() || topic.kind() == NodeKind::kString;
  Entry& entry = file.entries[{std::move(rule),
                               is_text ? std::string(topic.text()) : topic.ToString(), *severity}];
  entry.position = node.position();
  entry.Add(std::move(digests));
  return absl::OkStatus();
}

absl::Status Baseline::Read(const SettingsFile& settings) {
  const Node root = settings.root();
  if (root.has_value() && !root["files"].present()) {
    return settings.Error(root.position(),
                          "this is no baseline: it has no `files`; --write-baseline makes one");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Node files, settings.List(root, "files"));
  for (const Node node : files.items()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string path, settings.Text(node, "path"));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Node findings, settings.List(node, "findings"));
    File& file = files_[path];
    file.position = node.position();
    for (const Node finding : findings.items()) {
      GEMMLOGIC_RETURN_IF_ERROR(ReadEntry(settings, finding, file));
    }
  }
  return absl::OkStatus();
}

absl::Status Baseline::Write(const std::string& path) const {
  std::string text = absl::StrCat(
      "# The findings that `gemmlogic lint --baseline` accepts. --write-baseline rewrites it.\n"
      "version: 1\nfiles:",
      files_.empty() ? " []\n" : "\n");
  for (const auto& [name, file] : files_) {
    absl::StrAppend(&text, "- path: ", JsonString(name), "\n  findings:\n");
    for (const auto& [kind, entry] : file.entries) {
      absl::StrAppend(&text, "  - rule: ", kind.rule, "\n    severity: ", Name(kind.severity),
                      "\n    topic: ", JsonString(kind.topic), "\n    subjects:");
      size_t written = 0;
      for (const Subject& subject : entry.subjects) {
        for (uint32_t i = 0; i < subject.unused; ++i) {
          absl::StrAppend(&text, written++ % kSubjectsPerLine == 0 ? "\n    - s" : " s",
                          absl::Hex(subject.digest, absl::kZeroPad8));
        }
      }
      text += '\n';
    }
  }
  return WriteFileAtomically(path, text);
}

void Baseline::Add(const std::string& name, const std::vector<Finding>& findings) {
  std::map<Kind, std::vector<uint32_t>> digests;
  for (const Finding& finding : findings) {
    auto& some = digests[{std::string(finding.rule->name), finding.topic, finding.severity}];
    for (const Occurrence& occurrence : finding.occurrences) some.push_back(occurrence.subject);
  }
  const std::lock_guard lock(mutex_);
  for (auto& [kind, some] : digests) files_[name].entries[kind].Add(std::move(some));
}

uint64_t Baseline::Subtract(const Input& input, std::vector<Finding>& findings) {
  const std::lock_guard lock(mutex_);
  auto* file = FindByPath(files_, input);
  if (file == nullptr) return 0;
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
        return entry->second.Use(occurrence.subject);
      });
    }
  }
  std::erase_if(findings, [](const Finding& finding) { return finding.occurrences.empty(); });
  return count;
}

void Baseline::MarkChecked(const Input& input, const RuleSet& rules) {
  const std::lock_guard lock(mutex_);
  auto* file = FindByPath(files_, input);
  if (file == nullptr) return;
  const std::string& name = file->first;
  anchor_ = std::max(anchor_, input.location.substr(0, input.location.size() - name.size()));
  const bool whole_tree = name == input.name && !input.named;
  for (auto& [kind, entry] : file->second.entries) {
    const ActiveRule* active = rules.Find(kind.rule);
    entry.checked = active != nullptr && (whole_tree || !LooksAcrossFiles(*active->rule));
  }
}

std::vector<Remark> Baseline::Stale(const std::string& root) const {
  std::vector<Remark> remarks;
  for (const auto& [name, file] : files_) {
    // Unless a file has shown where the paths start, a missing folder may mean another start.
    const std::string location = Join(anchor_.empty() ? root : anchor_, name);
    if (!Exists(location) && (!anchor_.empty() || Exists(Parent(location)))) {
      remarks.push_back({.at = file.position, .message = absl::StrCat(name, " no longer exists")});
      continue;
    }
    for (const auto& [kind, entry] : file.entries) {
      uint64_t unused = 0;
      for (const Subject& subject : entry.subjects) unused += subject.unused;
      if (!entry.checked || unused == 0) continue;
      remarks.push_back({.at = entry.position,
                         .message = absl::StrCat(name, " no longer has ", unused, " of these ",
                                                 kind.rule, " findings")});
    }
  }
  return remarks;
}

}  // namespace gemmlogic::lint
