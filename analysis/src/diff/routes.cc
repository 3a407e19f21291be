#include "diff/routes.h"

#include <algorithm>
#include <tuple>

#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

auto MatricesOf(const ProblemType& type) {
  return std::tuple(type.transpose_a, type.transpose_b, type.a, type.b, type.d);
}

}  // namespace

RouteFinder::RouteFinder(const std::vector<TablePair>& pairs) {
  for (const TablePair& pair : pairs) {
    for (const auto* version : pair.versions()) pair_of_[&version->table.data()] = &pair;
  }
}

absl::StatusOr<Route> RouteFinder::Find(const Side& side, const Device& device) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, BindSide(side, device));
  Route route;
  // No type takes a C that differs from D, so the trace of this problem passes them all.
  Trace trace;
  Choice unused;
  const Problem unanswerable = {.c_type = DataType::kF32, .d_type = DataType::kF16};
  GEMMLOGIC_RETURN_IF_ERROR(selector.Top(unanswerable, {&unused, 1}, &trace).status());
  for (const Trace::RowVisit& row : trace.rows) {
    if (row.rejection.predicate == Predicate::kPerfMetric) continue;
    route.types.emplace_back(Describe(row.hardware), *row.type);
  }
  std::ranges::stable_sort(route.types, {}, [](const auto& row) { return MatricesOf(row.second); });
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Table> tables, selector.Tables());
  std::ranges::stable_sort(
      tables, {}, [](const Table& table) { return MatricesOf(table.problem_types().front()); });
  for (const Table& table : tables) route.tables.push_back(pair_of_.at(&table.data()));
  return route;
}

}  // namespace gemmlogic::analysis
