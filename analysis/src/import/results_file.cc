#include "import/results_file.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "import/kernel_columns.h"
#include "import/measures.h"
#include "notes.h"
#include "shapes/field_values.h"
#include "shapes/shape_file.h"

namespace gemmlogic::analysis {
namespace {

// Returns the narrowest problem type that logic can have and that offers what a query needs.
ProblemType TypeThatServes(const Query& query) {
  ProblemType type = query.needs;
  type.batched = true;
  if (type.bias != 0) type.bias_types = 1U << static_cast<int>(query.bias_type);
  if (type.bias == 0) type.bias_source = BiasSource::kD;
  if (type.use_e) type.activation = ActivationSet::kHipblaslt;
  if (query.activation == Activation::kSigmoid) type.activation = ActivationSet::kAll;
  return type;
}

class ResultsReader {
 public:
  ResultsReader(absl::string_view name, const ImportOptions& options, Notes* notes)
      : name_(name), options_(options), notes_(notes) {}

  absl::StatusOr<Results> Read(absl::string_view text) && {
    // Its notes are about columns that shapes do not have, and about rows that are errors here.
    ShapeFile file = ParseShapes(text);
    if (file.shapes.empty() && file.unread.empty()) {
      return Refuse(absl::StrContains(text, '\0')
                        ? kNotTextRemark
                        : "expected rows below a header that names kernel, m, n, k and time");
    }
    CheckUnread(file);
    if (!file.shapes.empty()) GEMMLOGIC_RETURN_IF_ERROR(SortColumns(file.user_columns));
    LeaveOutOtherDevices(file.shapes);
    for (const Shape& shape : file.shapes) ReadKernel(shape);
    Results results;
    for (const auto& [name, draft] : kernels_) results.kernels.push_back(draft.kernel);
    for (const Shape& shape : file.shapes) Check(shape.line, ReadRow(shape, results));
    if (!errors_.empty()) return Errors();
    if (results.rows.empty()) return Refuse("no row is for " + DeviceName(options_.device));
    return results;
  }

 private:
  enum class Role : uint8_t { kName, kMeasure, kFact };

  absl::Status Refuse(absl::string_view why) const {
    return absl::InvalidArgumentError(absl::StrCat(name_, ": ", why));
  }

  // A line keeps its first error.
  void Check(uint32_t line, const absl::Status& status) {
    if (!status.ok()) errors_.try_emplace(line, status.message());
  }

  absl::Status Errors() const {
    constexpr size_t kMostShown = 10;
    std::vector<std::string> lines;
    for (const auto& [line, message] : errors_) {
      if (lines.size() == kMostShown) {
        lines.push_back(absl::StrCat("and ", errors_.size() - kMostShown, " more lines"));
        break;
      }
      lines.push_back(absl::StrCat(name_, ":", line, ": ", message));
    }
    return absl::InvalidArgumentError(absl::StrJoin(lines, "\n"));
  }

  // Without a row, another kernel may win its size. So only titles and totals are passed over.
  void CheckUnread(const ShapeFile& file) {
    for (const Remark& remark : file.remarks) {
      if (remark.kind == Remark::Kind::kError) errors_.try_emplace(remark.line, remark.message);
    }
    for (const UnreadRow& row : file.unread) {
      if (row.looks_like_shape && row.reason != kSummaryRemark) {
        errors_.try_emplace(row.line, row.reason);
      } else if (!row.user_cells.empty()) {
        AddNote(notes_, absl::StrCat(name_, ":", row.line, ": skipped: ", row.reason));
      }
    }
  }

  absl::Status SortColumns(const std::vector<std::string>& columns) {
    const bool has_time = std::ranges::any_of(columns, [](const std::string& column) {
      return !UnitOfColumn(column).value_or(MeasureUnit{.is_rate = true}).is_rate;
    });
    for (const std::string& column : columns) {
      const std::string folded = Folded(column);
      const std::optional<MeasureUnit> unit = UnitOfColumn(column);
      if (folded == "kernel" || folded == "kernelname") {
        roles_[column] = Role::kName;
      } else if (unit && unit->is_rate != has_time) {
        roles_[column] = Role::kMeasure;
        units_[column] = *unit;
      } else if (DescribesKernel(column)) {
        roles_[column] = Role::kFact;
      } else {
        AddNote(notes_, absl::StrCat(name_, ": the column ", Quoted(column), " is ignored"));
      }
    }
    const auto has = [this](Role role) {
      return std::ranges::any_of(roles_, [&](const auto& column) { return column.second == role; });
    };
    if (!has(Role::kName)) return Refuse("no column is called kernel");
    if (!has(Role::kMeasure)) return Refuse("no column is called time or gflops");
    return absl::OkStatus();
  }

  void LeaveOutOtherDevices(std::vector<Shape>& shapes) const {
    const size_t others = std::erase_if(shapes, [this](const Shape& shape) {
      return shape.device.value_or(options_.device) != options_.device;
    });
    if (others == 0) return;
    AddNote(notes_, absl::StrCat(name_, ": rows that name another device are left out: ", others));
  }

