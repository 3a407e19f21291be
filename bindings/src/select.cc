#include <cstdio>
#include <memory>

#include "absl/strings/str_cat.h"
#include "boundary.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/wording.h"
#include "handles.h"
#include "problem.h"

namespace gemmlogic::bindings {
namespace {

// Room on the stack for the longest answer, of which only what is asked for is touched.
union ChoiceBuffer {
  explicit ChoiceBuffer(size_t count) { std::uninitialized_default_construct_n(choices, count); }
  Choice choices[limits::kTop];
};

absl::Status Rank(const Selector& selector, const gemmlogic_problem* given, absl::Span<Choice> room,
                  gemmlogic_solution* solutions, size_t& count) {
  Problem problem;
  GEMMLOGIC_RETURN_IF_ERROR(ReadProblem(given, problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(count, selector.Top(problem, room));
  std::ranges::transform(room.first(count), solutions,
                         [&](const Choice& choice) { return ToHandle(selector, choice); });
  return absl::OkStatus();
}

absl::StatusOr<Choice> FindServing(const gemmlogic_selector& bound, uint64_t fingerprint) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Solution> matches,
                             bound.library.FindByFingerprint(fingerprint));
  const Device& device = bound.selector.device();
  for (const Solution& solution : matches) {
    const Hardware hardware = solution.table().hardware();
    if (!Serves(hardware, device)) continue;
    return Choice{.solution = solution,
                  .cu_fallback = IsCuFallback(hardware, device, bound.selector.behavior())};
  }
  return absl::NotFoundError(absl::StrCat("no solution for ", DeviceName(device),
                                          " has the fingerprint ",
                                          absl::Hex(fingerprint, absl::kZeroPad16)));
}

}  // namespace

extern "C" {

gemmlogic_status gemmlogic_select(const gemmlogic_selector* selector,
                                  const gemmlogic_problem* problem, gemmlogic_solution* solution,
                                  gemmlogic_error* error) {
  size_t count = 0;
  const gemmlogic_status status = Guarded({selector, problem, solution}, error, [&] {
    *solution = {};
    Choice best;
    return Rank(selector->selector, problem, {&best, 1}, solution, count);
  });
  if (status != GEMMLOGIC_OK || count != 0) return status;
  return Report(GEMMLOGIC_NOT_FOUND, "no solution for this problem; gemmlogic_why_not() says why",
                error);
}

gemmlogic_status gemmlogic_pick(const gemmlogic_selector* selector,
                                const gemmlogic_problem* problem, gemmlogic_solution* solution,
                                size_t* pool_size, gemmlogic_error* error) {
  if (pool_size != nullptr) *pool_size = 0;
  const gemmlogic_status ranked = gemmlogic_select(selector, problem, solution, error);
  if (ranked != GEMMLOGIC_NOT_FOUND) return ranked;
  std::optional<Fallback> fallback;
  const gemmlogic_status status = Guarded({}, error, [&]() -> absl::Status {
    Problem read;
    GEMMLOGIC_RETURN_IF_ERROR(ReadProblem(problem, read));
    GEMMLOGIC_ASSIGN_OR_RETURN(fallback, selector->selector.Scan(read));
    return absl::OkStatus();
  });
  if (status != GEMMLOGIC_OK) return status;
  if (!fallback) return ranked;
  *solution = ToHandle(selector->selector, fallback->choice);
  if (pool_size != nullptr) *pool_size = fallback->pool_size;
  return GEMMLOGIC_OK;
}

gemmlogic_status gemmlogic_select_top(const gemmlogic_selector* selector,
                                      const gemmlogic_problem* problem,
                                      gemmlogic_solution* solutions, size_t capacity, size_t* count,
                                      gemmlogic_error* error) {
  return Guarded({selector, problem, solutions, count}, error, [&] {
    *count = 0;
    if (capacity > limits::kTop) {
      return absl::InvalidArgumentError(absl::StrCat("capacity is more than ", limits::kTop));
    }
    ChoiceBuffer buffer(capacity);
    return Rank(selector->selector, problem, {buffer.choices, capacity}, solutions, *count);
  });
}

gemmlogic_status gemmlogic_select_batch(const gemmlogic_selector* selector,
                                        const gemmlogic_problem* problems, size_t count,
                                        gemmlogic_solution* solutions, gemmlogic_status* statuses,
                                        gemmlogic_error* error) {
  if (count == 0) return GEMMLOGIC_OK;
  gemmlogic_status first = Guarded({selector, problems, solutions, statuses}, error, [&] {
    return CheckStructSize(problems->struct_size, kFirstSize<gemmlogic_problem>);
  });
  if (first != GEMMLOGIC_OK) {
    if (solutions != nullptr) std::fill_n(solutions, count, gemmlogic_solution{});
    if (statuses != nullptr) std::fill_n(statuses, count, first);
    return first;
  }
  for (size_t i = 0; i < count; ++i) {
    // The caller's release decides how far apart its problems lie.
    const auto* problem = reinterpret_cast<const gemmlogic_problem*>(
        reinterpret_cast<const char*>(problems) + i * problems->struct_size);
    gemmlogic_error own;
    solutions[i] = {};
    statuses[i] =
        problem->struct_size == problems->struct_size
            ? gemmlogic_select(selector, problem, &solutions[i], &own)
            : Report(GEMMLOGIC_INVALID_ARGUMENT, "its struct_size is not the first's", &own);
    if (statuses[i] == GEMMLOGIC_OK || first != GEMMLOGIC_OK) continue;
    char message[2 * sizeof(own.message)];
    std::snprintf(message, sizeof(message), "problem %zu: %s", i, own.message);
    first = Report(statuses[i], message, error);
  }
  return first;
}

gemmlogic_status gemmlogic_select_all(const gemmlogic_selector* selector,
                                      const gemmlogic_problem* problem,
                                      gemmlogic_solution* solutions, size_t capacity, size_t* count,
                                      gemmlogic_error* error) {
  return Guarded({selector, problem, count}, error, [&]() -> absl::Status {
    *count = 0;
    if (solutions == nullptr && capacity != 0) {
      return absl::InvalidArgumentError("solutions is null, and capacity is not 0");
    }
    Problem read;
    GEMMLOGIC_RETURN_IF_ERROR(ReadProblem(problem, read));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> all, selector->selector.All(read));
    *count = all.size();
    for (size_t i = 0; i < std::min(capacity, all.size()); ++i) {
      solutions[i] = ToHandle(selector->selector, all[i]);
    }
    return absl::OkStatus();
  });
}

gemmlogic_status gemmlogic_why_not(const gemmlogic_selector* selector,
                                   const gemmlogic_problem* problem, gemmlogic_error* error) {
  return Guarded({selector, problem}, error, [&]() -> absl::Status {
    Problem read;
    GEMMLOGIC_RETURN_IF_ERROR(ReadProblem(problem, read));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> best, selector->selector.Best(read));
    if (best) return absl::OkStatus();
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string closest,
                               DescribeClosest(selector->library, selector->selector, read));
    return absl::NotFoundError(closest);
  });
}

gemmlogic_status gemmlogic_find(const gemmlogic_selector* selector, uint64_t fingerprint,
                                gemmlogic_solution* solution, gemmlogic_error* error) {
  return Guarded({selector, solution}, error, [&]() -> absl::Status {
    *solution = {};
    GEMMLOGIC_ASSIGN_OR_RETURN(const Choice found, FindServing(*selector, fingerprint));
    *solution = ToHandle(selector->selector, found);
    return absl::OkStatus();
  });
}

gemmlogic_status gemmlogic_check(const gemmlogic_selector* selector,
                                 const gemmlogic_solution* solution,
                                 const gemmlogic_problem* problem, gemmlogic_error* error) {
  return Guarded({selector, solution, problem}, error, [&]() -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Choice choice, ChoiceOf(*solution));
    Problem read;
    GEMMLOGIC_RETURN_IF_ERROR(ReadProblem(problem, read));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Rejection rejection,
                               selector->selector.Check(choice.solution, read));
    if (!rejection) return absl::OkStatus();
    return absl::FailedPreconditionError(
        absl::StrCat(Name(rejection.predicate), ": ", Describe(rejection)));
  });
}

}  // extern "C"
}  // namespace gemmlogic::bindings
