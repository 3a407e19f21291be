// Decides which targets of an installation are examined, and runs the checks on each.
#include "gemmlogic/analysis/doctor.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "code_object/code_object.h"
#include "doctor/checks.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

constexpr Check kNoLibrary = {
    "no-library",
    "Name the prefix of ROCm, such as /opt/rocm, or the folder hipblaslt/library. If that is what "
    "this is, install the package that holds hipBLASLt's kernels."};
constexpr Check kUnsupported = {
    "unsupported-device",
    "Keep the program on rocBLAS: set TORCH_BLAS_PREFER_HIPBLASLT=0 for PyTorch, and "
    "ROCBLAS_USE_HIPBLASLT=0. Another target's files will not run on this GPU under any name."};
constexpr Check kNoIndex = {
    "missing-index",
    "Install a hipBLASLt that was built for this target, or point HIPBLASLT_TENSILE_LIBPATH at "
    "one. If HSA_OVERRIDE_GFX_VERSION is set, ask about the target that it names."};
constexpr Check kOtherProduct = {
    "other-product",
    "Name hipBLASLt's own folder, hipblaslt/library, here and in HIPBLASLT_TENSILE_LIBPATH."};

// The GPU that was asked about. Its device is empty if gemmlogic has no row for the target.
struct Asked {
  std::string target;
  std::optional<Device> device;
};

absl::StatusOr<std::optional<Asked>> ParseAsked(const std::string& name) {
  if (name.empty()) return std::nullopt;
  const absl::StatusOr<Device> device = ParseDevice(name);
  if (device.ok() && device->target->has(Target::kHostKernelsOnly)) {
    return absl::InvalidArgumentError(
        absl::StrCat(device->target->name, " is no AMD GPU, so hipBLASLt has no files for it"));
  }
  if (device.ok()) return Asked{std::string(device->target->name), *device};
  const std::string target = absl::AsciiStrToLower(TargetOf(name));
  if (IsAmdTarget(target)) return Asked{target};
  return device.status();
}

Diagnosis WithoutIndex(const Asked& asked, const std::vector<std::string>& targets) {
  const bool supported = asked.device && asked.device->target->generation != Generation::kGcn &&
                         asked.device->target->generation != Generation::kRdna1And2;
  Diagnosis fault =
      supported ? kNoIndex.Fault("", absl::StrCat("there is no index for ", asked.target,
                                                  ", only for ", absl::StrJoin(targets, ", ")))
                : kUnsupported.Fault("", absl::StrCat("hipBLASLt does not support ", asked.target,
                                                      ", which has no matrix instructions"));
  fault.target = asked.target;
  return fault;
}

absl::Status ExamineTarget(const InstalledIndex& index, const std::optional<Device>& device,
                           const DoctorOptions& options, ExaminedTarget& counts, Diagnoses& found) {
  // Each target's files are read as what they are, in case releases were mixed.
  GEMMLOGIC_ASSIGN_OR_RETURN(const InstalledRelease release, TellRelease(index.path));
  if (!release.other_product.empty()) {
    found.push_back(kOtherProduct.Fault(
        index.path,
        absl::StrCat("these are ", release.other_product, "'s files, not hipBLASLt's")));
    return absl::OkStatus();
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const std::optional<TargetFiles> files,
      ReadTargetFiles(index, device, options.profile.value_or(release.behavior), options.jobs,
                      counts, found));
  if (!files) return absl::OkStatus();
  CheckMapping(*files, release.needs_mapping, found);
  GEMMLOGIC_RETURN_IF_ERROR(CheckKernels(*files, options.jobs, counts, found));
  return CheckReach(*files, found);
}

}  // namespace

absl::StatusOr<DoctorReport> ExamineInstallation(const std::string& prefix,
                                                 const DoctorOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Asked> asked, ParseAsked(options.device));
  if (std::error_code error; !std::filesystem::exists(prefix, error)) {
    return SystemError(prefix, error ? error.value() : ENOENT);
  }
  DoctorReport report;
  const absl::StatusOr<std::vector<InstalledIndex>> indexes = FindInstalledIndexes(prefix);
  if (!indexes.ok()) {
    report.release_doubt = "there is no index";
    report.diagnoses.push_back(kNoLibrary.Failed(prefix, indexes.status()));
    return report;
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const InstalledRelease release, TellRelease(prefix));
  report.release = options.profile.value_or(release.behavior);
  if (!options.profile) report.release_doubt = release.doubt;

  for (const InstalledIndex& index : *indexes) {
    report.targets.push_back(index.architecture);
    if (asked && asked->target != index.architecture) continue;
    Diagnoses found;
    GEMMLOGIC_RETURN_IF_ERROR(
        ExamineTarget(index, asked ? asked->device : std::nullopt, options,
                      report.examined.emplace_back(ExaminedTarget{index.architecture}), found));
    for (Diagnosis& each : found) {
      report.diagnoses.emplace_back(std::move(each)).target = index.architecture;
    }
  }
  if (asked && report.examined.empty()) {
    report.diagnoses.push_back(WithoutIndex(*asked, report.targets));
  }
  std::ranges::stable_sort(report.diagnoses, {},
                           [](const Diagnosis& each) { return std::pair(each.kind, each.check); });
  return report;
}

}  // namespace gemmlogic::analysis
