#include "gemmlogic/analysis/listing.h"

#include <fnmatch.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

using Cells = std::vector<Listing::Cell>;

// Finds the rows that name a solution. Each table is gone through once.
class RowsOfSolutions {
 public:
  const std::vector<uint32_t>& operator[](const Solution& solution) {
    const Table table = solution.table();
    const auto [entry, is_new] = tables_.try_emplace(&table.data(), table.solution_count());
    for (uint32_t row = 0; is_new && row < table.row_count(); ++row) {
      entry->second[table.row(row).solution].push_back(row);
    }
    return entry->second[solution.slot()];
  }

 private:
  std::map<const TableData*, std::vector<std::vector<uint32_t>>> tables_;
};

// Adds the columns with which both listings end.
absl::Status AddSolutionColumns(absl::Span<const Solution> solutions,
                                const std::vector<std::string>& parameters, Listing& listing) {
  listing.columns.insert(listing.columns.end(), {"tile", "fingerprint"});
  for (const std::string& name : parameters) {
    const auto has_it = [&](const Solution& solution) {
      return solution.parameter(name).has_value();
    };
    if (!solutions.empty() && std::ranges::none_of(solutions, has_it)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "no solution has the parameter ", Quoted(name),
          "; a library holds those that `show --index` lists, and none that the build derives"));
    }
    listing.columns.push_back(name);
  }
  listing.columns.emplace_back("kernel");
  return absl::OkStatus();
}

void AddSolutionCells(const Solution& solution, const std::vector<std::string>& parameters,
                      Cells& cells) {
  cells.emplace_back(DescribeTile(solution));
  cells.emplace_back(FormatFingerprint(solution.fingerprint()));
  for (const std::string& name : parameters) {
    const std::optional<absl::string_view> value = solution.parameter(name);
    Listing::Cell& cell = cells.emplace_back();
    if (int64_t number = 0; value && absl::SimpleAtoi(*value, &number)) {
      cell = number;
    } else if (value) {
      cell = std::string(*value);
    }
  }
  cells.emplace_back(std::string(solution.kernel_name()));
}

}  // namespace

absl::StatusOr<std::vector<Solution>> FindByPattern(const Library& library,
                                                    const std::string& pattern) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, library.Tables());
  const auto matches = [&](absl::string_view name) {
    return !name.empty() && ::fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
  };
  std::vector<Solution> found;
  for (const Table& table : tables) {
    for (uint32_t i = 0; i < table.solution_count(); ++i) {
      const Solution solution = table.solution(i);
      if (pattern == "*" || solution.HasName(pattern) || matches(solution.name()) ||
          matches(solution.kernel_name())) {
        found.push_back(solution);
      }
    }
  }
  return found;
}

absl::StatusOr<Listing> ListSolutions(absl::Span<const Solution> solutions,
                                      const std::vector<std::string>& parameters) {
  Listing listing = {{"file", "position", "index", "library_type", "rows"}};
  GEMMLOGIC_RETURN_IF_ERROR(AddSolutionColumns(solutions, parameters, listing));
  RowsOfSolutions rows;
  for (const Solution& solution : solutions) {
    listing.lines.push_back({std::string(solution.file()), int64_t{solution.position()},
                             solution.index(), std::string(Name(solution.table().type())),
                             std::ssize(rows[solution])});
    AddSolutionCells(solution, parameters, listing.lines.back());
  }
  return listing;
}

absl::StatusOr<Listing> ListRows(absl::Span<const Solution> solutions,
                                 const std::vector<std::string>& parameters) {
  RowsOfSolutions rows_of;
  std::vector<std::pair<Solution, Row>> rows;
  bool has_range = false;
  for (const Solution& solution : solutions) {
    for (const uint32_t row : rows_of[solution]) {
      rows.emplace_back(solution, solution.table().row(row));
      has_range = has_range || Info(solution.table().type()).rows == RowMeaning::kRange;
    }
  }
  std::ranges::stable_sort(rows, {}, [](const std::pair<Solution, Row>& each) {
    return std::tuple(each.first.file(), each.second.line, each.second.size);
  });
  Listing listing = {{"file", "line", "library_type", "m", "n", "batch", "k"}};
  if (has_range)
    listing.columns.insert(listing.columns.end(), {"m_max", "n_max", "batch_max", "k_max"});
  listing.columns.insert(listing.columns.end(), {"speed", "position"});
  GEMMLOGIC_RETURN_IF_ERROR(AddSolutionColumns(solutions, parameters, listing));
  for (const auto& [solution, row] : rows) {
    Cells cells = {std::string(solution.file()), int64_t{row.line},
                   std::string(Name(solution.table().type()))};
    cells.insert(cells.end(), row.size.begin(), row.size.end());
    if (has_range) cells.insert(cells.end(), row.upper.begin(), row.upper.end());
    cells.insert(cells.end(), {row.speed, int64_t{solution.position()}});
    AddSolutionCells(solution, parameters, cells);
    listing.lines.push_back(std::move(cells));
  }
  return listing;
}

std::string CellText(const Listing::Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* number = std::get_if<int64_t>(&cell)) return absl::StrCat(*number);
  const auto* speed = std::get_if<float>(&cell);
  if (speed == nullptr) return "";
  // The shortest digits that read back as this float are those that the file has.
  char digits[64];
  return {digits, std::to_chars(digits, std::end(digits), *speed, std::chars_format::fixed).ptr};
}

std::string ListingJson(const Listing& listing, size_t index) {
  Json json;
  for (size_t i = 0; i < listing.columns.size(); ++i) {
    const Listing::Cell& cell = listing.lines[index][i];
    Json& value = json[listing.columns[i]];
    if (const auto* text = std::get_if<std::string>(&cell)) value = *text;
    if (const auto* number = std::get_if<int64_t>(&cell)) value = *number;
    if (double speed = 0;
        std::holds_alternative<float>(cell) && absl::SimpleAtod(CellText(cell), &speed)) {
      value = speed;
    }
  }
  return JsonLine(json);
}

}  // namespace gemmlogic::analysis
