#include "shapes/shape_file.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "notes.h"
#include "shapes/bench_lines.h"
#include "shapes/logic_rows.h"
#include "shapes/shape_scan.h"
#include "shapes/shape_table.h"

namespace gemmlogic::analysis {
namespace {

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

absl::string_view WhyNoShapes(absl::string_view text, const ShapeFile& file) {
  text = absl::StripAsciiWhitespace(text);
  if (text.empty()) return "it is empty";
  if (absl::StrContains(text, '\0')) {
    return "it is UTF-16, compressed or a workbook; save it as UTF-8 text or CSV";
  }
  if (!file.remarks.empty()) return "none of its lines can be read";
  if (absl::StrContains("[{", text.front()) && absl::StrContains("]}", text.back())) {
    return "JSON must have one object a line, with m, n and k; `jq -c '.[]'` makes that of an "
           "array";
  }
  return "expected hipblaslt-bench or rocblas-bench lines, profile YAML, a tuning file, one JSON "
         "object a line, or CSV rows below a header that names m, n and k";
}

}  // namespace

ShapeFile ParseShapes(absl::string_view text) {
  ShapeScan scan(text);
  ShapeTable table;
  BenchLines bench_lines;
  while (scan.Next()) {
    if (scan.size() > limits::kShapes) {
      scan.Report(Remark::Kind::kError,
                  absl::StrCat("more than ", limits::kShapes,
                               " problems; `sort | uniq -c` shortens a log and keeps its weights"));
      break;
    }
    if (scan.line().size() > limits::kLineBytes) {
      scan.Report(Remark::Kind::kSkipped,
                  absl::StrCat("the line is longer than ", limits::kLineBytes, " bytes"));
      continue;
    }
    if (ReadJsonLine(scan) || table.ReadHeader(scan)) continue;
    if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(scan.line()), "#")) continue;
    if (ReadTunableOpRow(scan) || table.ReadRow(scan) || bench_lines.Read(scan)) continue;
    if (!ReadProfileEntry(scan)) table.ReadRowWithoutSizes(scan);
  }
  return std::move(scan.file());
}

absl::StatusOr<ShapeFile> ReadShapeFile(absl::string_view name, absl::string_view text,
                                        Notes* notes) {
  ShapeFile file = ParseShapes(text);
  for (const Remark& remark : file.remarks) {
    if (remark.kind == Remark::Kind::kError) {
      return absl::InvalidArgumentError(absl::StrCat(name, ":", remark.line, ": ", remark.message));
    }
  }
  NoteRemarks(name, file.remarks, notes);
  if (file.shapes.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(name, ": no shapes found: ", WhyNoShapes(text, file)));
  }
  return file;
}

absl::StatusOr<ShapeList> ReadShapeList(absl::string_view name, absl::string_view text,
                                        Notes* notes) {
  ShapeList list;
  if (IsLogicText(text)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(list.shapes, ReadLogicRows(name, text));
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(list, ReadShapeFile(name, text, notes));
  }
  return list;
}

absl::StatusOr<std::vector<Shape>> ReadShapes(absl::string_view name, absl::string_view text,
                                              Notes* notes, Notes& unread) {
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadShapeList(name, text, notes));
  for (std::string& sentence : DescribeUnread(name, list)) unread.push_back(std::move(sentence));
  return std::move(list.shapes);
}

absl::StatusOr<std::vector<Shape>> ReadShapes(absl::string_view name, absl::string_view text,
                                              Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadShapeList(name, text, notes));
  return std::move(list.shapes);
}

}  // namespace gemmlogic::analysis
