#include <algorithm>
#include <functional>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "commands/commands.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"

namespace gemmlogic::tools {
namespace {

using Found = absl::StatusOr<std::vector<Solution>>;
using Lookup = std::function<Found(const Library&)>;

struct ShowArguments {
  std::string library;
  std::vector<Lookup> lookups;
  std::optional<Device> device;
  std::string format;
  LibraryArguments options;
};

absl::StatusOr<Lookup> ByIndex(absl::string_view text) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t index, analysis::ParseInteger(text));
  return Lookup([index](const Library& library) { return library.FindByIndex(index); });
}

absl::StatusOr<Lookup> ByName(absl::string_view text) {
  return Lookup(
      [name = std::string(text)](const Library& library) { return library.FindByName(name); });
}

absl::StatusOr<Lookup> ByFingerprint(absl::string_view text) {
  const std::optional<uint64_t> fingerprint = ParseFingerprint(text);
  if (!fingerprint) return absl::InvalidArgumentError("expected 16 hexadecimal digits");
  return Lookup([=](const Library& library) { return library.FindByFingerprint(*fingerprint); });
}

absl::StatusOr<Lookup> ByPlace(absl::string_view text) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::SolutionPlace place,
                             analysis::SolutionPlace::Parse(text));
  return Lookup([place](const Library& library) -> Found {
    const absl::StatusOr<Solution> solution = library.FindAt(place.file, place.position);
    if (absl::IsNotFound(solution.status())) return std::vector<Solution>();
    GEMMLOGIC_RETURN_IF_ERROR(solution.status());
    return std::vector{*solution};
  });
}

std::string SolutionText(const Solution& solution, Behavior behavior) {
  std::string text = absl::StrCat(analysis::Identity(solution), "\n");
  const auto add = [&](absl::string_view label, const absl::AlphaNum& value) {
    absl::StrAppendFormat(&text, "  %-14s%s\n", label, value.Piece());
  };
  add(solution.installed() ? "global index" : "index", solution.index());
  add("fingerprint", FormatFingerprint(solution.fingerprint()));
  add("kernel", solution.kernel_name());
  if (!solution.name().empty()) add("name", solution.name());
  add("profile", behavior.Name());
  add("hardware", Describe(solution.table().hardware()));
  add("problem type", Summary(solution.problem_type()));
  add("library type", absl::StrCat(Name(solution.table().type()),
                                   solution.referenced() ? "" : ", but no row names it"));
  add("tile", analysis::DescribeTile(solution));
  text += solution.installed() ? "  parameters, as far as an installed library holds them\n"
                               : "  parameters\n";
  for (const auto& [name, value] : solution.parameters()) {
    absl::StrAppend(&text, "    ", name, ": ", value, "\n");
  }
  return text;
}

absl::StatusOr<Answer> Show(const ShowArguments& arguments) {
  if (arguments.lookups.empty()) {
    return absl::InvalidArgumentError("give --index, --name, --fingerprint or --solution");
  }
  Scope scope;
  if (arguments.device) scope.targets = {arguments.device->target};
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             arguments.options.Open(arguments.library, scope));

  Answer answer = Answer::kYes;
  for (const Lookup& lookup : arguments.lookups) {
    GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Solution> solutions, lookup(library));
    std::erase_if(solutions, [&](const Solution& solution) {
      return arguments.device && !Serves(solution.table().hardware(), *arguments.device);
    });
    if (solutions.empty()) answer = Answer::kNo;
    for (const Solution& solution : solutions) {
      Print(arguments.format == "json" ? analysis::SolutionJson(solution, library.behavior())
                                       : SolutionText(solution, library.behavior()));
    }
  }
  if (answer == Answer::kNo) {
    Note(absl::StrCat(arguments.library, " has no such solution",
                      arguments.device ? " for " + DeviceName(*arguments.device) : ""));
  }
  return answer;
}

}  // namespace

void AddShow(Command& program) {
  Command command = program.Subcommand("show", "Look solutions up and show their parameters",
                                       "gemmlogic show /opt/rocm --device mi300x --index 61877");
  auto& arguments = command.Keep<ShowArguments>();
  command.Add("LIB", arguments.library, kLibraryHelp).Required();
  const auto adding = [&](absl::StatusOr<Lookup> (*parse)(absl::string_view)) {
    return [&arguments, parse](absl::string_view text) -> absl::Status {
      GEMMLOGIC_ASSIGN_OR_RETURN(arguments.lookups.emplace_back(), parse(text));
      return absl::OkStatus();
    };
  };
  command.Add("--index", adding(ByIndex), "An installed library's global index, or SolutionIndex")
      .ValueName("N")
      .Repeatable();
  command.Add("--name", adding(ByName), "A solution's name or its kernel's")
      .ValueName("NAME")
      .Repeatable();
  command.Add("--fingerprint", adding(ByFingerprint), "A fingerprint")
      .ValueName("HEX")
      .Repeatable();
  command.Add("--solution", adding(ByPlace), "A file of LIB and a position in it")
      .ValueName("FILE#POSITION")
      .Repeatable();
  const auto set_device = [&](absl::string_view text) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(arguments.device, ParseDevice(text));
    return absl::OkStatus();
  };
  command.Add("--device", set_device, "Only solutions that serve this GPU").ValueName("D");
  command.AddFormat(arguments.format, {"text", "json"});
  arguments.options.AddTo(command);
  command.OnRun([&] { return Show(arguments); });
}

}  // namespace gemmlogic::tools
