#include "gate/known_bugs.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "gate/settings_file.h"
#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {

absl::Status KnownBugs::Read(const SettingsFile& settings, const Inputs& inputs) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Node skips, settings.List(settings.root(), "skips"));
  for (const Node skip : skips.items()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(std::string path, settings.Text(skip, "path"));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string name, settings.Text(skip, "solution_name"));
    std::ranges::replace(path, '\\', '/');
    files_[std::string(absl::StripPrefix(path, "./"))][name] = {skip.position()};
  }
  std::vector<std::string> paths;
  paths.reserve(files_.size());
  for (const auto& [path, bugs] : files_) paths.push_back(path);
  start_ = FindStart(paths, inputs);
  return absl::OkStatus();
}

std::string KnownBugs::NameOf(const Input& input) const {
  return !start_.empty() && IsBelow(input.location, start_) ? RelativeTo(input.location, start_)
                                                            : "";
}

std::set<std::string, std::less<>> KnownBugs::NamesIn(const Input& input) const {
  std::set<std::string, std::less<>> names;
  if (const auto file = files_.find(NameOf(input)); file != files_.end()) {
    for (const auto& [name, bug] : file->second) names.insert(name);
  }
  return names;
}

void KnownBugs::MarkChecked(const Input& input, const LogicFile& file,
                            const std::set<std::string>& still_failing) {
  const auto bugs = files_.find(NameOf(input));
  if (bugs == files_.end()) return;
  const std::lock_guard lock(mutex_);
  for (const LogicSolution& solution : file.solutions) {
    const auto bug = bugs->second.find(solution.name);
    if (bug != bugs->second.end()) bug->second.passes = !still_failing.contains(bug->first);
  }
}

std::vector<Remark> KnownBugs::Stale() const {
  std::vector<Remark> remarks;
  for (const auto& [path, bugs] : files_) {
    for (const auto& [name, bug] : bugs) {
      if (!bug.passes) continue;
      remarks.push_back(
          {.at = bug.position, .message = absl::StrCat(name, " in ", path, " now passes")});
    }
  }
  return remarks;
}

}  // namespace gemmlogic::lint
