#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// Ids from before the hardware existed: the lowest on CDNA, and one for all of RDNA.
constexpr uint16_t kLastPlaceholder = 0x00ff;
constexpr uint16_t kRdnaPlaceholder = 0x73f0;
constexpr size_t kChipIdDigits = 4;

bool Has(absl::Span<const uint16_t> ids, uint16_t id) { return std::ranges::count(ids, id) != 0; }

bool IsForeign(std::optional<uint16_t> id, const Target& target) {
  if (id && Has(target.chip_ids, *id)) return false;
  if (target.selects_by_chip_id) return true;
  if (!id || *id <= kLastPlaceholder) return false;
  if (target.has(Target::kAllChipIdsKnown)) return true;
  return *id != kRdnaPlaceholder && std::ranges::any_of(Targets(), [&](const Target& other) {
    return Has(other.chip_ids, *id);
  });
}

// Returns what is wrong with a file in a folder such as gfx950_id75a3, or an empty string.
std::string FolderFault(absl::string_view folder, const LogicHeader& header) {
  absl::string_view suffix = folder.substr(folder.find('_') + 1);
  const bool marked = absl::ConsumePrefix(&suffix, "id");
  uint32_t id = 0;
  const bool is_id = suffix.size() == kChipIdDigits && absl::SimpleHexAtoi(suffix, &id);
  if (!marked)
    return is_id ? absl::StrCat("must be named ", header.target->name, "_id", suffix) : "";
  const uint16_t standard = header.target->chip_ids.front();
  if (!is_id || id == standard || !Has(header.target->chip_ids, static_cast<uint16_t>(id))) {
    return "must be named for one of the target's other chips than the standard one";
  }
  if (!Has(header.chip_ids, static_cast<uint16_t>(id)))
    return absl::StrCat("needs Device ", suffix, " in the list");
  return Has(header.chip_ids, standard) ? absl::StrCat("must not list Device ", absl::Hex(standard),
                                                       ", to which every chip falls back")
                                        : "";
}

void CheckDeviceIds(const CheckedFile& file, Reporter& reporter) {
  const Node names = file.logic.sections.device_names;
  const Target* target = file.logic.header.target;
  if (target == nullptr || !names.is_sequence()) return;
  if (names.size() == 0)
    reporter.Report({.at = names.position(), .message = "DeviceNames is empty"});
  for (const Node name : names.items()) {
    if (!IsForeign(ParseChipId(name.text()), *target)) continue;
    const std::string text = name.text().empty() ? AsYaml(name) : std::string(name.text());
    reporter.Report(
        {.at = name.position(),
         .topic = text,
         .message = absl::StrCat(text, " is no ", target->name, " device"),
         .at_most = target->selects_by_chip_id ? Severity::kError : Severity::kWarning});
  }
  if (!target->selects_by_chip_id || file.folders.variant.empty()) return;
  if (const std::string fault = FolderFault(file.folders.variant, file.logic.header);
      !fault.empty()) {
    reporter.Report({.at = names.position(),
                     .topic = "folder",
                     .value = names.ToCanonical(),
                     .message = absl::StrCat("the folder ", file.folders.variant, " ", fault)});
  }
}

}  // namespace

extern const Rule kDeviceIds = {
    .info =
        {
            .name = "device-ids",
            .severity = Severity::kError,
            .what = "DeviceNames is empty, lists a device of another target, or does not fit the "
                    "folder.",
            .why = "On gfx950 the ids decide which devices get the logic, and a folder "
                   "`gfx950_idX` has to list X and not the standard part. Elsewhere they play no "
                   "part in selection: a foreign id is a warning, and the usual placeholders pass.",
            .example = "ArchitectureName: gfx950\n"
                       "DeviceNames: [Device 74a1]  # an MI300X",
            .fix = "List the target's own ids; `gemmlogic devices` shows them.",
        },
    .check_file = CheckDeviceIds,
};

}  // namespace gemmlogic::lint
