#include "diff/file_summaries.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "diff/derived_studies.h"
#include "diff/problem_kinds.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

// The count of a summary to which a new row belongs.
using Fate = uint64_t FileSummary::*;

// Asks the new side what it makes of the rows of one of its tables.
class RowJudge {
 public:
  RowJudge(const Table& table, const std::vector<Selector>& selectors, const SideTypes& types)
      : table_(table) {
    for (const Selector& selector : selectors) {
      if (!selector.CheckTable(table)) selectors_.push_back(&selector);
    }
    if (selectors_.empty()) return;
    // A plainer file may take the plain problem, and leave this one those with an epilogue.
    const absl::Span<const ProblemType> own = table.problem_types();
    kinds_ = DistinctKinds({own.begin(), own.end()}, {}, types, selectors_.front()->device());
  }

  absl::StatusOr<Fate> FateOf(uint32_t index) const {
    const Solution solution = table_.solution(table_.row(index).solution);
    Fate fate = &FileSummary::rejected;
    for (const SizeKey& size : OwnSizes(table_, index)) {
      for (const Problem& kind : kinds_) {
        const Problem problem = Study{kind}.At(size);
        for (const Selector* selector : selectors_) {
          GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> best, selector->Best(problem));
          if (best && best->solution == solution && best->row == index) return &FileSummary::picked;
          // The ranked search makes no allowance for a CU fallback, as Selector::Check() would.
          for (const Query& query : Attempts(selector->QueryFor(problem))) {
            if (!CheckSolution(solution, query, /*cu_fallback=*/false))
              fate = &FileSummary::shadowed;
          }
        }
      }
    }
    return fate;
  }

 private:
  Table table_;
  std::vector<const Selector*> selectors_;
  std::vector<Problem> kinds_;
};

// The changed rows of one key.
struct KeyRows {
  std::vector<uint32_t> before;
  std::vector<uint32_t> after;
};

Solution SolutionOfRow(const TablePair::Version& version, uint32_t index) {
  return version.table.solution(version.table.row(index).solution);
}

// A row that has only changed its rank among those of its key is left out.
std::map<std::pair<SizeKey, SizeKey>, KeyRows> ChangedKeys(const TablePair& pair) {
  std::map<std::pair<SizeKey, SizeKey>, KeyRows> keys;
  const auto rows_of = [&](const TablePair::Version& version, uint32_t index) -> KeyRows& {
    const Row row = version.table.row(index);
    return keys[{row.size, row.upper}];
  };
  if (pair.before) {
    for (const uint32_t index : pair.before->changed_rows) {
      rows_of(*pair.before, index).before.push_back(index);
    }
  }
  if (!pair.after) return keys;
  for (const uint32_t index : pair.after->changed_rows) {
    KeyRows& rows = rows_of(*pair.after, index);
    const auto kept = std::ranges::find_if(rows.before, [&](uint32_t old_index) {
      return DigestOf(SolutionOfRow(*pair.before, old_index)) ==
             DigestOf(SolutionOfRow(*pair.after, index));
    });
    if (kept == rows.before.end()) {
      rows.after.push_back(index);
    } else {
      rows.before.erase(kept);
    }
  }
  return keys;
}

// The problem types of the new side's logic for one architecture.
SideTypes TypesFor(absl::string_view architecture, const Sides& sides,
                   const std::vector<TablePair>& pairs) {
  SideTypes side = {.behavior = sides.after.behavior};
  for (const TablePair& pair : pairs) {
    if (!pair.after || pair.after->table.hardware().architecture != architecture) continue;
    for (const ProblemType& type : pair.after->table.problem_types()) {
      if (std::ranges::count(side.types, type) == 0) side.types.push_back(type);
    }
  }
  return side;
}

}  // namespace

absl::StatusOr<std::vector<FileSummary>> SummarizeFiles(const Sides& sides,
                                                        const std::vector<TablePair>& pairs) {
  std::vector<Selector> selectors;
  for (const Device& device : DeviceVariants(sides.all)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector,
                               BindLibrary(sides.after.library, device, sides.after.options));
    selectors.push_back(std::move(selector));
  }
  std::map<absl::string_view, FileSummary> files;
  for (const std::string& path : sides.changed_paths) files.try_emplace(path);
  for (const TablePair& pair : pairs) {
    std::optional<RowJudge> judge;
    if (pair.after && !pair.after->changed_rows.empty()) {
      const Table& table = pair.after->table;
      judge.emplace(table, selectors, TypesFor(table.hardware().architecture, sides, pairs));
    }
    for (const auto& [key, rows] : ChangedKeys(pair)) {
      for (size_t i = 0; i < rows.after.size(); ++i) {
        FileSummary& file = files[SolutionOfRow(*pair.after, rows.after[i]).file()];
        ++(i < rows.before.size() ? file.rows_retuned : file.rows_added);
        GEMMLOGIC_ASSIGN_OR_RETURN(const Fate fate, judge->FateOf(rows.after[i]));
        ++(file.*fate);
      }
      for (size_t i = rows.after.size(); i < rows.before.size(); ++i) {
        ++files[SolutionOfRow(*pair.before, rows.before[i]).file()].rows_removed;
      }
    }
  }
  std::vector<FileSummary> summaries;
  for (auto& [path, file] : files) {
    file.path = std::string(path);
    summaries.push_back(std::move(file));
  }
  return summaries;
}

}  // namespace gemmlogic::analysis
