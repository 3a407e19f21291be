#include "gemmlogic/selector/selector.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/trace.h"
#include "query/binding.h"
#include "query/table_search.h"

namespace gemmlogic {
namespace {

Rejection CheckRow(const TypeRowRecord& row, const Query& query) {
  return row.other_metric ? Rejection{Predicate::kPerfMetric} : CheckTypeRow(row.type, query);
}

// Asks each table of each matching row, in order, for as many as are still missing.
class RankedSearch {
 public:
  RankedSearch(const Binding& binding, absl::Span<Choice> out, Trace* trace)
      : binding_(binding), image_(*binding.image), out_(out), trace_(trace) {}

  size_t found() const { return found_; }

  absl::Status Run(const Query& query, bool xf32_retry) {
    // A trace shows the rows of other types too, to tell which came closest.
    for (const TypeRowRecord* row :
         trace_ == nullptr ? binding_.RowsLike(query.needs) : binding_.rows()) {
      const Rejection rejection = CheckRow(*row, query);
      if (trace_ != nullptr) [[unlikely]] {
        trace_->rows.push_back(
            {image_.hardware()[row->hardware], &row->type, xf32_retry, rejection});
      }
      if (rejection) continue;
      for (uint32_t i = 0; i < row->sections.count; ++i) {
        const uint32_t section = row->sections.first + i;
        if (!Info(image_.sections()[section].type).ranked) continue;
        const TableData& table = image_.table(section);
        if (!table.status.ok()) return table.status;
        SearchTable(table, query, xf32_retry);
        if (found_ == out_.size()) return absl::OkStatus();
      }
    }
    return absl::OkStatus();
  }

 private:
  void SearchTable(const TableData& table, const Query& query, bool xf32_retry) {
    Trace::TableVisit* visit = nullptr;
    if (trace_ != nullptr) [[unlikely]] {
      visit = &trace_->rows.back().tables.emplace_back(Trace::TableVisit{Table(&table)});
    }
    TableSearch search(table, query, out_.subspan(found_), visit);
    search.Run(binding_.grid);
    for (Choice& choice : out_.subspan(found_, search.found())) {
      choice.cu_fallback = IsCuFallback(table.hardware, query.device, query.behavior);
      choice.xf32_fallback = xf32_retry;
      choice.predicted = Info(table.type).predicted;
    }
    found_ += search.found();
  }

  const Binding& binding_;
  const Image& image_;
  absl::Span<Choice> out_;
  Trace* trace_;
  size_t found_ = 0;
};

// The tables behind the rows for which `wanted` holds, each once.
template <typename Wanted>
absl::StatusOr<std::vector<Table>> TablesOf(const Image& image,
                                            absl::Span<const TypeRowRecord* const> rows,
                                            Wanted wanted) {
  std::vector<Table> tables;
  std::set<uint32_t> seen;
  for (const TypeRowRecord* row : rows) {
    if (!wanted(*row) || !seen.insert(row->sections.first).second) continue;
    for (uint32_t i = 0; i < row->sections.count; ++i) {
      const TableData& table = image.table(row->sections.first + i);
      GEMMLOGIC_RETURN_IF_ERROR(table.status);
      tables.emplace_back(&table);
    }
  }
  return tables;
}

}  // namespace

const Device& Selector::device() const { return binding_->device; }
Behavior Selector::behavior() const { return binding_->behavior; }

absl::StatusOr<size_t> Selector::Top(const Problem& problem, absl::Span<Choice> out,
                                     Trace* trace) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  if (out.empty()) return 0;
  if (out.size() > limits::kTop) {
    return absl::InvalidArgumentError(
        absl::StrCat("at most ", limits::kTop, " ranked solutions can be asked for"));
  }
  Query query(problem, device(), behavior());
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

absl::StatusOr<std::vector<Choice>> Selector::All(const Problem& problem) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  const Query query(problem, device(), behavior());
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const std::vector<Table> tables,
      TablesOf(*binding_->image, binding_->RowsLike(query.needs),
               [&](const TypeRowRecord& row) { return !CheckRow(row, query); }));
  std::vector<Choice> choices;
  for (const Table& table : tables) {
    const bool cu_fallback = IsCuFallback(table.hardware(), device(), behavior());
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      if (solution.referenced() && !CheckSolution(solution, query, cu_fallback)) {
        choices.push_back({.solution = solution, .cu_fallback = cu_fallback});
      }
    }
  }
  std::ranges::sort(choices, {}, [](const Choice& choice) {
    return std::tuple(choice.solution.file(), choice.solution.position());
  });
  return choices;
}

absl::StatusOr<Admission> Selector::Admit(const Solution& solution, const Problem& problem) const {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  return gemmlogic::Admit(solution, Query(problem, device(), behavior()));
}

absl::StatusOr<Rejection> Selector::Check(const Solution& solution, const Problem& problem) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Admission admission, Admit(solution, problem));
  return admission.rejection;
}

Rejection Selector::CheckTable(const Table& table) const {
  if (!Serves(table.hardware(), device())) return {Predicate::kHardware};
  return {table.data().other_metric ? Predicate::kPerfMetric : Predicate::kNone};
}

absl::StatusOr<std::vector<Table>> Selector::Tables() const {
  return TablesOf(*binding_->image, binding_->rows(),
                  [](const TypeRowRecord& row) { return !row.other_metric; });
}

}  // namespace gemmlogic
