// What a whole installation still does not give a device.
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "coverage/admission.h"
#include "coverage/type_matrix.h"
#include "doctor/checks.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

constexpr Check kUnranked = {
    "unranked-type",
    "hipBLASLt runs an arbitrary solution for these, which may be slow. Tune the sizes that "
    "matter into an override file."};
constexpr Check kLockedOut = {"locked-out",
                              "`gemmlogic coverage` shows what the device gets in their place."};
constexpr Check kUnserved = {
    "unserved-device",
    "Install a hipBLASLt with logic for this part, or leave the GPU unpartitioned."};

// Describes where the row has this reach, as "NN NT" or, if plain problems have a better one, as
// "TN with aux, dgelu". The result is empty if it has it nowhere.
std::string WhereReachIs(const TypeRow& row, Reach reach) {
  std::map<std::string, std::vector<absl::string_view>> transposes_by_epilogues;
  for (size_t i = 0; i < kTransposeNames.size(); ++i) {
    std::vector<absl::string_view> epilogues;
    for (const TypeRow::Cell& cell : row.cells) {
      if (cell.reach[i] == reach) epilogues.push_back(cell.epilogue);
    }
    if (epilogues.empty()) continue;
    const bool plain = row.cells.front().reach[i] == reach;
    transposes_by_epilogues[plain ? "" : " with " + absl::StrJoin(epilogues, ", ")].push_back(
        kTransposeNames[i]);
  }
  return absl::StrJoin(transposes_by_epilogues, "; ", [](std::string* out, const auto& group) {
    absl::StrAppend(out, absl::StrJoin(group.second, " "), group.first);
  });
}

}  // namespace

absl::Status CheckReach(const TargetFiles& files, Diagnoses& found) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, files.library.Bind(files.device));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, files.library.Tables());
  const std::string device = DeviceName(files.device);
  const SolutionCounts counts = CountSolutions(selector, tables);
  if (files.device_was_asked && counts.admitted == 0 && !tables.empty()) {
    found.push_back(kUnserved.Fault("", absl::StrCat("no solution serves ", device)));
  }
  for (const SolutionCounts::Reason& reason : counts.reasons) {
    found.push_back(kLockedOut.Note(
        "", absl::StrCat(device, " is locked out of ", reason.solutions, " of ",
                         counts.admitted + counts.rejected(), " solutions: ", reason.message)));
  }
  for (const TypeRow& row : TypeMatrix(selector, tables)) {
    for (const Reach reach : {Reach::kUnranked, Reach::kListedSizes}) {
      const std::string where = WhereReachIs(row, reach);
      if (where.empty()) continue;
      found.push_back(kUnranked.Note(
          "",
          absl::StrCat("on ", device, ", only the fallback serves ", row.types, " ", where,
                       reach == Reach::kListedSizes ? ", but for the sizes that are listed" : "")));
    }
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::analysis
