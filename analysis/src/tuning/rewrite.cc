#include "tuning/rewrite.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic::analysis {
namespace {

struct Edit {
  TextRange range;
  std::string text;
};

bool IsOverrideFile(const TuningFile& file) {
  return file.content.tuned.front().format == TunedRow::Format::kHipblasltOverride;
}

// Neither format's readers know any quoting.
absl::Status AddCell(TextRange range, absl::string_view text, std::vector<Edit>& edits) {
  if (text.empty() || !std::ranges::all_of(text, [](char c) {
        return absl::ascii_isprint(c) && c != ',' && c != '"';
      })) {
    return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " cannot stand in a tuning file"));
  }
  edits.push_back({range, std::string(text)});
  return absl::OkStatus();
}

absl::Status AddVersion(const TuningFile& file, const std::string& name, const std::string& value,
                        std::vector<Edit>& edits) {
  const size_t known_edits = edits.size();
  for (const VersionLine& line : file.content.versions) {
    if (line.name == name) GEMMLOGIC_RETURN_IF_ERROR(AddCell(line.value_text, value, edits));
  }
  if (edits.size() != known_edits) return absl::OkStatus();
  if (name != kGitVersion || !IsOverrideFile(file)) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.path, " has no version line called ", Quoted(name)));
  }
  const size_t start = absl::StartsWith(file.text, kByteOrderMark) ? kByteOrderMark.size() : 0;
  GEMMLOGIC_RETURN_IF_ERROR(AddCell({start, 0}, value, edits));
  edits.back().text =
      absl::StrCat(name, ": ", value, absl::StrContains(file.text, "\r\n") ? "\r\n" : "\n");
  return absl::OkStatus();
}

// Rows below may share the header that a row has directly above it. Then that has to stay.
TextRange RangeToDrop(const TuningFile& file, const TunedRow& row) {
  const std::vector<TunedRow>& rows = file.content.tuned;
  const size_t next = &row - rows.data() + 1;
  if (next == rows.size() || file.HeaderOf(rows[next]).size != 0) return row.row_text;
  const size_t header = file.HeaderOf(row).size;
  return {row.row_text.offset + header, row.row_text.size - header};
}

absl::Status AddRow(const TuningFile& file, const TunedRow& row, const RowMigration& migration,
                    std::vector<Edit>& edits) {
  if (migration.failed()) edits.push_back({RangeToDrop(file, row), ""});
  if (migration.outcome != RowMigration::Outcome::kMigrated) return absl::OkStatus();
  const Solution& solution = migration.counterparts.front();
  edits.push_back({row.index_text, absl::StrCat(solution.index())});
  if (row.solution_name_text && row.solution_name_text->size != 0) {
    GEMMLOGIC_RETURN_IF_ERROR(AddCell(*row.solution_name_text, solution.name(), edits));
  }
  if (row.kernel_name_text && row.kernel_name_text->size != 0) {
    GEMMLOGIC_RETURN_IF_ERROR(AddCell(*row.kernel_name_text, solution.kernel_name(), edits));
  }
  return absl::OkStatus();
}

// The architecture is no version: it stays the same.
std::vector<std::string> UnsetValidators(const TuningFile& file, const Versions& versions) {
  std::vector<std::string> names;
  for (const VersionLine& line : file.content.versions) {
    if (line.name == kGitVersion || line.name == "GCN_ARCH_NAME") continue;
    if (!versions.contains(line.name)) names.push_back(line.name);
  }
  return names;
}

}  // namespace

absl::StatusOr<std::string> Rewrite(const TuningFile& file,
                                    const std::vector<RowMigration>& migrations,
                                    const Versions& versions) {
  std::vector<Edit> edits;
  for (const auto& [name, value] : versions) {
    GEMMLOGIC_RETURN_IF_ERROR(AddVersion(file, name, value, edits));
  }
  for (size_t i = 0; i < migrations.size(); ++i) {
    GEMMLOGIC_RETURN_IF_ERROR(AddRow(file, file.content.tuned[i], migrations[i], edits));
  }
  // An insertion comes before a row that is dropped at the same place.
  std::ranges::sort(edits, {},
                    [](const Edit& edit) { return std::pair(edit.range.offset, edit.range.size); });

  std::string text;
  size_t done = 0;
  for (const Edit& edit : edits) {
    absl::StrAppend(&text, file.TextOf({done, edit.range.offset - done}), edit.text);
    done = edit.range.offset + edit.range.size;
  }
  return text.append(file.text, done);
}

std::vector<std::string> Reminders(const TuningFile& file, const Versions& versions) {
  std::vector<std::string> reminders;
  if (IsOverrideFile(file) && !versions.contains(std::string(kGitVersion))) {
    reminders.emplace_back(
        "the Git Version line is not set: hipBLASLt ignores the whole file unless that is the new "
        "build's. Give --git-version, or copy the first line of a file tuned with it");
  }
  if (const std::vector<std::string> unset = UnsetValidators(file, versions); !unset.empty()) {
    reminders.push_back(absl::StrCat(
        "the validators ", absl::StrJoin(unset, ", "),
        " are not set: PyTorch rejects the whole file unless each matches. Give --validator "
        "NAME=VALUE, with the values of torch.cuda.tunable.get_validators()"));
  }
  const auto rocblas_rows =
      std::ranges::count(file.content.tuned, TunedRow::Winner::kRocblas, &TunedRow::winner);
  if (rocblas_rows != 0) {
    reminders.push_back(absl::StrCat("rows with a rocBLAS index (", rocblas_rows,
                                     ") are kept as they are; tune them again if rocBLAS changed"));
  }
  if (const size_t unreadable = file.unreadable_rows(); unreadable != 0) {
    reminders.push_back(absl::StrCat("rows that cannot be read (", unreadable,
                                     ") still have their old index; mend or delete them"));
  }
  return reminders;
}

}  // namespace gemmlogic::analysis
