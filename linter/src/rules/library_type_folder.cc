#include "absl/strings/str_split.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckLibraryTypeFolder(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  if (logic.library_type_name.empty() || file.left_out()) return;
  const auto report = [&](absl::string_view topic, absl::string_view claim, Severity severity) {
    reporter.Report({.at = logic.sections.library_type.position(),
                     .topic = topic,
                     .value = logic.library_type_name,
                     .message = absl::StrCat("the library type is ", logic.library_type_name,
                                             ", but the ", topic, " says ", claim),
                     .at_most = severity});
  };
  const LibraryTypeInfo& kind = Info(logic.library_type);
  if (file.folders.library_type.value_or(logic.library_type) != logic.library_type) {
    report("folder", file.folders.type_folder, Severity::kError);
  } else if (!kind.folder.empty() && file.folders.type_folder == kind.name) {
    report("folder", absl::StrCat(kind.name, ", where upstream wants ", kind.folder),
           Severity::kError);
  }
  for (const absl::string_view word : absl::StrSplit(file.name, absl::ByAnyChar("_."))) {
    if (TypeOfFolder(word).value_or(logic.library_type) != logic.library_type) {
      report("file's name", word, Severity::kWarning);
    }
  }
}

}  // namespace

extern const Rule kLibraryTypeFolder = {
    .info =
        {
            .name = "library-type-folder",
            .severity = Severity::kError,
            .what = "The library type is not that of the file's folder.",
            .why = "Only the header counts: sizes tuned as exact hits become grid points for all "
                   "their neighbours, or a grid answers only exact hits. Prediction logic belongs "
                   "in `Origami`. A type in the file's name that disagrees is a warning.",
            .example = "# aquavanjaram/gfx942/Equality/a.yaml\n"
                       "- GridBased",
            .fix = "Mend the type. If the file is the only fallback for its problem type, move it "
                   "instead.",
            .in_rocblas = false,
            .in_hipsparselt = false,
        },
    .check_file = CheckLibraryTypeFolder,
};

}  // namespace gemmlogic::lint
