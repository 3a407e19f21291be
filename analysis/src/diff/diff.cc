#include "gemmlogic/analysis/diff.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "diff/changed_files.h"
#include "diff/derived_problems.h"
#include "diff/derived_studies.h"
#include "diff/file_summaries.h"
#include "diff/given_shapes.h"
#include "diff/problem_kinds.h"
#include "diff/proof.h"
#include "diff/solution_changes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

bool HasFallback(const Transition& transition) {
  const auto unranked = [](const Outcome& side) { return side.choice && side.choice->unranked; };
  return unranked(transition.before) || unranked(transition.after);
}

// Compares the shapes, or else derived problems. Returns what keeps the shapes whose answers did
// not change from being proved the same.
absl::StatusOr<Notes> CompareProblems(const Sides& sides, const std::vector<TablePair>& pairs,
                                      PackedShapes shapes, int jobs, DiffReport& report) {
  Findings findings(report);
  UnchangedShapes unchanged;
  if (report.derived) {
    GEMMLOGIC_RETURN_IF_ERROR(CompareDerivedProblems(sides, pairs, jobs, findings));
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(unchanged, CompareGivenShapes(std::move(shapes), jobs, findings));
  }
  std::move(findings).Finish();
  Notes& notes = report.notes;
  notes.insert(notes.end(), unchanged.unranked.begin(), unchanged.unranked.end());
  if (std::ranges::any_of(report.transitions, HasFallback)) {
    notes.push_back(absl::StrCat("Where an answer is a fallback, ", DescribeFallback(),
                                 ". The one shown stands for that pool."));
  }
  notes.insert(notes.end(), unchanged.refused.begin(), unchanged.refused.end());
  return unchanged.doubts;
}

// What a reader might take to be covered, and is not.
void NoteBlindSpots(DiffReport& report, const std::vector<TablePair>& pairs) {
  std::set<std::string> unasked;
  for (const TablePair& pair : pairs) {
    if (pair.same()) continue;
    for (const ProblemType& type : pair.versions().front()->table.problem_types()) {
      if (PlainKinds(type).empty()) unasked.insert(Summary(type));
    }
  }
  if (!unasked.empty()) {
    report.notes.push_back(
        absl::StrCat("Not compared, because no problem can be put to them: ", unasked.size(),
                     " of the problem types, such as ", *unasked.begin(), "."));
  }
}

void MarkIncomplete(DiffReport& report) {
  for (Transition& transition : report.transitions) {
    const Target* target = report.studies[transition.changes.front().study].devices.front().target;
    for (const std::string& missing : report.missing_files) {
      const auto competes = [&](const Outcome& side) {
        return side.choice && MayCompete(missing, side.choice->solution.file(), target);
      };
      if (competes(transition.before) || competes(transition.after)) {
        transition.missing_files.push_back(missing);
      }
    }
  }
}

}  // namespace

absl::StatusOr<DiffReport> Diff(const DiffOptions& options, Notes* notes) {
  return Diff(options, options.shapes, notes);
}

absl::StatusOr<DiffReport> Diff(const DiffOptions& options, PackedShapes shapes, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Sides sides, LoadSides(options, shapes.kinds(), notes));
  DiffReport report = {.before = sides.before,
                       .after = sides.after,
                       .files = sides.files,
                       .derived = shapes.empty(),
                       .notes = sides.notes,
                       .only_device = sides.after.device ? sides.after.device : options.device,
                       .unread_shapes = options.unread_shapes.size(),
                       .missing_files = sides.missing_files};
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<TablePair> pairs,
                             PairTables(sides, options.shared.jobs));
  // An installed library's fingerprints cannot be compared with others.
  if (!report.before.library.installed() && !report.after.library.installed()) {
    report.solutions = FindSolutionChanges(pairs);
    GEMMLOGIC_ASSIGN_OR_RETURN(report.file_summaries, SummarizeFiles(sides, pairs));
  }
  NoteBlindSpots(report, pairs);

  report.default_devices =
      report.only_device ? std::vector{*report.only_device} : DeviceVariants(sides.all);
  GEMMLOGIC_ASSIGN_OR_RETURN(
      Notes doubts, CompareProblems(sides, pairs, std::move(shapes), options.shared.jobs, report));
  MarkIncomplete(report);
  if (!report.transitions.empty()) {
    report.verdict = DiffVerdict::kDiffers;
    return report;
  }
  if (report.derived) {
    GEMMLOGIC_ASSIGN_OR_RETURN(doubts, StructuralDifferences(sides, pairs, report.only_device));
  }
  report.unproved = sides.gaps;
  report.unproved.insert(report.unproved.end(), doubts.begin(), doubts.end());
  report.verdict = report.unproved.empty() ? DiffVerdict::kSame : DiffVerdict::kUnproved;
  return report;
}

}  // namespace gemmlogic::analysis
