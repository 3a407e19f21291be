#include "readers/installed/shard_layout.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/stored_predicate.h"

namespace gemmlogic::installed {
namespace {

// The format_version in which the solutions are slices of one blob.
constexpr int64_t kIndexedFormat = 2;
constexpr size_t kNoTable = SIZE_MAX;
constexpr absl::string_view kTooMany = "it has too many solutions";

constexpr absl::string_view kKeyColumns = "FreeSizeA FreeSizeB BatchSize BoundSize";
constexpr absl::string_view kRangeColumns =
    "FreeSizeA FreeSizeA FreeSizeB FreeSizeB BatchSize BatchSize BoundSize BoundSize";

absl::Status Damaged(absl::string_view cause) {
  return absl::DataLossError(absl::StrCat("damaged: ", cause));
}

// solutions_index is [index, offset, length, ...].
absl::StatusOr<std::vector<Packed>> ReadSlices(Packed root, std::vector<PackedTree>& trees) {
  const absl::string_view blob = root["solutions_blob"].text();
  if (root["solutions_index"].size() > 3 * limits::kSolutions) return Damaged(kTooMany);
  std::vector<size_t> numbers;
  for (const Packed number : root["solutions_index"]) {
    numbers.push_back(static_cast<size_t>(number.integer().value_or(-1)));
  }
  if (numbers.size() % 3 != 0) return Damaged("solutions_index is not a list of triples");

  std::vector<Packed> solutions;
  size_t bytes = 0;
  size_t values = 0;
  for (size_t i = 0; i < numbers.size(); i += 3) {
    const size_t offset = numbers[i + 1];
    const size_t length = numbers[i + 2];
    if (offset > blob.size() || length > blob.size() - offset || length > blob.size() - bytes) {
      return Damaged("solutions_index does not fit solutions_blob");
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(PackedTree tree, PackedTree::Parse(blob.substr(offset, length)));
    bytes += length;
    values += tree.value_count();
    if (values > limits::kPackedValues) return Damaged("it has too many values");
    solutions.push_back(tree.root());
    trees.push_back(std::move(tree));
  }
  return solutions;
}

absl::StatusOr<std::vector<Packed>> ReadSolutions(Packed root, std::vector<PackedTree>& trees) {
  const Packed format = root["format_version"];
  if (format.integer() == kIndexedFormat) return ReadSlices(root, trees);
  if (format.present() && format.integer() != 1)
    return Unknown("format_version", format.ToString());
  if (!root["solutions"].is_array()) return Unknown("list of solutions", "");
  if (root["solutions"].size() > limits::kSolutions) return Damaged(kTooMany);
  std::vector<Packed> solutions;
  for (const Packed solution : root["solutions"]) solutions.push_back(solution);
  return solutions;
}

// A predicate such as GridBasedMatching marks a table for upstream's debug switches, and holds for
// every problem.
bool IsTableMark(absl::string_view name) {
  return absl::ConsumeSuffix(&name, "Matching") && Info(ParseLibraryType(name)).supported;
}

absl::StatusOr<ShardTable> ReadMatchingTable(Packed library) {
  ShardTable table = {ParseLibraryType(library["distance"].text())};
  if (!Info(table.type).supported || !HasRows(table.type)) {
    return Unknown("library type", library["distance"].text());
  }
  std::string columns;
  for (const Packed property : library["properties"]) {
    absl::StrAppend(&columns, columns.empty() ? "" : " ", property["type"].text());
  }
  if (columns != (Info(table.type).rows == RowMeaning::kRange ? kRangeColumns : kKeyColumns)) {
    return Unknown("table key", columns);
  }
  library.ForEachMember([&](absl::string_view key, Packed value) {
    if (absl::EqualsIgnoreCase(key, "UseKdTree")) table.use_kd_tree = value.integer() == 1;
  });
  return table;
}

absl::StatusOr<ShardTable> ReadTable(Packed row) {
  const Packed library = row["library"];
  const absl::string_view type = library["type"].text();
  ShardTable table = {ParseLibraryType(type)};
  if (type == "Matching") {
    GEMMLOGIC_ASSIGN_OR_RETURN(table, ReadMatchingTable(library));
  } else if (HasRows(table.type)) {
    return Unknown("library type", type);
  }
  for (const StoredPredicate& mark : Conjuncts(row["predicate"])) {
    if (!IsTableMark(mark.name)) {
      return Unknown("predicate", mark.name);
    }
  }
  if (!library["table"].is_array()) return Unknown("table", "");
  if (library["table"].size() > limits::kCollectionItems) return Damaged("a table is too long");
  return table;
}

// Works out which table each solution belongs to.
class Tables {
 public:
  explicit Tables(std::vector<Packed> solutions)
      : solutions_(std::move(solutions)), table_of_(solutions_.size(), kNoTable) {}

  absl::Status Read(Packed library) {
    for (uint32_t position = 0; position < solutions_.size(); ++position) {
      const int64_t index = solutions_[position]["index"].integer().value_or(-1);
      if (index < 0) return Damaged("a solution has no index");
      if (!positions_.try_emplace(index, position).second) {
        return Damaged(absl::StrCat("two solutions have the index ", index));
      }
    }
    if (library["type"].text() != "Problem") return Unknown("library type", library["type"].text());
    if (!library["rows"].is_array()) return Unknown("list of rows", "");
    for (const Packed row : library["rows"]) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const ShardTable table, ReadTable(row));
      GEMMLOGIC_RETURN_IF_ERROR(Add(table, row["library"]["table"]));
    }
    AdoptUnreferenced();
    return absl::OkStatus();
  }

