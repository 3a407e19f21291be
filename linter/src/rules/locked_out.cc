#include <map>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/selector/predicates.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

struct Lockout {
  std::vector<absl::string_view> devices;
  Rejection first;  // The first rejection on the first of the devices.
  bool whole_product = false;
};

void CheckLockedOut(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  if (logic.header.target == nullptr) return;
  // rocBLAS asks for other metrics too.
  if (file.dialect != Dialect::kRocblas && !IsSelectedMetric(logic.perf_metric)) return;
  // Devices that turn down as many solutions share a finding.
  std::map<size_t, Lockout> by_count;
  for (const NamedDevice& named : NamedDevices()) {
    if (!Serves(HardwareOf(logic.header), named.device)) continue;
    size_t count = 0;
    Rejection first;
    for (const LogicSolution& solution : logic.solutions) {
      if (solution.faulty) continue;
      const Rejection rejection = CheckDevice(solution.spec, named.device, file.behavior);
      if (rejection && count++ == 0) first = rejection;
    }
    if (count == 0 || 2 * count < logic.solutions.size()) continue;
    Lockout& lockout = by_count.try_emplace(count, Lockout{.first = first}).first->second;
    lockout.devices.push_back(named.name);
    lockout.whole_product |= !absl::StrContains(named.name, '-');
  }
  for (const auto& [count, lockout] : by_count) {
    reporter.Report({.at = logic.sections.architecture.position(),
                     .topic = lockout.devices.front(),
                     .message = absl::StrCat(
                         count, " of ", logic.solutions.size(), " solutions are unreachable on ",
                         absl::StrJoin(lockout.devices, ", "), ": ", Describe(lockout.first)),
                     .at_most = lockout.whole_product ? Severity::kWarning : Severity::kNote});
  }
}

}  // namespace

extern const Rule kLockedOut = {
    .info =
        {
            .name = "locked-out",
            .severity = Severity::kWarning,
            .what =
                "A known device is served by a file, but turns down half of its solutions or more.",
            .why = "Problems on that device find a few slow kernels or none, and the search falls "
                   "back to a scan of the whole library. For a partition mode it is a note. "
                   "`gemmlogic coverage` shows the whole picture.",
            .example = "ArchitectureName: gfx942  # also serves the 38 CUs of mi300x-cpx\n"
                       "# ...\n"
                       "WorkGroupMappingXCC: 8",
            .fix = "Add logic for that CU count, or solutions with WorkGroupMappingXCC 1.",
        },
    .check_file = CheckLockedOut,
};

}  // namespace gemmlogic::lint
