#include "shapes/shape_file.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "notes.h"
#include "shapes/bench_lines.h"
#include "shapes/json_lines.h"
#include "shapes/logic_rows.h"
#include "shapes/model_config.h"
#include "shapes/shape_scan.h"
#include "shapes/shape_table.h"
#include "shapes/trace_lines.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kConventionRemark =
    "--convention is not applied to logs, tuning files and logic, whose sizes are always BLAS's";

void NoteRemarks(absl::string_view name, const std::vector<Remark>& remarks, Notes* notes) {
  constexpr size_t kMostShown = 100;
  for (size_t i = 0; i < std::min(remarks.size(), kMostShown); ++i) {
    const Remark& remark = remarks[i];
    AddNote(notes,
            absl::StrCat(name, ":", remark.line, ": ",
                         remark.kind == Remark::Kind::kWarning ? "" : "skipped: ", remark.message));
  }
  if (remarks.size() > kMostShown) {
    AddNote(notes, absl::StrCat(name, ": ", remarks.size() - kMostShown,
                                " more remarks, up to line ", remarks.back().line));
  }
}

// Judges by the start of a text why it might hold no shape.
absl::string_view WhyNoShapes(const TextWindow& start) {
  const absl::string_view text = absl::StripAsciiWhitespace(start.text());
  if (text.empty()) return "it is empty";
  if (absl::StrContains(text, '\0')) return kNotTextRemark;
  if (absl::StrContains("[{", text.front()) &&
      (start.at_end() ? absl::StrContains("]}", text.back()) : MentionsShape(text))) {
    return "JSON must have one object a line, with m, n and k; `jq -c '.[]'` makes that of an "
           "array";
  }
  return "expected hipblaslt-bench, rocblas-bench or trace lines, profile YAML, a tuning file, a "
         "model's config.json, one JSON object a line, or CSV rows below a header that names m, n "
         "and k";
}

// Returns the options' settings, or an error if they have one that only a model takes.
absl::StatusOr<Settings> SettingsBesideFile(absl::string_view name, const ShapeOptions& options) {
  if (!options.tokens.empty() || options.tensor_parallel) {
    return absl::InvalidArgumentError(
        absl::StrCat("--tokens and --tensor-parallel are for a model's config.json, and ", name,
                     " is none: that is one JSON object with a model_type"));
  }
  for (const FieldSetting& setting : options.settings) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Field* field, RequireField(setting.name));
    GEMMLOGIC_RETURN_IF_ERROR(Annotate(field->name, CheckSetting(setting)));
    if (field->name == "workspace" || field->name == "convention") continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "--shapes cannot be combined with ", field->options.empty() ? field->name : field->options,
        "; put that value in the file"));
  }
  return Settings::From(options.settings);
}

// Gathers the shapes of a file in packed form, and may hand them on in parts.
struct Packer {
  // Returns the shapes that were gathered since the last call.
  PackedShapes Release() {
    if (workspace) shapes.EditKinds([&](Shape& kind) { kind.problem.workspace = *workspace; });
    return std::exchange(shapes, {});
  }

  // Hands on a part if one is full. Returns false if there is no use in reading further.
  bool HandOn(const std::vector<Remark>& remarks) {
    if (!take || shapes.size() < kShapesPerPart) return true;
    if (std::ranges::count(remarks, Remark::Kind::kError, &Remark::kind) != 0) return false;
    handed_on = true;
    status = take(Release());
    return status.ok();
  }

  std::function<absl::Status(PackedShapes)> take;  // This is empty if all are to be kept.
  PackedShapes shapes;
  std::optional<uint64_t> workspace;
  bool handed_on = false;
  absl::Status status;
};

// The three functions below give the shapes of lines to `packer`, if there is one.
ShapeFile ScanShapes(absl::string_view name, TextWindow& window, const Settings& common,
                     Packer* packer) {
  ShapeScan scan(window, common, packer != nullptr ? &packer->shapes : nullptr);
  ShapeTable table(name);
  JsonLines json_lines;
  BenchLines bench_lines;
  TraceLines trace_lines;
  while (scan.size() <= limits::kShapes && scan.Next()) {
    if (packer != nullptr && !packer->HandOn(scan.file().remarks)) break;
    if (scan.line().size() > limits::kLineBytes) {
      scan.Report(Remark::Kind::kSkipped,
                  absl::StrCat("the line is longer than ", limits::kLineBytes, " bytes"));
      continue;
    }
    if (json_lines.Read(scan) || table.ReadHeader(scan)) continue;
    if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(scan.line()), "#")) continue;
    const size_t known = scan.file().shapes.size();
    if (!trace_lines.Read(scan) && !ReadTunableOpRow(scan)) {
      if (table.ReadRow(scan)) continue;
      if (!bench_lines.Read(scan) && !ReadProfileEntry(scan)) table.ReadRowWithoutSizes(scan);
    }
    if (scan.file().shapes.size() > known && common.Has("convention")) {
      scan.WarnOnce(kConventionRemark);
    }
  }
  if (scan.size() > limits::kShapes) {
    scan.Report(Remark::Kind::kError,
                absl::StrCat("more than the limit of ", limits::kShapes,
                             " problems; `sort | uniq -c` shortens a log and keeps its weights"));
  }
  return std::move(scan.file());
}

