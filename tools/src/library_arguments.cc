#include "library_arguments.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {

absl::StatusOr<std::map<Switch, bool>> ParseSwitches(const std::vector<std::string>& settings) {
  std::map<Switch, bool> switches;
  for (const std::string& setting : settings) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Behavior with, Behavior().With(setting));
    for (const SwitchInfo& info : Switches()) {
      if (absl::StartsWith(setting, absl::StrCat(info.name, "="))) {
        switches[info.id] = with.has(info.id);
      }
    }
  }
  return switches;
}

void LibraryArguments::AddTo(Command& command) {
  const std::string heading = "Library";
  std::vector<std::string> profiles;
  for (const auto& each : Profiles()) profiles.emplace_back(each.name);
  command.Add("--kernels", kernels, "The sources of custom kernels: a folder or REV:PATH")
      .ValueName("DIR")
      .Group(heading);
  command
      .Add("--profile", profile,
           absl::StrCat("Which hipBLASLt to follow; ", Behavior().Name(),
                        " unless the library is compiled"))
      .OneOf(profiles)
      .Group(heading);
  command.Add("--behavior", switches, "Depart from the profile in one switch")
      .ValueName("NAME=on|off")
      .Delimiter(',')
      .Group(heading);
  command
      .Add("--grid", grid, "How GridBased tables are searched; as their headers say unless given")
      .OneOf({"binary", "kdtree"})
      .Group(heading);
  command.AddJobs(jobs).Group(heading);
}

absl::StatusOr<analysis::LibraryOptions> LibraryArguments::Parse() const {
  analysis::LibraryOptions options = {.kernels = kernels, .jobs = jobs};
  if (!profile.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.profile, Behavior::Profile(profile));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(options.switches, ParseSwitches(switches));
  if (!grid.empty()) options.grid = grid == "kdtree" ? GridSearch::kKdTree : GridSearch::kBinary;
  return options;
}

absl::StatusOr<Library> LibraryArguments::Open(const std::string& name, const Scope& scope) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions options, Parse());
  return analysis::OpenLibrary(name, options, {scope}, PrintedNotes().list());
}

}  // namespace gemmlogic::tools
