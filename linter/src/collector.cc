#include "collector.h"

#include <algorithm>
#include <utility>

#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/hash.h"
#include "source_lines.h"

namespace gemmlogic::lint {

void Reporter::Report(const LogicSolution& solution, Key key, std::string message, Severity at_most,
                      Edit edit) {
  Report({.at = solution.PositionOf(key),
          .solution = &solution,
          .topic = key.info().name,
          // Renumbering must leave a finding the same.
          .value = key == Key("SolutionIndex") ? "" : solution[key].ToCanonical(),
          .message = std::move(message),
          .at_most = at_most,
          .edit = std::move(edit)});
}

uint64_t SubjectOf(const LogicSolution& solution) {
  return solution.fingerprint != 0 ? solution.fingerprint : StableHash(solution.name);
}

uint32_t DigestOfValue(absl::string_view value) {
  return value.empty() ? 0 : std::max(static_cast<uint32_t>(StableHash(value)), 1U);
}

uint32_t Collector::Add(const ActiveRule& rule, Remark remark) {
  const RuleInfo& info = rule.rule->info;
  const Severity severity = rule.severity.value_or(std::min(info.severity, remark.at_most));
  key_.assign({static_cast<char>(severity), static_cast<char>(remark.edit.kind)});
  absl::StrAppend(&key_, info.name, " ", remark.topic, "\n", remark.message);
  const auto [known, is_new] = index_.try_emplace(key_, static_cast<uint32_t>(findings_.size()));
  if (is_new) {
    findings_.push_back({.rule = &info,
                         .severity = severity,
                         .topic = Printable(remark.topic),
                         .message = Printable(remark.message),
                         .edit = std::move(remark.edit)});
  }
  const uint64_t subject =
      remark.solution != nullptr ? SubjectOf(*remark.solution) : remark.subject;
  // What is missing from a file is reported at its start.
  const Position position = {std::max(remark.at.line, 1U), std::max(remark.at.column, 1U)};
  Repeat(known->second, {position, static_cast<uint32_t>(subject), DigestOfValue(remark.value)});
  return known->second;
}

std::vector<Finding> FindingsOf(const RuleSet& rules, const Rule& rule,
                                std::vector<Remark> remarks) {
  Collector collector;
  if (const ActiveRule* active = rules.Find(rule.info.name)) {
    for (Remark& remark : remarks) collector.Add(*active, std::move(remark));
  }
  return std::move(collector).Take();
}

void Arrange(std::vector<Finding>& findings, absl::string_view text) {
  for (Finding& finding : findings) {
    std::vector<Occurrence>& occurrences = finding.occurrences;
    if (!std::ranges::is_sorted(occurrences, {}, &Occurrence::position)) {
      std::ranges::stable_sort(occurrences, {}, &Occurrence::position);
    }
    // A value of DefaultSolution is at fault in each solution that inherits it.
    const auto repeats = std::ranges::unique(occurrences, {}, &Occurrence::position);
    occurrences.erase(repeats.begin(), repeats.end());
  }
  std::ranges::stable_sort(findings, {}, &Finding::position);
  SourceLines lines(text);
  for (Finding& finding : findings) finding.excerpt = lines.ExcerptAt(finding.position());
}

}  // namespace gemmlogic::lint
