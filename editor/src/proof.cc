// Holds an edited text against its plan. It trusts the reader and nothing that wrote the text.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/yaml.h"
#include "plan.h"

namespace gemmlogic::editor {
namespace {

// Returns whether `found` is the value that `changes` has for `name`, or else `old_value`.
bool HasValueMeant(Node found, const Values& changes, absl::string_view name, Node old_value) {
  const auto change = changes.find(std::string(name));
  if (change == changes.end()) return SameValue(found, old_value);
  return SameValue(found, ParseYaml("- " + change->second).document.root().item(0));
}

// The functions below return what is not as it was meant, or an empty string if all is.

std::string WrongInHeader(const Plan& plan, const Source& result) {
  std::vector<std::string> names = plan.base->HeaderNames();
  for (std::string& name : result.HeaderNames()) names.push_back(std::move(name));
  for (const auto& [name, value] : plan.header) names.push_back(name);
  for (const std::string& name : names) {
    if (!HasValueMeant(result.HeaderValue(name), plan.header, name, plan.base->HeaderValue(name))) {
      return name;
    }
  }
  return "";
}

std::string WrongParameter(const Plan& plan, const Source& result, uint32_t position) {
  const auto& [from, old_position, changes] = plan.solutions[position];
  std::vector<absl::string_view> keys = from->KeysOf(old_position);
  for (const absl::string_view key : result.KeysOf(position)) keys.push_back(key);
  for (const auto& [key, value] : changes) keys.push_back(key);
  for (const absl::string_view key : keys) {
    const Node found = result.ValueOf(position, key);
    const bool inherits_a_change = !changes.contains(std::string(key)) &&
                                   plan.header.contains(absl::StrCat(kDefaultPrefix, key));
    if (inherits_a_change
            ? !HasValueMeant(found, plan.header, absl::StrCat(kDefaultPrefix, key), {})
            : !HasValueMeant(found, changes, key, from->ValueOf(old_position, key))) {
      return absl::StrCat(key, " of solution ", position);
    }
  }
  return "";
}

// A solution that is only moved or copied keeps its identity, however it is spelt. One that is
// changed has no identity to compare with, so it is compared key by key.
std::string WrongInSolution(const Plan& plan, const Source& result, uint32_t position) {
  const auto& [from, old_position, changes] = plan.solutions[position];
  const LogicSolution& meant = from->logic.solutions[old_position];
  const LogicSolution& found = result.logic.solutions[position];
  const bool numbered = plan.renumber || from != plan.base || old_position != position;
  if (found.index != (numbered && meant.index ? position : meant.index)) {
    return absl::StrCat("SolutionIndex of solution ", position);
  }
  if (!plan.header.empty() || changes.size() > changes.count("SolutionUID")) {
    return WrongParameter(plan, result, position);
  }
  if (ExactIdentity(found) == ExactIdentity(meant) && found.name == meant.name &&
      HasValueMeant(found["SolutionUID"], changes, "SolutionUID", meant["SolutionUID"])) {
    return "";
  }
  const std::string parameter = WrongParameter(plan, result, position);
  return parameter.empty() ? absl::StrCat("solution ", position) : parameter;
}

std::string WrongInFile(const Plan& plan, const Source& result) {
  if (result.solution_count() != plan.solutions.size()) return "the number of solutions";
  if (result.row_count() != plan.rows.size()) return "the number of rows";
  std::string wrong = WrongInHeader(plan, result);
  for (uint32_t i = 0; wrong.empty() && i < plan.solutions.size(); ++i) {
    wrong = WrongInSolution(plan, result, i);
  }
  for (uint32_t i = 0; wrong.empty() && i < plan.rows.size(); ++i) {
    const PlannedRow& row = plan.rows[i];
    if (result.SolutionOf(i) != row.solution || result.KeyOf(i) != row.from->KeyOf(row.row) ||
        !SameValue(result.SpeedOf(i), row.from->SpeedOf(row.row))) {
      wrong = "the row for " + row.from->SizeOf(row.row).ToString();
    }
  }
  return wrong;
}

}  // namespace

absl::StatusOr<SourcePtr> Prove(const Plan& plan, std::string text) {
  const std::string& path = plan.base->logic.path;
  SourcePtr result = std::make_shared<Source>(path, std::move(text), plan.base->behavior);
  const auto refuse = [&](const auto&... parts) {
    return absl::FailedPreconditionError(absl::StrCat(path, ": left as it is, since ", parts...));
  };
  if (const absl::Status status = result->Check(); !status.ok()) {
    return refuse("the result would have a fault, at ", status.message().substr(path.size() + 1));
  }
  const std::string wrong = WrongInFile(plan, *result);
  if (!wrong.empty()) return refuse(wrong, " would not be what was meant");
  return result;
}

}  // namespace gemmlogic::editor
