#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bench_command.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {
namespace {

// One problem with the devices on which it changes in each way.
struct BenchProblem {
  Problem problem;
  const Environment* environment;
  std::map<ChangeKind, std::set<std::string>> devices;
};

}  // namespace

void WriteDiffBench(const DiffReport& report, absl::FunctionRef<void(absl::string_view)> write) {
  std::vector<BenchProblem> lines;
  std::map<std::pair<Problem, Environment>, size_t> places;
  for (const Section& section : SectionsOf(report)) {
    for (const Section::Entry& entry : section.entries) {
      for (const Change& change : entry.transition->changes) {
        const Study& study = report.studies[change.study];
        const Problem problem = study.At(change.size);
        const auto [place, added] = places.try_emplace({problem, study.environment}, lines.size());
        if (added) lines.push_back({problem, &study.environment});
        for (const Device& device : study.DevicesOf(change.devices)) {
          lines[place->second].devices[entry.transition->kind()].insert(DeviceName(device));
        }
      }
    }
  }
  for (const BenchProblem& line : lines) {
    const auto describe = [](std::string* out, const auto& item) {
      absl::StrAppend(out, Name(item.first), " on ", absl::StrJoin(item.second, " "));
    };
    write(absl::StrCat(BenchCommand(line.problem, *line.environment), " # ",
                       absl::StrJoin(line.devices, "; ", describe), "\n"));
  }
}

}  // namespace gemmlogic::analysis
