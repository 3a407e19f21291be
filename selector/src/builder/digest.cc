#include "builder/digest.h"

namespace gemmlogic {

Digest::Digest(const LogicFile& file, Behavior behavior)
    : path(file.path),
      key(MergeKeyOf(file, behavior)),
      type(*file.header.problem_type),
      library_type(file.library_type),
      use_kd_tree(file.use_kd_tree),
      settings(file.settings),
      rows(file.rows),
      upper_bounds(file.upper_bounds) {
  solutions.reserve(file.solutions.size());
  uint32_t position = file.first_position;
  for (const LogicSolution& solution : file.solutions) {
    solutions.push_back({{.spec = solution.spec,
                          .fingerprint = solution.fingerprint,
                          .index = solution.index.value_or(position),
                          .position = position,
                          .line = solution.position().line,
                          .referenced = !HasRows(library_type)},
                         std::string(solution.kernel_name),
                         std::string(solution.name),
                         solution.settings,
                         solution.conditions,
                         solution.custom,
                         std::string(solution.unknown_key)});
    ++position;
  }
  row_lines.reserve(rows.size());
  for (const TableRow& row : rows) {
    solutions[row.solution].record.referenced = true;
    row_lines.push_back(file.RowNode(row).position().line);
  }
}

}  // namespace gemmlogic
