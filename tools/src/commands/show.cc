#include <algorithm>
#include <functional>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "commands/commands.h"
#include "gemmlogic/analysis/listing.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using Found = absl::StatusOr<std::vector<Solution>>;
using Lookup = std::function<Found(const Library&)>;

struct ShowArguments {
  std::string library;
  std::vector<Lookup> lookups;
  std::optional<Device> device;
  bool list_rows = false;
  bool list_solutions = false;
  std::vector<std::string> parameters;
  std::string format;
  LibraryArguments options;
};

absl::StatusOr<Lookup> ByIndex(absl::string_view text) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t index, analysis::ParseInteger(text));
  return Lookup([index](const Library& library) { return library.FindByIndex(index); });
}

absl::StatusOr<Lookup> ByName(absl::string_view text) {
  return Lookup([pattern = std::string(text)](const Library& library) {
    return analysis::FindByPattern(library, pattern);
  });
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

void PrintListing(const analysis::Listing& listing, absl::string_view format) {
  if (format == "json") {
    for (size_t i = 0; i < listing.lines.size(); ++i) Print(analysis::ListingJson(listing, i));
    return;
  }
  const bool csv = format == "csv";
  TextRows rows = {listing.columns};
  std::string alignment(listing.columns.size(), 'r');
  for (const auto& line : listing.lines) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const analysis::Listing::Cell& cell : line) {
      const auto* text = std::get_if<std::string>(&cell);
      if (text != nullptr) alignment[row.size()] = 'l';
      row.push_back(text == nullptr ? analysis::CellText(cell)
                    : csv           ? CsvText(*text)
                                    : Printable(*text));
    }
  }
  if (!csv) return Print(TextTable(rows, alignment));
  for (std::string& name : rows.front()) name = CsvText(name);
  for (const std::vector<std::string>& row : rows) Print(absl::StrJoin(row, ",") + "\n");
}

absl::Status List(const ShowArguments& arguments, std::vector<Solution> solutions) {
  std::ranges::sort(solutions, {}, [](const Solution& solution) {
    return std::pair(solution.file(), solution.position());
  });
  solutions.erase(std::ranges::unique(solutions).begin(), solutions.end());
  const auto list = arguments.list_rows ? analysis::ListRows : analysis::ListSolutions;
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::Listing listing,
                             list(solutions, arguments.parameters));
  PrintListing(listing, arguments.format);
  return absl::OkStatus();
}

absl::StatusOr<Answer> Show(const ShowArguments& arguments) {
  const bool lists = arguments.list_rows || arguments.list_solutions;
  if (!lists && arguments.lookups.empty()) {
    return absl::InvalidArgumentError(
        "give --index, --name, --fingerprint or --solution, or else --rows or --solutions");
  }
  if (!lists && (arguments.format == "csv" || !arguments.parameters.empty())) {
    return absl::InvalidArgumentError("--parameters and --format csv need --rows or --solutions");
  }
  Scope scope;
  if (arguments.device) scope.targets = {arguments.device->target};
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             arguments.options.Open(arguments.library, scope));

  Answer answer = Answer::kYes;
  std::vector<Lookup> lookups = arguments.lookups;
  if (lookups.empty()) lookups.push_back(*ByName("*"));
  std::vector<Solution> listed;
  for (const Lookup& lookup : lookups) {
    GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Solution> solutions, lookup(library));
    std::erase_if(solutions, [&](const Solution& solution) {
      return arguments.device && !Serves(solution.table().hardware(), *arguments.device);
    });
    if (solutions.empty()) answer = Answer::kNo;
    if (lists) {
      listed.insert(listed.end(), solutions.begin(), solutions.end());
      continue;
    }
    for (const Solution& solution : solutions) {
      Print(arguments.format == "json" ? analysis::SolutionJson(solution, library.behavior())
                                       : SolutionText(solution, library.behavior()));
    }
  }
  if (lists) GEMMLOGIC_RETURN_IF_ERROR(List(arguments, std::move(listed)));
  if (answer == Answer::kNo) {
    Note(absl::StrCat(arguments.library, " has no such solution",
                      arguments.device ? " for " + DeviceName(*arguments.device) : ""));
  }
  return answer;
}

}  // namespace

void AddShow(Command& program) {
  Command command = program.Subcommand(
      "show", "Look solutions up, or list the solutions or rows of a library",
      "gemmlogic show /opt/rocm --device mi300x --index 61877\n"
      "gemmlogic show examples/logic --rows --parameters GlobalSplitU --format csv");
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
  command.Add("--name", adding(ByName), "A solution's name or its kernel's; * and ? match any text")
      .ValueName("PATTERN")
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
  const Option rows = command.AddFlag("--rows", arguments.list_rows,
                                      "List the rows of all solutions, or of those found");
  command
      .AddFlag("--solutions", arguments.list_solutions,
               "List all solutions, or those found, one to a line")
      .Excludes(rows);
  command.Add("--parameters", arguments.parameters, "More columns for a list: DepthU,GlobalSplitU")
      .ValueName("KEYS")
      .Delimiter(',');
  command.AddFormat(arguments.format, {"text", "json", "csv"});
  arguments.options.AddTo(command);
  command.OnRun([&] { return Show(arguments); });
}

}  // namespace gemmlogic::tools
