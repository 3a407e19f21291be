#include <algorithm>
#include <map>
#include <tuple>

#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/analysis/tuning.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"
#include "solutions/type_fields.h"
#include "tuning/global_indices.h"
#include "tuning/rewrite.h"

namespace gemmlogic::analysis {
namespace {

// Solutions by a few things that every library knows of them, to keep the comparisons few.
class Catalog {
 public:
  static absl::StatusOr<Catalog> Of(const Library& library) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, library.Tables());
    Catalog catalog;
    for (const Table& table : tables) {
      for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
        catalog.shelves_[ShelfOf(table.solution(slot))].push_back(table.solution(slot));
      }
    }
    return catalog;
  }

  // By index.
  std::vector<Solution> Matches(const Solution& wanted, const Device& device) const {
    std::vector<Solution> matches;
    const auto shelf = shelves_.find(ShelfOf(wanted));
    if (shelf == shelves_.end()) return matches;
    for (const Solution& solution : shelf->second) {
      if (Serves(solution.table().hardware(), device) && SameSolution(wanted, solution)) {
        matches.push_back(solution);
      }
    }
    const auto elsewhere = [&](const Solution& match) { return !SamePlace(wanted, match); };
    if (!std::ranges::all_of(matches, elsewhere)) std::erase_if(matches, elsewhere);
    std::ranges::sort(matches, {}, &Solution::index);
    return matches;
  }

 private:
  using Shelf =
      std::tuple<Transpose, Transpose, DataType, DataType, int32_t, int32_t, int32_t, int32_t>;

  static Shelf ShelfOf(const Solution& solution) {
    const ProblemType& type = solution.problem_type();
    const KernelSpec& spec = solution.spec();
    return {type.transpose_a,  type.transpose_b,  type.a,       type.d,
            spec.macro_tile_m, spec.macro_tile_n, spec.depth_u, spec.global_split_u};
  }

  static bool SamePlace(const Solution& first, const Solution& second) {
    return first.table().type() == second.table().type() &&
           Describe(first.table().hardware()) == Describe(second.table().hardware());
  }

  std::map<Shelf, std::vector<Solution>> shelves_;
};

bool AreCopies(const std::vector<Solution>& solutions) {
  return std::ranges::all_of(solutions, [&](const Solution& solution) {
    return solution.fingerprint() == solutions.front().fingerprint() &&
           solution.kernel_name() == solutions.front().kernel_name();
  });
}

std::vector<Solution> Counterparts(const Solution& solution, const Device& device,
                                   const Catalog& old_catalog, const Catalog& new_catalog) {
  std::vector<Solution> matches = new_catalog.Matches(solution, device);
  if (matches.size() < 2 || !AreCopies(matches)) return matches;
  const std::vector<Solution> copies = old_catalog.Matches(solution, device);
  const size_t place = std::ranges::find(copies, solution) - copies.begin();
  if (copies.size() != matches.size() || place == copies.size()) return matches;
  return {matches[place]};
}

absl::StatusOr<std::vector<RowMigration>> MigrateRows(const TuningFile& file,
                                                      const Library& old_library,
                                                      const Library& new_library, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const GlobalIndices old_indices,
                             GlobalIndices::Of(old_library, notes));
  // The indices that are written have to name one solution too.
  GEMMLOGIC_RETURN_IF_ERROR(GlobalIndices::Of(new_library, notes).status());
  GEMMLOGIC_ASSIGN_OR_RETURN(const Catalog old_catalog, Catalog::Of(old_library));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Catalog new_catalog, Catalog::Of(new_library));

  std::vector<RowMigration> migrations;
  for (const TunedRow& row : file.content.tuned) {
    RowMigration& migration =
        migrations.emplace_back(RowMigration{.row = file.Summarize(row),
                                             .old_behavior = old_library.behavior(),
                                             .new_behavior = new_library.behavior()});
    if (row.winner != TunedRow::Winner::kHipblaslt) continue;
    const Device device = file.DeviceOf(row);
    const std::optional<Solution> solution = old_indices.Find(*device.target, row.index);
    migration.outcome = RowMigration::Outcome::kUnknown;
    if (!solution || !file.NamesAgree(row, *solution)) continue;
    migration.old_solution = solution;
    migration.counterparts = Counterparts(*solution, device, old_catalog, new_catalog);
    const size_t count = migration.counterparts.size();
    migration.outcome = count == 0   ? RowMigration::Outcome::kRemoved
                        : count == 1 ? RowMigration::Outcome::kMigrated
                                     : RowMigration::Outcome::kAmbiguous;
    migration.new_index_ignored = count == 1 &&
                                  row.format == TunedRow::Format::kHipblasltOverride &&
                                  IsIgnoredIndex(migration.counterparts.front().index());
  }
  return migrations;
}

}  // namespace

absl::string_view Name(RowMigration::Outcome outcome) {
  constexpr absl::string_view kNames[] = {"foreign", "unknown", "removed", "ambiguous", "migrated"};
  return kNames[static_cast<int>(outcome)];
}

absl::StatusOr<TuningMigration> MigrateTuning(const std::string& path,
                                              const MigrationOptions& options, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(TuningFile file, TuningFile::Read(path, options.device, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library from,
                             file.OpenLibraryFor(options.from, options.library, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const Library to,
      file.OpenLibraryFor(options.to, options.to_library.value_or(options.library), notes));
  TuningMigration result = {.from = from, .to = to, .unreadable_rows = file.unreadable_rows()};
  GEMMLOGIC_ASSIGN_OR_RETURN(result.rows, MigrateRows(file, from, to, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(result.text, Rewrite(file, result.rows, options.versions));
  result.reminders = Reminders(file, options.versions);
  if (from.installed() || to.installed()) {
    result.reminders.emplace(result.reminders.begin(), kSharedParametersNote);
  }
  return result;
}

}  // namespace gemmlogic::analysis