absl::StatusOr<ShapeFile> ReadShapeLines(absl::string_view name, TextWindow& window,
                                         const Settings& common, Packer* packer, Notes* notes) {
  const absl::string_view why = WhyNoShapes(window);
  ShapeFile file = ScanShapes(name, window, common, packer);
  if (packer != nullptr) GEMMLOGIC_RETURN_IF_ERROR(packer->status);
  GEMMLOGIC_RETURN_IF_ERROR(window.status());
  for (const Remark& remark : file.remarks) {
    if (remark.kind == Remark::Kind::kError) {
      return absl::InvalidArgumentError(absl::StrCat(name, ":", remark.line, ": ", remark.message));
    }
  }
  NoteRemarks(name, file.remarks, notes);
  const bool packed = packer != nullptr && (packer->handed_on || !packer->shapes.empty());
  if (packed || !file.shapes.empty()) return file;
  return absl::InvalidArgumentError(absl::StrCat(
      name, ": no shapes found: ",
      file.remarks.empty() || why == kNotTextRemark ? why : "none of its lines can be read"));
}

absl::StatusOr<ShapeList> ReadAnyShapes(absl::string_view name, TextWindow& window,
                                        const ShapeOptions& options, Packer* packer, Notes* notes) {
  if (IsModelConfig(window.text())) {
    absl::StatusOr<ShapeList> layers = ReadModelConfig(window.text(), options);
    return layers.ok() ? std::move(layers) : Annotate(name, layers.status());
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Settings settings, SettingsBesideFile(name, options));
  std::optional<uint64_t> workspace;
  if (const std::string* given = settings.Find("workspace")) {
    GEMMLOGIC_RETURN_IF_ERROR(Parse(*given, workspace.emplace()));
  }
  if (packer != nullptr) packer->workspace = workspace;
  ShapeList list;
  if (IsLogicText(window.text())) {
    window.ReadRest();
    GEMMLOGIC_RETURN_IF_ERROR(window.status());
    GEMMLOGIC_ASSIGN_OR_RETURN(list.shapes, ReadLogicRows(name, window.text()));
    if (settings.Has("convention")) AddNote(notes, absl::StrCat(name, ": ", kConventionRemark));
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(
        list, ReadShapeLines(name, window, settings.Only({"convention"}), packer, notes));
  }
  for (Shape& shape : list.shapes) {
    shape.problem.workspace = workspace.value_or(shape.problem.workspace);
  }
  return list;
}

// Returns what `packer` has not handed on of the file at `path`.
absl::StatusOr<PackedShapeList> PackFile(const std::string& path, absl::string_view name,
                                         const ShapeOptions& options, Packer packer, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(TextWindow window, TextWindow::Open(path));
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadAnyShapes(name, window, options, &packer, notes));
  for (const Shape& shape : list.shapes) packer.shapes.Add(shape);
  return PackedShapeList{packer.Release(), std::move(list.unread), std::move(list.user_columns)};
}

}  // namespace

ShapeFile ParseShapes(absl::string_view text) {
  TextWindow window(text);
  return ScanShapes("", window, {}, nullptr);
}

absl::StatusOr<ShapeFile> ReadShapeFile(absl::string_view name, absl::string_view text,
                                        Notes* notes) {
  TextWindow window(text);
  return ReadShapeLines(name, window, {}, nullptr, notes);
}

absl::StatusOr<ShapeList> ReadShapeList(absl::string_view name, absl::string_view text,
                                        const ShapeOptions& options, Notes* notes) {
  TextWindow window(text);
  return ReadAnyShapes(name, window, options, nullptr, notes);
}

absl::StatusOr<PackedShapeList> LoadShapes(const std::string& path, absl::string_view name,
                                           const ShapeOptions& options, Notes* notes) {
  return PackFile(path, name, options, Packer(), notes);
}

absl::Status StreamShapes(const std::string& path, absl::string_view name,
                          const ShapeOptions& options,
                          absl::FunctionRef<absl::Status(PackedShapes)> take, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(PackedShapeList rest, PackFile(path, name, options, {take}, notes));
  return rest.shapes.empty() ? absl::OkStatus() : take(std::move(rest.shapes));
}

absl::StatusOr<std::vector<Shape>> ReadShapes(absl::string_view name, absl::string_view text,
                                              Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadShapeList(name, text, {}, notes));
  return std::move(list.shapes);
}

}  // namespace gemmlogic::analysis
