#include <algorithm>
#include <vector>

#include "absl/strings/match.h"
#include "gemmlogic/selector/predicates.h"
#include "rule.h"
#include "served_devices.h"

namespace gemmlogic::lint {
namespace {

Rejection XccRejection(const KernelSpec& spec, const Device& device, Behavior behavior) {
  const Rejection rejection = CheckDevice(spec, device, behavior);
  const bool about_xcc = rejection.predicate == Predicate::kXccPowerOfTwo ||
                         rejection.predicate == Predicate::kXccDividesCus ||
                         rejection.predicate == Predicate::kXccDividesGroup;
  return about_xcc ? rejection : Rejection();
}

void CheckXccMapping(const CheckedFile& file, Reporter& reporter) {
  const Target* target = file.logic.header.target;
  if (target == nullptr) return;
  const Behavior behavior = file.behavior.With(Switch::kMi300aXcc, false);
  const std::vector<Device> devices = ServedDevices(file.logic.header);
  std::optional<Device> by_folder;
  if (absl::StrContains(file.folders.cu_folder, '_'))
    by_folder = MakeDevice(*target, file.folders.cu_count);

  for (const LogicSolution& solution : file.logic.solutions) {
    if (solution.faulty) continue;
    Rejection rejection;
    if (std::ranges::all_of(devices, [&](const Device& device) -> bool {
          return static_cast<bool>(XccRejection(solution.spec, device, behavior));
        })) {
      rejection = XccRejection(solution.spec, devices.front(), behavior);
    } else if (by_folder) {
      constexpr int kGroupOfAllCus = -1;
      KernelSpec ungrouped = solution.spec;
      ungrouped.xcc_group = kGroupOfAllCus;
      rejection = XccRejection(ungrouped, *by_folder, behavior);
    }
    if (rejection) reporter.Report(solution, "WorkGroupMappingXCC", Describe(rejection));
  }
}

}  // namespace

extern const Rule kXccMapping = {
    .info =
        {
            .name = "xcc-mapping",
            .severity = Severity::kError,
            .what =
                "A solution's WorkGroupMappingXCC cannot pass on any device that its file serves.",
            .why =
                "It has to be a power of two that divides WorkGroupMappingXCCGroup, or the CU "
                "count where that is -1. Otherwise the solution is never chosen, and the sizes "
                "tuned for it get a slower kernel. As in upstream's check, it also has to divide "
                "the N of a folder named `*_Ncu`, and MI300A's run-time exemption does not count.",
            .example = "WorkGroupMappingXCC: 304  # a CU count, not an XCC count",
            .fix = "Use 1, or a power of two that divides the CU count.",
            .waivable = true,
        },
    .check_file = CheckXccMapping,
};

}  // namespace gemmlogic::lint
