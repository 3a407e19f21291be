#include <algorithm>
#include <memory>
#include <optional>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "diff/problem_kinds.h"
#include "gemmlogic/analysis/merge.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/logic_rows.h"

namespace gemmlogic::analysis {
namespace {

// Returns why the selector does not answer `problem` with `solution`, or an empty string if it
// does.
absl::StatusOr<std::string> WhyNotChosen(const Selector& selector, const Solution& solution,
                                         const Problem& problem) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> best, selector.Best(problem));
  if (best && best->solution.fingerprint() == solution.fingerprint()) return "";
  Rejection rejection = selector.CheckTable(solution.table());
  if (!rejection) {
    GEMMLOGIC_ASSIGN_OR_RETURN(rejection, selector.Check(solution, problem));
  }
  if (rejection) return absl::StrCat(Describe(rejection), " (", Name(rejection.predicate), ")");
  if (!best) return "the search does not reach it, and finds nothing";
  std::string reason = absl::StrCat(Identity(best->solution), " comes first");
  if (best->row == Choice::kNoRow) return reason;
  const Row row = best->solution.table().row(best->row);
  return absl::StrCat(reason, ", by its row ", DescribeRow(row), " at line ", row.line);
}

// Returns the kinds of problem that `type` accepts and that the library tells apart.
absl::StatusOr<std::vector<Problem>> KindsFor(const ProblemType& type, const Selector& selector) {
  SideTypes side = {.behavior = selector.behavior()};
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  side.types.push_back(type);
  for (const Table& table : tables) {
    side.types.insert(side.types.end(), table.problem_types().begin(), table.problem_types().end());
  }
  std::vector<Problem> kinds = DistinctKinds({type}, side, side, selector.device());
  std::erase_if(kinds, [&](const Problem& kind) {
    return std::ranges::all_of(Attempts(selector.QueryFor(kind)), [&](const Query& query) {
      return static_cast<bool>(CheckType(type, query));
    });
  });
  return kinds;
}

absl::Status CheckRowsOf(const SourceTree& merged, const LibraryOptions& options,
                         const ReadOptions& read, editor::FileReport& report) {
  const SourceFile source = {report.tree_path};
  if (!IsBuiltPath(source.path)) {
    return absl::FailedPreconditionError("upstream's build does not read a file at this path");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, merged.Read(source));
  const LogicFile file = ReadLogicFile(source.path, text, read);
  GEMMLOGIC_RETURN_IF_ERROR(file.status());
  const std::optional<Device> device = DeviceOf(file.header);
  const ProblemType& type = *file.header.problem_type;
  const BuildOptions build = {
      .read = read,
      .scope = {.problems = PlainKinds(type), .devices = {device.value_or(Device())}},
      .jobs = options.jobs};
  if (!device || build.scope.problems.empty()) {
    return absl::FailedPreconditionError("it is for no one device, or no problem reaches its type");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library, BuildLibrary(merged, build));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, BindLibrary(library, *device, options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Problem> kinds, KindsFor(type, selector));
  for (editor::NewRow& added : report.new_rows) {
    const TableRow& row = file.rows[added.row];
    GEMMLOGIC_ASSIGN_OR_RETURN(const Solution solution, library.FindAt(source.path, row.solution));
    // Other logic takes the plainer kinds, so the reason for the last one tells most.
    std::string reason = "no problem reaches its type";
    for (size_t i = 0; i < kinds.size() && !reason.empty(); ++i) {
      GEMMLOGIC_ASSIGN_OR_RETURN(reason, WhyNotChosen(selector, solution, AtRow(kinds[i], row)));
    }
    if (!reason.empty()) added.not_picked = absl::StrCat("on ", DeviceName(*device), ", ", reason);
  }
  return absl::OkStatus();
}

absl::Status CheckNewRows(const SourceTree& merged, const LibraryOptions& options,
                          editor::Report& report) {
  std::unique_ptr<KernelSources> kernels;
  if (!options.kernels.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(auto tree, OpenSourceTree(options.kernels));
    kernels = std::make_unique<KernelSources>(std::move(tree));
  }
  const ReadOptions read = {.behavior = BehaviorOf(options), .kernels = kernels.get()};
  for (editor::FileReport& file : report.files) {
    const absl::Status status =
        file.new_rows.empty() ? absl::OkStatus() : CheckRowsOf(merged, options, read, file);
    file.selection_checked = status.ok();
    if (status.ok()) continue;
    file.notes.push_back(
        absl::StrCat("the new rows were not put to the selector: ", status.message()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<editor::Report> MergeAndCheck(editor::MergeOptions options,
                                             const LibraryOptions& library) {
  options.common.behavior = BehaviorOf(library);
  options.review = [&](const SourceTree& merged, editor::Report& report) {
    return CheckNewRows(merged, library, report);
  };
  return editor::Merge(options);
}

}  // namespace gemmlogic::analysis
