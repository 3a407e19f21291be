#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "commands/commands.h"
#include "gemmlogic/internal/output_file.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"

namespace gemmlogic::tools {
namespace {

struct CompileArguments {
  std::string library_name;
  LibraryArguments library;
  std::string output;
  std::vector<std::string> architectures;
};

absl::Status CheckRequest(const CompileArguments& arguments) {
  if (analysis::KindOfLibrary(arguments.library_name) == analysis::LibraryKind::kCompiled) {
    return absl::InvalidArgumentError(absl::StrCat(arguments.library_name, " is compiled already"));
  }
  if (IsLogicPath(arguments.output)) {
    return absl::InvalidArgumentError(absl::StrCat(
        arguments.output, " is named like a logic file; a compiled library is not YAML"));
  }
  GEMMLOGIC_RETURN_IF_ERROR(CheckReplaceable(arguments.output, "a compiled library", [&] {
    return analysis::KindOfLibrary(arguments.output) == analysis::LibraryKind::kCompiled;
  }));
  if (!arguments.library.grid.empty()) {
    Note("--grid is not stored: it is chosen when the library is used");
  }
  if (arguments.library.environment != kEmptyEnvironment) {
    Note("--env is not stored: it is given when the library is used");
  }
  return absl::OkStatus();
}

absl::StatusOr<Answer> RunCompile(const CompileArguments& arguments) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckRequest(arguments));
  Scope scope;
  for (const std::string& name : arguments.architectures) {
    GEMMLOGIC_ASSIGN_OR_RETURN(scope.targets.emplace_back(), ParseTarget(name));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             arguments.library.Open(arguments.library_name, scope));
  for (const Target* target : scope.targets) {
    const auto is_for_target = [&](const Hardware& hardware) {
      return Serves({hardware.architecture}, MakeDevice(*target));
    };
    if (std::ranges::none_of(library.hardware(), is_for_target)) {
      return absl::NotFoundError(
          absl::StrCat(arguments.library_name, " has no logic for ", target->name));
    }
  }
  GEMMLOGIC_RETURN_IF_ERROR(WriteFileAtomically(arguments.output, library.bytes()));
  Note(absl::StrCat("wrote ", arguments.output, ": ", library.bytes().size(), " bytes, profile ",
                    library.behavior().Name()));
  return Answer::kYes;
}

}  // namespace

void AddCompile(Command& program) {
  Command command =
      program.Subcommand("compile", "Write a compiled library, which is used in place",
                         "gemmlogic compile examples/logic --arch gfx942 -o gfx942.gemmlogic");
  auto& arguments = command.Keep<CompileArguments>();
  command.Add("LIB", arguments.library_name, kLibraryHelp).Required();
  command.Add("-o,--output", arguments.output, "The file to write or replace")
      .ValueName("FILE")
      .Required();
  command.Add("--arch", arguments.architectures, "Only the logic of these targets")
      .ValueName("GFX,...")
      .Delimiter(',');
  arguments.library.AddTo(command);
  command.OnRun([&arguments] { return RunCompile(arguments); });
}

}  // namespace gemmlogic::tools
