// Verifies random solutions of a library with `gemmlogic run`, and counts the results.
//
//   emulate LIBRARY DEVICE COUNT SEED COMMAND...
//
// COMMAND starts `gemmlogic run`, and is given the library and the cases. Each case that is not
// verified is printed with its line of a shape file, and makes the exit status 1.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "emulate/cases.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::emulate {
namespace {

// A process keeps every code object that it has loaded.
constexpr size_t kCasesInAProcess = 100;

// Returns the last line of the report on each case, as far as the process got. If it stopped early,
// the case at which it did has its error output.
absl::StatusOr<std::vector<std::string>> Verdicts(const std::vector<std::string>& command,
                                                  absl::Span<const Case> cases) {
  std::string lines;
  for (const Case& c : cases) lines += c.line;
  GEMMLOGIC_ASSIGN_OR_RETURN(const ProcessResult result, RunProcess(command, lines));
  std::vector<std::string> verdicts;
  for (const absl::string_view line : absl::StrSplit(result.out, '\n')) {
    for (const char* start : {"  verified", "  WRONG: ", "  refused: "}) {
      if (absl::StartsWith(line, start)) verdicts.emplace_back(line);
    }
  }
  if (verdicts.size() < cases.size()) {
    verdicts.push_back(absl::StrCat("  ended with status ", result.exit_status, ": ", result.err));
  }
  return verdicts;
}

// Returns whether there were cases, and all of them verified.
absl::StatusOr<bool> Emulate(const std::vector<std::string>& arguments) {
  size_t count = 0;
  uint64_t seed = 0;
  if (arguments.size() < 5 || !absl::SimpleAtoi(arguments[2], &count) ||
      !absl::SimpleAtoi(arguments[3], &seed)) {
    return absl::InvalidArgumentError("usage: emulate LIBRARY DEVICE COUNT SEED COMMAND...");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Device device, ParseDevice(arguments[1]));
  analysis::LibraryPart part;
  part.scope.devices = {device};
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library, analysis::OpenLibrary(arguments[0], {}, part));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, library.Bind(device));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Draw draw, DrawCases(selector, count, seed));

  std::vector<std::string> command(arguments.begin() + 4, arguments.end());
  command.insert(command.end(), {arguments[0], "--shapes", "-", "--verify", "--repeat", "0"});
  size_t verified = 0;
  std::map<std::string, int> traits;
  for (size_t next = 0; next < draw.cases.size();) {
    GEMMLOGIC_ASSIGN_OR_RETURN(
        const std::vector<std::string> verdicts,
        Verdicts(command, absl::MakeSpan(draw.cases).subspan(next, kCasesInAProcess)));
    for (const std::string& verdict : verdicts) {
      const Case& c = draw.cases.at(next++);
      if (verdict != "  verified") {
        std::cout << c.line << verdict << '\n' << std::flush;
        continue;
      }
      ++verified;
      for (const std::string& trait : c.traits) ++traits[trait];
    }
    std::cerr << arguments[1] << ": " << next << " of " << draw.cases.size() << " have run\n";
  }
  std::cout << arguments[1] << ": " << verified << " of " << draw.cases.size()
            << " solutions verified\n  " << absl::StrJoin(traits, ", ", absl::PairFormatter(" "))
            << '\n';
  for (const auto& [why, solutions] : draw.passed_over) {
    std::cout << "  " << solutions << " passed over: " << why << '\n';
  }
  return verified > 0 && verified == draw.cases.size();
}

}  // namespace
}  // namespace gemmlogic::emulate

// NOLINTNEXTLINE(bugprone-exception-escape): only a fault of this program throws.
int main(int argc, char** argv) {
  const absl::StatusOr<bool> right = gemmlogic::emulate::Emulate({argv + 1, argv + argc});
  if (!right.ok()) std::cerr << "emulate: " << right.status().message() << '\n';
  return !right.ok() ? 2 : *right ? 0 : 1;
}
