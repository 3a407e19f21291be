#include "gemmlogic/selector/selector.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/trace.h"
#include "query/binding.h"
#include "query/pool.h"
#include "query/table_search.h"

namespace gemmlogic {
namespace {

Rejection CheckRow(const BoundRow& row, const Query& query) {
  return row.asked ? CheckTypeRow(row.type, query) : Rejection{Predicate::kPerfMetric};
}

// Asks each table of each matching row, in order, for as many as are still missing.
class RankedSearch {
 public:
  RankedSearch(const Binding& binding, absl::Span<Choice> out, Trace* trace)
      : binding_(binding), image_(*binding.image), out_(out), trace_(trace) {}

  size_t found() const { return found_; }

  absl::Status Run(const Query& query, bool xf32_retry) {
    // A trace shows the rows of other types too, to tell which came closest.
    for (const BoundRow& row :
         trace_ == nullptr ? binding_.RowsLike(query.needs) : binding_.rows()) {
      const Rejection rejection = CheckRow(row, query);
      if (trace_ != nullptr) [[unlikely]] {
        const TypeRowRecord& record = image_.type_rows()[row.number];
        trace_->rows.push_back(
            {image_.hardware()[record.hardware], &record.type, xf32_retry, rejection});
      }
      if (rejection) continue;
      for (unsigned ranked = row.ranked; ranked != 0; ranked &= ranked - 1) {
        const TableData& table = image_.table(row.sections.first + std::countr_zero(ranked));
        if (!table.status.ok()) return table.status;
        SearchTable(table, query, row.cu_fallback, xf32_retry);
        if (found_ == out_.size()) return absl::OkStatus();
      }
    }
    return absl::OkStatus();
  }

 private:
  void SearchTable(const TableData& table, const Query& query, bool cu_fallback, bool xf32_retry) {
    Trace::TableVisit* visit = nullptr;
    if (trace_ != nullptr) [[unlikely]] {
      visit = &trace_->rows.back().tables.emplace_back(Trace::TableVisit{Table(&table)});
    }
    TableSearch search(table, query, out_.subspan(found_), visit);
    search.Run(binding_.grid);
    for (Choice& choice : out_.subspan(found_, search.found())) {
      choice.cu_fallback = cu_fallback;
      choice.xf32_fallback = xf32_retry;
      choice.predicted = table.predicted;
    }
    found_ += search.found();
  }

  const Binding& binding_;
  const Image& image_;
  absl::Span<Choice> out_;
  Trace* trace_;
  size_t found_ = 0;
};

// Calls visit(table) for the tables behind those of `rows` for which `wanted` holds, each once.
template <typename Wanted, typename Visit>
absl::Status VisitTables(const Image& image, absl::Span<const BoundRow> rows, Wanted wanted,
                         Visit visit) {
  for (size_t i = 0; i < rows.size(); ++i) {
    const Slice sections = rows[i].sections;
    const auto came_before = [&](const BoundRow& earlier) {
      return earlier.sections.first == sections.first && wanted(earlier);
    };
    if (!wanted(rows[i]) || std::ranges::any_of(rows.first(i), came_before)) continue;
    for (uint32_t section = 0; section < sections.count; ++section) {
      const TableData& table = image.table(sections.first + section);
      GEMMLOGIC_RETURN_IF_ERROR(table.status);
      visit(Table(&table));
    }
  }
  return absl::OkStatus();
}

// Calls visit(choice) for each solution that upstream's scan would find to accept the query. The
// scan does not try xf32 again as f32.
template <typename Visit>
absl::Status VisitPool(const Binding& binding, const Query& query, Visit visit) {
  return VisitTables(
      *binding.image, binding.RowsLike(query.needs),
      [&](const BoundRow& row) { return !CheckRow(row, query); },
      [&](const Table& table) {
        const bool cu_fallback = IsCuFallback(table.hardware(), query.device, query.behavior);
        if (table.data().device_classes.On(query, cu_fallback).none()) return;
        for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
          const Choice choice = {.solution = table.solution(slot), .cu_fallback = cu_fallback};
          if (IsInPool(choice, query)) visit(choice);
        }
      });
}

auto PlaceOf(const Choice& choice) {
  return std::tuple(choice.solution.file(), choice.solution.position());
}

}  // namespace

