#include "library_arguments.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {

Option AddProfileOption(Command& command, const std::string& name, std::optional<Behavior>& profile,
                        const std::string& help) {
  std::vector<std::string> names;
  for (const ProfileInfo& each : Profiles()) names.emplace_back(each.name);
  const auto set = [&profile](absl::string_view text) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(profile, Behavior::Profile(text));
    return absl::OkStatus();
  };
  return command.Add(name, set, help).ValueName("NAME").OneOf(names);
}

void LibraryArguments::AddTo(Command& command) {
  command.BeforeOptions(DescribeConfiguredTargets);
  const std::string heading = "Library";
  command.Add("--kernels", kernels, "The sources of custom kernels: a folder or REV:PATH")
      .ValueName("DIR")
      .Group(heading);
  AddProfileOption(command, "--profile", profile,
                   absl::StrCat("Which hipBLASLt to follow; a compiled or installed library's own, "
                                "and for logic the configuration's or ",
                                Behavior().Name()))
      .Group(heading);
  command.Add("--behavior", switches, "Depart from the profile in one switch")
      .ValueName("NAME=on|off")
      .Delimiter(',')
      .Group(heading);
  command
      .Add("--grid", grid, "How GridBased tables are searched; as their headers say unless given")
      .OneOf({"binary", "kdtree"})
      .Group(heading);
  const auto set_variable = [this](absl::string_view text) {
    for (const Parameter& earlier : environment.Variables()) {
      if (absl::StartsWith(text, earlier.name + "=")) {
        return absl::InvalidArgumentError(absl::StrCat(earlier.name, " is given twice"));
      }
    }
    return environment.Set(text);
  };
  command.Add("--env", set_variable, "A TENSILE_* variable that hipBLASLt would see; repeatable")
      .ValueName("NAME=VALUE")
      .Repeatable()
      .Group(heading);
  command.AddJobs(jobs).Group(heading);
}

absl::StatusOr<analysis::LibraryOptions> LibraryArguments::Parse() const {
  analysis::LibraryOptions options = {
      .kernels = kernels, .profile = profile, .jobs = jobs, .environment = environment};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.switches, ParseSwitches(switches));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.grid, ParseGridSearch(grid));
  return options;
}

absl::StatusOr<analysis::LibraryOptions> LibraryArguments::ParseFor(const std::string& name) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::LibraryOptions options, Parse());
  GEMMLOGIC_RETURN_IF_ERROR(Configure(name, options));
  return options;
}

absl::StatusOr<Library> LibraryArguments::Open(const std::string& name, const Scope& scope) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions options, ParseFor(name));
  return analysis::OpenLibrary(name, options, {scope}, PrintedNotes().list());
}

}  // namespace gemmlogic::tools
