#include "house_style.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gemmlogic::editor {
namespace {

Node LastItem(Node list) { return list.item(list.size() - 1); }

size_t LeadingRank(absl::string_view key) {
  return std::ranges::find(kLeadingKeys, key) - std::begin(kLeadingKeys);
}

bool IsLeading(absl::string_view key) { return LeadingRank(key) < std::size(kLeadingKeys); }

// Stream-K has two spellings. A solution that has one must not be given the other as well.
absl::string_view OtherSpelling(absl::string_view key) {
  if (key == "StreamK") return "TileProcessingStrategy";
  return key == "TileProcessingStrategy" ? "StreamK" : "";
}

}  // namespace

HouseStyle::HouseStyle(const Source& file)
    : file_(file), model_(LastItem(file.logic.sections.solutions)) {
  std::vector<size_t> ranks;
  for (const Member member : model_.members()) ranks.push_back(LeadingRank(member.name()));
  leading_ = ranks.empty() ? file.logic.mapping_layout()
                           : IsLeading(model_.member(0).name()) && std::ranges::is_sorted(ranks);
  absl::string_view previous;
  for (const Member member : model_.members()) {
    if (leading_ && IsLeading(member.name())) continue;
    sorted_ = sorted_ && std::exchange(previous, member.name()) <= member.name();
  }
}

std::tuple<size_t, size_t, absl::string_view> HouseStyle::Rank(absl::string_view key) const {
  size_t place = 0;
  while (!sorted_ && place < model_.size() && model_.member(place).name() != key) ++place;
  return {leading_ ? LeadingRank(key) : 0, place, key};
}

bool HouseStyle::TakesBlock(Node list) const {
  return !file_.yaml.IsFlow(list.size() == 0 ? file_.logic.document.root() : list);
}

std::string HouseStyle::Item(Node list, absl::string_view comments, absl::string_view body) const {
  if (!TakesBlock(list)) return std::string(body);
  const size_t indent =
      list.size() == 0 ? 2
                       : std::max<int64_t>(
                             int64_t{LastItem(list).position().column} - list.position().column, 2);
  return absl::StrCat(comments, "-", std::string(indent - 1, ' '), Indented(body, indent));
}

std::string HouseStyle::Write(const PlannedSolution& solution, uint32_t position) const {
  const Source& from = *solution.from;
  const Node list = file_.logic.sections.solutions;
  const Node own = from.logic.solutions[solution.position].written->node();
  const Node defaults = file_.logic.sections.default_solution;
  const bool block = TakesBlock(list) && !file_.yaml.IsFlow(model_);

  std::map<absl::string_view, std::string> members;
  const auto is_default = [&](absl::string_view key) {
    const Node preset = defaults[key];
    return preset.present() && SameValue(preset, from.ValueOf(solution.position, key));
  };
  const auto put = [&](absl::string_view key, const std::string& value) {
    if (!value.empty()) members[key] = absl::StrCat(key, ": ", value);
  };
  for (size_t i = 0; i < own.size(); ++i) {
    const Member member = own.member(i);
    if (is_default(member.name())) continue;
    if (block && !from.yaml.IsFlow(own)) {
      members[member.name()] = from.yaml.Copy(own, i);
    } else {
      put(member.name(), from.yaml.Flow(member.value()));
    }
  }
  for (const Node inherited : {from.logic.sections.default_solution, defaults}) {
    for (const Member member : inherited.members()) {
      const absl::string_view key = member.name();
      const absl::string_view other = OtherSpelling(key);
      const bool has_other = !other.empty() && (own[other].present() || members.contains(other));
      if (!members.contains(key) && !has_other && !is_default(key)) {
        // InternalSupportParams has no built-in value but those of its members.
        const std::string value = from.TextOf(solution.position, key);
        put(key, value.empty() && member.value().is_mapping() ? "{}" : value);
      }
    }
  }
  // Older releases of upstream's loader need a copy of the problem type in every solution, so a new
  // one has a copy exactly if the file's own have.
  if (model_.present() && !model_["ProblemType"].present()) members.erase("ProblemType");
  for (size_t i = 0; i < model_.size(); ++i) {
    if (model_.member(i).key() == Key("ProblemType") && !own["ProblemType"].present()) {
      members["ProblemType"] = block ? file_.yaml.Copy(model_, i)
                                     : "ProblemType: " + file_.yaml.Flow(model_.member(i).value());
    }
  }
  if (from.logic.solutions[solution.position].index) put("SolutionIndex", absl::StrCat(position));
  for (const auto& [key, value] : solution.changes) put(key, value);

  std::map<decltype(Rank("")), std::string> ordered;
  for (auto& [key, text] : members) ordered[Rank(key)] = std::move(text);
  const std::string body = absl::StrJoin(ordered, block ? "\n" : ", ",
                                         [](std::string* out, auto& each) { *out += each.second; });
  return Item(list, from.yaml.CommentsAbove(from.logic.sections.solutions, solution.position),
              block && !body.empty() ? body : absl::StrCat("{", body, "}"));
}

std::string HouseStyle::Write(const PlannedRow& row) const {
  const Source& from = *row.from;
  const Node table = file_.logic.sections.table;
  const Node model = LastItem(table);
  const bool trim = file_.has_short_keys() && model.item(0).size() == 4;
  const Node key = from.SizeOf(row.row);
  std::string size = "[";
  for (size_t i = 0; i < (trim ? 4 : key.size()); ++i) {
    absl::StrAppend(&size, i == 0 ? "" : ", ", from.yaml.Flow(key.item(i)));
  }
  size += "]";
  const std::string value =
      absl::StrCat("[", row.solution, ", ", from.yaml.Flow(from.SpeedOf(row.row)), "]");
  if (!TakesBlock(table)) return absl::StrCat("[", size, ", ", value, "]");

  const Node old_table = from.logic.sections.table;
  const size_t end = from.yaml.ElementEnd(old_table, row.row);
  const absl::string_view comment =
      from.yaml.IsFlow(old_table) ? "" : from.yaml.text().substr(end, from.yaml.LineEnd(end) - end);
  return Item(table, from.yaml.CommentsAbove(old_table, row.row),
              file_.yaml.IsFlow(model)
                  ? absl::StrCat("[", size, ", ", value, "]", comment)
                  : absl::StrCat(Item(model, "", size), "\n", Item(model, "", value), comment));
}

}  // namespace gemmlogic::editor