const Device& Selector::device() const { return binding_->device; }
Behavior Selector::behavior() const { return binding_->behavior; }
const Environment& Selector::environment() const { return binding_->environment; }
bool Selector::release_known() const { return binding_->image->release_known(); }

Query Selector::QueryFor(const Problem& problem) const {
  Query query(problem, device(), behavior());
  query.environment = &environment();
  return query;
}

// A search is many small steps that pass their results through memory. Flattening this function,
// SearchGrid() and CheckKernel() takes a tenth off its time in select_benchmark.
[[gnu::flatten]] absl::StatusOr<size_t> Selector::Top(const Problem& problem,
                                                      absl::Span<Choice> out, Trace* trace) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  if (out.empty()) return 0;
  if (out.size() > limits::kTop) {
    return absl::InvalidArgumentError(
        absl::StrCat("at most ", limits::kTop, " ranked solutions can be asked for"));
  }
  Query query = QueryFor(problem);
  RankedSearch search(*binding_, out, trace);
  GEMMLOGIC_RETURN_IF_ERROR(search.Run(query, /*xf32_retry=*/false));
  if (search.found() == 0 && NextAttempt(query)) {
    GEMMLOGIC_RETURN_IF_ERROR(search.Run(query, /*xf32_retry=*/true));
  }
  return search.found();
}

absl::StatusOr<std::optional<Choice>> Selector::Best(const Problem& problem) const {
  absl::StatusOr<std::optional<Choice>> best(absl::in_place, std::in_place);
  const absl::StatusOr<size_t> count = Top(problem, {&**best, 1});
  if (!count.ok()) {
    best = count.status();
  } else if (*count == 0) {
    best->reset();
  }
  return best;
}

absl::StatusOr<std::optional<Fallback>> Selector::Scan(const Problem& problem) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  Fallback fallback;
  GEMMLOGIC_RETURN_IF_ERROR(VisitPool(*binding_, QueryFor(problem), [&](const Choice& choice) {
    if (fallback.pool_size++ == 0 || FallbackRank(choice) < FallbackRank(fallback.choice)) {
      fallback.choice = choice;
    }
  }));
  if (fallback.pool_size == 0) return std::nullopt;
  fallback.choice.unranked = true;
  return fallback;
}

absl::StatusOr<std::optional<Choice>> Selector::Pick(const Problem& problem) const {
  absl::StatusOr<std::optional<Choice>> best = Best(problem);
  if (!best.ok() || best->has_value()) return best;
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, Scan(problem));
  if (fallback) *best = fallback->choice;
  return best;
}

absl::StatusOr<std::vector<Choice>> Selector::All(const Problem& problem) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  std::vector<Choice> choices;
  GEMMLOGIC_RETURN_IF_ERROR(VisitPool(*binding_, QueryFor(problem),
                                      [&](const Choice& choice) { choices.push_back(choice); }));
  std::ranges::sort(choices, {}, PlaceOf);
  return choices;
}

absl::StatusOr<Admission> Selector::Admit(const Solution& solution, const Problem& problem) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  return gemmlogic::Admit(solution, QueryFor(problem));
}

absl::StatusOr<Rejection> Selector::Check(const Solution& solution, const Problem& problem) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Admission admission, Admit(solution, problem));
  return admission.rejection;
}

Rejection Selector::CheckTable(const Table& table) const {
  if (!Serves(table.hardware(), device())) return {Predicate::kHardware};
  const TypeRowRecord* row = table.data().type_row;
  return {row != nullptr && binding_->Asks(*row) ? Predicate::kNone : Predicate::kPerfMetric};
}

absl::StatusOr<std::vector<Table>> Selector::Tables() const {
  std::vector<Table> tables;
  GEMMLOGIC_RETURN_IF_ERROR(VisitTables(
      *binding_->image, binding_->rows(), [](const BoundRow& row) { return row.asked; },
      [&](const Table& table) { tables.push_back(table); }));
  return tables;
}

}  // namespace gemmlogic
