#include "tuning/tuning_file.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/tuning.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "notes.h"

namespace gemmlogic::analysis {
namespace {

// In the order in which hipBLASLt looks for them.
constexpr absl::string_view kKeyColumns[] = {
    "transA", "transB", "batch_count", "m", "n", "k", "a_type", "b_type", "c_type", "compute_type"};

bool HasKeyColumns(absl::string_view header) {
  const auto* wanted = std::begin(kKeyColumns);
  for (const absl::string_view cell : absl::StrSplit(header, ',')) {
    if (absl::StripAsciiWhitespace(cell) == *wanted) ++wanted;
    if (wanted == std::end(kKeyColumns)) return true;
  }
  return false;
}

absl::string_view FirstLineOf(absl::string_view text) { return text.substr(0, text.find('\n')); }

// Every target is in scope if some row names no device.
Scope TargetsNamedIn(const TuningFile& file) {
  Scope scope;
  for (const TunedRow& row : file.content.tuned) {
    const std::optional<Device>& device = file.ShapeOf(row).device;
    if (!device) return {};
    if (std::ranges::count(scope.targets, device->target) == 0) {
      scope.targets.push_back(device->target);
    }
  }
  return scope;
}

absl::Status InferDevices(TuningFile& file, const Library& library) {
  std::set<const Target*> targets;
  for (const Hardware& hardware : library.hardware()) {
    if (const Target* target = FindTarget(hardware.architecture)) targets.insert(target);
  }
  for (const TunedRow& row : file.content.tuned) {
    Shape& shape = file.content.shapes[row.shape];
    if (!shape.device && targets.size() == 1) shape.device = MakeDevice(**targets.begin());
    if (!shape.device) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.path, ":", shape.line,
                       ": neither the file nor the library settles the device; give --device"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool IsTuningFile(const std::string& path) {
  const ShapeFile content = ParseShapes(ReadFile(path).value_or(""));
  return !content.tuned.empty() || !content.versions.empty();
}

absl::StatusOr<TuningFile> TuningFile::Read(const std::string& path,
                                            const std::optional<Device>& device, Notes* notes) {
  TuningFile file = {path};
  GEMMLOGIC_ASSIGN_OR_RETURN(file.text, ReadFile(path));
  GEMMLOGIC_ASSIGN_OR_RETURN(file.content, ReadShapeFile(path, file.text, notes));
  if (file.content.tuned.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        path, ": no row names a solution; expected a hipBLASLt override file or a TunableOp CSV"));
  }
  if (file.content.tuned.front().format == TunedRow::Format::kRocblasOverride) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": this is a rocBLAS override file, whose indices are not hipBLASLt's"));
  }
  if (file.content.tuned.front().format == TunedRow::Format::kHipblasltOverride &&
      absl::EndsWith(FirstLineOf(file.text), "\r")) {
    AddNote(notes, absl::StrCat(path,
                                ":1: this line ends in CR LF. On Linux, hipBLASLt takes the "
                                "CR for a part of the version, and discards the whole file"));
  }
  if (device) {
    for (Shape& shape : file.content.shapes) shape.device = device;
  }
  return file;
}

std::string TuningFile::Describe(const TunedRow& row) const {
  const Shape& shape = ShapeOf(row);
  return absl::StrCat(path, ":", shape.line, ": ", DescribeProblem(shape.problem));
}

TextRange TuningFile::HeaderOf(const TunedRow& row) const {
  const size_t start = row.row_text.offset;
  if (row.format == TunedRow::Format::kTunableOp) return {start, 0};
  const size_t last_break = TextOf({start, row.index_text.offset - start}).find_last_of("\r\n");
  return {start, last_break == absl::string_view::npos ? 0 : last_break + 1};
}

bool TuningFile::NamesAgree(const TunedRow& row, const Solution& solution) const {
  const auto agrees = [&](const std::optional<TextRange>& name) {
    return !name || name->size == 0 || solution.HasName(TextOf(*name));
  };
  return agrees(row.solution_name_text) && agrees(row.kernel_name_text);
}

size_t TuningFile::unreadable_rows() const {
  return std::ranges::count(content.remarks, Remark::Kind::kSkipped, &Remark::kind);
}

absl::string_view TuningFile::WhyIgnored(const TunedRow& row) const {
  if (row.format != TunedRow::Format::kHipblasltOverride) return {};
  if (!absl::StrContains(FirstLineOf(text), absl::StrCat(kGitVersion, ": "))) {
    return "hipBLASLt discards the whole file, because its first line has no 'Git Version: '";
  }
  if (IsIgnoredIndex(row.index)) return "hipBLASLt drops a row whose index is not positive";
  if (HasKeyColumns(TextOf(HeaderOf(row)))) return {};
  return "hipBLASLt reads a row only directly below a comma-separated header of its own, with "
         "transA, transB, batch_count, m, n, k, a_type, b_type, c_type and compute_type in that "
         "order";
}

TuningRow TuningFile::Summarize(const TunedRow& row) const {
  const bool has_index = row.winner == TunedRow::Winner::kHipblaslt;
  return {ShapeOf(row), has_index ? std::optional(row.index) : std::nullopt};
}

absl::StatusOr<Library> TuningFile::OpenLibraryFor(const std::string& name,
                                                   const LibraryOptions& options, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(Library library,
                             OpenLibrary(name, options, {TargetsNamedIn(*this)}, notes));
  GEMMLOGIC_RETURN_IF_ERROR(InferDevices(*this, library));
  // Every row would be lost for want of the right library.
  if (library.hardware().empty()) {
    return absl::NotFoundError(
        absl::StrCat(name, " has no solutions for ", DeviceOf(content.tuned.front()).target->name));
  }
  return library;
}

}  // namespace gemmlogic::analysis
