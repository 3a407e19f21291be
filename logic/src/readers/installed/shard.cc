// Spells each run of a shard (shard_layout.h) as a logic file, has the one reader interpret that,
// and then checks that the result tests all that the shard does.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/known_settings.h"
#include "readers/installed/logic_writer.h"
#include "readers/installed/shard_layout.h"
#include "readers/installed/stored_solution.h"
#include "readers/installed/stored_type.h"

namespace gemmlogic {
namespace {

using installed::LogicWriter;
using installed::Packed;
using installed::ShardRun;
using installed::StoredPredicate;
using installed::StoredSolution;

absl::Status About(Packed solution, const absl::Status& status) {
  if (status.ok()) return status;
  return Annotate(absl::StrCat("solution ", solution["index"].ToString()), status);
}

bool LeadsTo(const IndexRow& row, Packed type) {
  return std::all_of(row.type_tests.begin(), row.type_tests.end(), [&](const Parameter& test) {
    return test.name == installed::kUserArgumentsField || type[test.name].ToString() == test.value;
  });
}

absl::StatusOr<const IndexRow*> RowOf(const Shard& shard, Packed type) {
  for (const IndexRow& row : shard.rows) {
    if (!LeadsTo(row, type)) continue;
    GEMMLOGIC_RETURN_IF_ERROR(row.status);
    return &row;
  }
  return absl::DataLossError(
      "no row of the index has its problem type: is the shard damaged, or from another build?");
}

// The model has one hardware test for a whole file.
absl::Status CheckHardware(Packed solution, const IndexRow& row) {
  for (const StoredPredicate& predicate : Conjuncts(solution["hardwarePredicate"])) {
    const Parameter condition = {std::string(predicate.name), predicate.value.ToString()};
    if (std::count(row.hardware_tests.begin(), row.hardware_tests.end(), condition) == 0) {
      return NotReproduced(predicate);
    }
  }
  return absl::OkStatus();
}

LogicWriter::Value WriteRows(const ShardRun& run, LogicWriter& writer) {
  std::vector<LogicWriter::Value> rows;
  rows.reserve(run.rows.size());
  for (const installed::ShardRow& row : run.rows) {
    if (writer.full()) break;
    const LogicWriter::Value choice =
        writer.Sequence({writer.Integer(row.solution - run.first),
                         writer.Real(row.stored["speed"].real().value_or(0))});
    rows.push_back(writer.Sequence({writer.Copy(row.stored["key"]), choice}));
  }
  return writer.Sequence(rows);
}

absl::StatusOr<std::vector<LogicWriter::Slot>> WriteItems(const ShardRun& run,
                                                          const std::vector<StoredSolution>& stored,
                                                          LogicWriter& writer) {
  const Packed type = stored.front().type;
  GEMMLOGIC_ASSIGN_OR_RETURN(const LogicWriter::Slot problem_type,
                             WriteProblemType(
                                 type[installed::kOperationField].text(),
                                 [&](absl::string_view field) { return type[field]; }, writer));
  std::vector<LogicWriter::Value> solutions;
  for (const StoredSolution& solution : stored) {
    if (writer.full()) break;
    const absl::StatusOr<LogicWriter::Value> written = WriteSolution(solution, writer);
    GEMMLOGIC_RETURN_IF_ERROR(About(solution.solution, written.status()));
    solutions.push_back(*written);
  }
  // Task predicates came with the same releases as version 5 of the logic.
  const bool recent = run.solutions.front()["taskPredicate"].present();
  std::vector<LogicWriter::Slot> items = {
      writer.Text("MinimumRequiredVersion", recent ? "5.0.0" : "4.33.0"),
      problem_type,
      writer.Member("Solutions", writer.Sequence(solutions)),
      writer.Text("LibraryType", Name(run.table.type)),
      writer.Setting("UseKdTree", run.table.use_kd_tree ? "true" : "false"),
  };
  if (HasRows(run.table.type)) {
    const bool range = Info(run.table.type).rows == RowMeaning::kRange;
    items.push_back(
        writer.Setting("IndexOrder", range ? "[0, 1, 2, 3, 4, 5, 6, 7]" : "[2, 3, 0, 1]"));
    items.push_back(writer.Member("ExactLogic", WriteRows(run, writer)));
  }
  if (writer.full()) return absl::ResourceExhaustedError("too large");
  return items;
}

absl::Status FirstFault(const LogicFile& file, const ShardRun& run) {
  if (file.faults.empty()) return absl::OkStatus();
  absl::Status status = absl::DataLossError(file.faults.front().message);
  for (size_t i = 0; i < file.solutions.size(); ++i) {
    if (file.solutions[i].faulty) return About(run.solutions[i], status);
  }
  return status;
}

absl::Status Complete(const StoredSolution& stored, const IndexRow& row, const ProblemType& type,
                      LogicSolution& solution) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckHardware(stored.solution, row));
  GEMMLOGIC_RETURN_IF_ERROR(ApplyDerivedValues(stored, solution.spec));
  if (const absl::string_view name = ImpossibleParameter(solution.spec); !name.empty()) {
    return absl::DataLossError(absl::StrCat("damaged: no kernel has such a ", name));
  }
  return ApplyPredicates(stored, type, solution);
}

absl::StatusOr<LogicFile> ReadRun(const ShardRun& run, const IndexRow& row, const std::string& path,
                                  const ReadOptions& options) {
  const std::vector<StoredSolution> stored(run.solutions.begin(), run.solutions.end());
  LogicWriter writer;
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<LogicWriter::Slot> items, WriteItems(run, stored, writer));
  if (!row.perf_metric.empty()) items.push_back(writer.Text("PerfMetric", row.perf_metric));
  LogicFile file = std::move(writer).Interpret(path, row.header, std::move(items), options);
  GEMMLOGIC_RETURN_IF_ERROR(FirstFault(file, run));
  if (!file.header.problem_type) return absl::DataLossError("damaged: it has no problem type");

  if (row.header.problem_type) {
    file.header.problem_type->user_args = row.header.problem_type->user_args;
  }
  file.first_position = run.first;
  for (TableRow& table_row : file.rows) table_row.precedence = run.rows[table_row.item].precedence;
  for (size_t i = 0; i < stored.size(); ++i) {
    LogicSolution& solution = file.solutions[i];
    GEMMLOGIC_RETURN_IF_ERROR(
        About(run.solutions[i], Complete(stored[i], row, *file.header.problem_type, solution)));
  }
  GEMMLOGIC_RETURN_IF_ERROR(installed::KeepKnownSettings(file));
  return file;
}

}  // namespace

absl::Status ReadShard(const Shard& shard, const std::string& file_name, absl::string_view msgpack,
                       const ReadOptions& options,
                       absl::FunctionRef<absl::Status(const IndexRow&, const LogicFile&)> take) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto layout, installed::ShardLayout::Read(msgpack));
  // The build has merged the custom kernels' sources in already.
  const ReadOptions without_sources = {options.behavior, options.dialect};
  for (const ShardRun& run : layout.runs()) {
    const Packed first = run.solutions.front();
    const absl::StatusOr<const IndexRow*> row = RowOf(shard, first["problemType"]);
    GEMMLOGIC_RETURN_IF_ERROR(About(first, row.status()));
    GEMMLOGIC_ASSIGN_OR_RETURN(const LogicFile file,
                               ReadRun(run, **row, file_name, without_sources));
    GEMMLOGIC_RETURN_IF_ERROR(take(**row, file));
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic
