#include "repeats.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckDuplicateSolution(const CheckedFile& file, Reporter& reporter) {
  const std::vector<LogicSolution>& solutions = file.logic.solutions;
  const auto fingerprint = [&](size_t position) { return solutions[position].fingerprint; };
  for (const auto [first, again] : FindRepeats(solutions.size(), fingerprint)) {
    if (solutions[again].faulty || solutions[again].fingerprint == 0) continue;
    reporter.Report(
        {.at = solutions[again].position(),
         .solution = &solutions[again],
         .message = absl::StrCat("solution ", again, " has the same parameters as solution ", first,
                                 ", at line ", solutions[first].position().line)});
  }
}

}  // namespace

extern const Rule kDuplicateSolution = {
    .info =
        {
            .name = "duplicate-solution",
            .severity = Severity::kWarning,
            .what = "Two solutions of a file differ in nothing but names and indices.",
            .why = "A ranked answer can then hold the same kernel twice, and the library is larger "
                   "than it need be.",
            .example = "- {SolutionIndex: 0, MacroTile0: 64, MacroTile1: 64, DepthU: 32}\n"
                       "- {SolutionIndex: 1, MacroTile0: 64, MacroTile1: 64, DepthU: 32}",
            .fix =
                "Run `gemmlogic edit --dedupe`, which gives its rows to the first and removes it.",
        },
    .check_file = CheckDuplicateSolution,
};

}  // namespace gemmlogic::lint