  bool Has(const UserCell& cell, Role role) const {
    const auto found = roles_.find(cell.column);
    return found != roles_.end() && found->second == role;
  }

  // Returns the row's one cell with this role.
  absl::StatusOr<const UserCell*> Only(const Shape& shape, Role role) const {
    const absl::string_view what = role == Role::kName ? "kernel's name" : "time or rate";
    const UserCell* only = nullptr;
    for (const UserCell& cell : shape.user_cells) {
      if (!Has(cell, role)) continue;
      if (only != nullptr) {
        return absl::InvalidArgumentError(absl::StrCat("both ", Quoted(only->column), " and ",
                                                       Quoted(cell.column), " give the ", what));
      }
      only = &cell;
    }
    if (only == nullptr)
      return absl::InvalidArgumentError(absl::StrCat("the ", what, " is missing"));
    return only;
  }

  void ReadKernel(const Shape& shape) {
    const absl::StatusOr<const UserCell*> name = Only(shape, Role::kName);
    if (!name.ok()) return;
    KernelDraft& draft = kernels_[(*name)->text];
    if (draft.kernel.name.empty()) {
      draft.kernel.name = (*name)->text;
      if (Printable(draft.kernel.name) != draft.kernel.name) {
        errors_.try_emplace(shape.line, "the kernel's name is not one line of UTF-8 text");
      }
    }
    for (const UserCell& cell : shape.user_cells) {
      if (Has(cell, Role::kFact)) Check(shape.line, draft.Set(cell.column, cell.text, shape.line));
      if (Has(cell, Role::kMeasure)) measures_.Observe(cell.text);
    }
  }

  absl::Status CheckRun(const editor::HostKernel& kernel, const Problem& problem) const {
    const SizeKey size = SizeKeyOf(problem);
    if (std::ranges::count(size, 0) != 0) return absl::InvalidArgumentError("a size is zero");
    if (!HasMultiplesFor(kernel, size)) {
      return absl::InvalidArgumentError(absl::StrCat("the kernel ", Quoted(kernel.name),
                                                     " has a time for ", DescribeSize(problem),
                                                     ", which lacks the multiples that it needs"));
    }
    if (const int lds = options_.device.lds_bytes(); lds != 0 && kernel.lds_bytes > lds) {
      return absl::InvalidArgumentError(absl::StrCat("the kernel ", Quoted(kernel.name), " needs ",
                                                     kernel.lds_bytes,
                                                     " bytes of LDS, and the device has ", lds));
    }
    return absl::OkStatus();
  }

  absl::Status ReadRow(const Shape& shape, Results& results) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(const UserCell* name, Only(shape, Role::kName));
    GEMMLOGIC_ASSIGN_OR_RETURN(const UserCell* measure, Only(shape, Role::kMeasure));
    const auto kernel =
        std::ranges::lower_bound(results.kernels, name->text, {}, &editor::HostKernel::name);
    GEMMLOGIC_RETURN_IF_ERROR(CheckRun(*kernel, shape.problem));
    const absl::StatusOr<double> seconds = measures_.Seconds(
        measure->text, units_.at(measure->column), OperationsOf(SizeKeyOf(shape.problem)));
    if (!seconds.ok()) return Annotate(Printable(measure->column), seconds.status());
    const Query query(shape.problem, options_.device, options_.behavior);
    const ProblemType type = TypeThatServes(query);
    if (const Rejection rejection = CheckType(type, query)) {
      return absl::InvalidArgumentError("no logic can serve this problem: " + Describe(rejection));
    }
    results.rows.push_back(
        {shape.problem, type, static_cast<uint32_t>(kernel - results.kernels.begin()), *seconds});
    return absl::OkStatus();
  }

  absl::string_view name_;
  const ImportOptions& options_;
  Notes* notes_;
  std::map<std::string, Role> roles_;
  std::map<std::string, MeasureUnit> units_;
  MeasureReader measures_;
  std::map<std::string, KernelDraft> kernels_;
  std::map<uint32_t, std::string> errors_;
};

}  // namespace

double OperationsOf(const SizeKey& size) {
  double operations = 2;
  for (const int64_t side : size) operations *= static_cast<double>(side);
  return operations;
}

bool HasMultiplesFor(const editor::HostKernel& kernel, const SizeKey& size) {
  const auto divides = [](int64_t multiple, int64_t side) {
    return multiple == 0 || side % multiple == 0;
  };
  const auto [m, n, batch, k] = size;
  return divides(kernel.multiple_m, m) && divides(kernel.multiple_n, n) &&
         divides(kernel.multiple_k, k);
}

absl::StatusOr<Results> ReadResults(absl::string_view name, absl::string_view text,
                                    const ImportOptions& options, Notes* notes) {
  return ResultsReader(name, options, notes).Read(text);
}

}  // namespace gemmlogic::analysis
