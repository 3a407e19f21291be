#include "gemmlogic/analysis/doctor.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "commands/commands.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using analysis::Diagnosis;
using analysis::DoctorReport;

// Text shows so many diagnoses of each check, unless all are asked for.
constexpr ptrdiff_t kDiagnosesShown = 5;

struct DoctorArguments {
  std::string prefix;
  analysis::DoctorOptions options;
  bool all = false;
  std::string format;
};

std::string InventoryText(const DoctorReport& report) {
  if (report.targets.empty()) return "";
  std::string text = absl::StrCat(
      "Release: ", report.release.Name(),
      report.release_doubt.empty() ? "" : Printable(" or near it: " + report.release_doubt),
      "\nTargets: ", Printable(absl::StrJoin(report.targets, " ")), "\n\n");
  if (report.examined.empty()) return text;
  TextRows rows = {
      {"examined", "shards", "solutions", "kernels found", "plans compared", "helpers"}};
  for (const analysis::ExaminedTarget& target : report.examined) {
    rows.push_back({Printable(target.name), absl::StrCat(target.shards),
                    absl::StrCat(target.solutions), absl::StrCat(target.kernels_found),
                    absl::StrCat(target.plans_compared), absl::StrCat(target.helper_kernels)});
  }
  return absl::StrCat(text, TextTable(rows, ""), "\n");
}

// The faults come last, beside the summary.
std::string DiagnosesText(const std::vector<Diagnosis>& diagnoses, bool all) {
  std::string text;
  for (auto first = diagnoses.begin(); first != diagnoses.end();) {
    const auto end = std::find_if(first, diagnoses.end(), [&](const Diagnosis& each) {
      return each.kind != first->kind || each.check != first->check;
    });
    const auto shown = all ? end : first + std::min(end - first, kDiagnosesShown);
    std::string group = absl::StrCat(NameOf(first->kind), " [", first->check, "]\n");
    for (auto each = first; each != shown; ++each) {
      absl::StrAppend(&group, "  ", Printable(each->file), each->file.empty() ? "" : ": ",
                      Printable(each->message), "\n");
    }
    if (shown != end) absl::StrAppend(&group, "  and ", end - shown, " more, which --all lists\n");
    if (!first->remedy.empty()) absl::StrAppend(&group, "  What to do: ", first->remedy, "\n");
    text = absl::StrCat(group, "\n", text);
    first = end;
  }
  return text;
}

std::string SummaryText(const DoctorReport& report) {
  const size_t faults = report.Count(Diagnosis::Kind::kFault);
  const size_t unchecked = report.Count(Diagnosis::Kind::kUnchecked);
  return absl::StrCat(
      faults == 0 ? "No fault was found" : absl::StrCat(faults, faults == 1 ? " fault" : " faults"),
      unchecked == 0 ? ""
                     : absl::StrCat(", and ", unchecked, unchecked == 1 ? " check" : " checks",
                                    " could not be made in full"),
      ".\n");
}

absl::StatusOr<Answer> RunDoctor(const DoctorArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const DoctorReport report,
                             ExamineInstallation(arguments.prefix, arguments.options));
  Print(arguments.format == "json"
            ? DoctorJson(report)
            : absl::StrCat(InventoryText(report), DiagnosesText(report.diagnoses, arguments.all),
                           SummaryText(report)));
  return report.Count(Diagnosis::Kind::kFault) == 0 ? Answer::kYes : Answer::kNo;
}

}  // namespace

void AddDoctor(Command& program) {
  Command command =
      program.Subcommand("doctor", "Check an installed hipBLASLt, and say what to do about faults",
                         "gemmlogic doctor /opt/rocm --device mi300x");
  auto& arguments = command.Keep<DoctorArguments>();
  command.Add("PREFIX", arguments.prefix, "A prefix such as /opt/rocm, or the library's folder")
      .Required();
  command.Add("--device", arguments.options.device,
              "Check only what this GPU needs; see `gemmlogic devices`");
  AddProfileOption(command, "--profile", arguments.options.profile,
                   "The release to follow, if the files' own is not wanted");
  command.AddFlag("--all", arguments.all, "List every finding in text, not a few of each kind");
  command.AddJobs(arguments.options.jobs);
  command.AddFormat(arguments.format, {"text", "json"});
  command.OnRun([&arguments] { return RunDoctor(arguments); });
}

}  // namespace gemmlogic::tools
