#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckCuCountFolder(const CheckedFile& file, Reporter& reporter) {
  const LogicHeader& header = file.logic.header;
  const int expected = file.folders.cu_count;
  if (expected == 0 || header.target == nullptr || header.cu_count == expected) return;
  if (header.cu_count == 0 && expected == header.target->cu_count) return;
  const Sections& sections = file.logic.sections;
  reporter.Report(
      {.at = (sections.cu_count.present() ? sections.cu_count : sections.architecture).position(),
       .value = absl::StrCat(header.cu_count),
       .message = absl::StrCat(
           header.cu_count == 0
               ? absl::StrCat("without a CUCount the file serves every ", header.target->name)
               : absl::StrCat("CUCount is ", header.cu_count),
           ", but its folder is ", file.folders.cu_folder)});
}

}  // namespace

extern const Rule kCuCountFolder = {
    .info =
        {
            .name = "cu-count-folder",
            .severity = Severity::kError,
            .what = "The file's CUCount is not that of its folder.",
            .why =
                "Without a count, tuning for one part is used on every part of the architecture. A "
                "folder named for the standard part, such as `110CU`, needs none.",
            .example = "# aquavanjaram/gfx942_80cu/Equality/a.yaml\n"
                       "- gfx942  # for {Architecture: gfx942, CUCount: 80}",
            .fix = "Add the count. If other parts have no other logic for this type, move the file "
                   "instead.",
        },
    .check_file = CheckCuCountFolder,
};

}  // namespace gemmlogic::lint
