#include "output/shortlist.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/text.h"
#include "output/wording.h"

namespace gemmlogic::lint {

Shortlist::Shortlist(Detail detail, size_t most, std::array<size_t, 3> most_by_severity)
    : detail_(detail),
      most_(detail == Detail::kAll ? SIZE_MAX : most),
      most_by_severity_(most_by_severity) {}

size_t Shortlist::RoomFor(Severity severity) const {
  if (detail_ == Detail::kAll) return SIZE_MAX;
  const Detail needed = severity == Severity::kError ? Detail::kErrors : Detail::kFitted;
  return detail_ >= needed ? most_by_severity_[static_cast<size_t>(severity)] : 0;
}

void Shortlist::Add(const FileReport& report) {
  for (const Finding& finding : report.findings) {
    Group& group = groups_[{finding.severity, finding.rule->name}];
    group.occurrences += finding.occurrences.size();
    if (group.items.size() == RoomFor(finding.severity)) continue;
    group.items.push_back({finding.rule, finding.severity, report.path, finding.position(),
                           finding.message + Repeats(finding), finding.occurrences.size(),
                           count_++});
  }
}

Shortlist::Choice Shortlist::Choose() && {
  // A finding's turn is its place among those of its group.
  std::vector<std::tuple<bool, size_t, size_t, Item*>> queue;
  for (auto& [kind, group] : groups_) {
    for (size_t turn = 0; turn < group.items.size(); ++turn) {
      Item& item = group.items[turn];
      queue.emplace_back(item.severity != Severity::kError, turn, item.order, &item);
    }
  }
  std::ranges::sort(queue);

  Choice choice;
  std::map<Severity, size_t> chosen;
  for (const auto& [mild, turn, order, item] : queue) {
    if (choice.items.size() == most_ || chosen[item->severity]++ >= RoomFor(item->severity))
      continue;
    groups_[{item->severity, item->rule->name}].occurrences -= item->occurrences;
    choice.items.push_back(std::move(*item));
  }
  std::ranges::sort(choice.items, [](const Item& a, const Item& b) {
    return std::tie(b.severity, a.order) < std::tie(a.severity, b.order);
  });

  std::vector<std::string> counts;
  for (const Severity severity : {Severity::kError, Severity::kWarning, Severity::kNote}) {
    for (const auto& [kind, group] : groups_) {
      if (kind.first != severity || group.occurrences == 0) continue;
      counts.push_back(Counted(group.occurrences, absl::StrCat(kind.second, " ", Name(severity)),
                               Digits::kPlain));
    }
  }
  if (!counts.empty()) {
    choice.left_out = absl::StrCat("Left out: ", absl::StrJoin(counts, ", "),
                                   ". --all or --format json lists all.");
  }
  return choice;
}

}  // namespace gemmlogic::lint