  std::vector<ShardRun> Runs() const {
    std::vector<ShardRun> runs;
    std::vector<size_t> run_of;
    for (uint32_t i = 0; i < solutions_.size(); ++i) {
      if (i == 0 || table_of_[i] != table_of_[i - 1] ||
          solutions_[i]["problemType"] != solutions_[i - 1]["problemType"]) {
        runs.push_back({tables_[table_of_[i]], i});
      }
      runs.back().solutions.push_back(solutions_[i]);
      run_of.push_back(runs.size() - 1);
    }
    for (const ShardRow& row : rows_) runs[run_of[row.solution]].rows.push_back(row);
    return runs;
  }

 private:
  absl::Status Add(const ShardTable& table, Packed entries) {
    for (const ShardTable& earlier : tables_) {
      if (earlier.type == table.type) return Unknown("second table of type", Name(table.type));
    }
    uint32_t precedence = 0;
    for (const Packed entry : entries) {
      const Packed index = entry.is_map() ? entry["index"] : entry;
      const auto found = positions_.find(index.integer().value_or(-1));
      if (found == positions_.end()) {
        return Damaged(absl::StrCat("its ", Name(table.type), " table names solution ",
                                    index.integer().value_or(-1), ", which it does not have"));
      }
      size_t& owner = table_of_[found->second];
      if (owner != kNoTable && owner != tables_.size()) {
        return Damaged(absl::StrCat("two tables name solution ", found->first));
      }
      owner = tables_.size();
      if (HasRows(table.type)) rows_.push_back({entry, found->second, precedence++});
    }
    tables_.push_back(table);
    return absl::OkStatus();
  }

  // A solution that nothing names is reached only by its index, so it needs a table with rows.
  void AdoptUnreferenced() {
    const auto home = std::find_if(tables_.begin(), tables_.end(),
                                   [](const ShardTable& table) { return HasRows(table.type); });
    std::replace(table_of_.begin(), table_of_.end(), kNoTable,
                 static_cast<size_t>(home - tables_.begin()));
    if (home == tables_.end()) tables_.emplace_back();
  }

  std::vector<Packed> solutions_;
  absl::flat_hash_map<int64_t, uint32_t> positions_;
  std::vector<ShardTable> tables_;
  std::vector<size_t> table_of_;
  std::vector<ShardRow> rows_;
};

}  // namespace

absl::StatusOr<ShardLayout> ShardLayout::Read(absl::string_view msgpack) {
  ShardLayout layout;
  GEMMLOGIC_ASSIGN_OR_RETURN(PackedTree tree, PackedTree::Parse(msgpack));
  const Packed root = tree.root();
  layout.trees_.push_back(std::move(tree));
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Packed> solutions, ReadSolutions(root, layout.trees_));
  Tables tables(std::move(solutions));
  GEMMLOGIC_RETURN_IF_ERROR(tables.Read(root["library"]));
  layout.runs_ = tables.Runs();
  return layout;
}

}  // namespace gemmlogic::installed
