// Diffs two libraries on one device, and lists each problem that gets another solution.
// Usage: list_changes OLD NEW DEVICE
#include <iostream>
#include <string>

#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/analysis/solutions.h"

namespace {

namespace analysis = gemmlogic::analysis;

int Fail(const absl::Status& status) {
  std::cerr << status.message() << "\n";
  return 2;
}

std::string TileOf(const analysis::Outcome& outcome) {
  return outcome.choice ? analysis::DescribeTile(outcome.choice->solution) : "none";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return Fail(absl::InvalidArgumentError("usage: list_changes OLD NEW DEVICE"));
  const absl::StatusOr<gemmlogic::Device> device = gemmlogic::ParseDevice(argv[3]);
  if (!device.ok()) return Fail(device.status());

  analysis::Notes notes;
  const absl::StatusOr<analysis::DiffReport> report =
      analysis::Diff({.before = {argv[1]}, .after = {argv[2]}, .device = *device}, &notes);
  for (const std::string& note : notes) std::cerr << note << "\n";
  if (!report.ok()) return Fail(report.status());

  for (const analysis::Transition& transition : report->transitions) {
    for (const analysis::ChangedProblem& each : report->ProblemsOf(transition)) {
      std::cout << Name(transition.kind()) << " " << analysis::DescribeProblem(each.problem) << ": "
                << TileOf(transition.before) << " -> " << TileOf(transition.after) << "\n";
    }
  }
  for (const std::string& note : report->notes) std::cout << note << "\n";
  std::cout << report->problems.differing() << " of " << report->problems.compared << " differ\n";
  return 0;
}
