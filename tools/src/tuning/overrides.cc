#include "tuning/overrides.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "command.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {

absl::StatusOr<Trial> TryByIndex(const Selector& selector, const Solution& solution,
                                 const Problem& problem) {
  Trial trial = {{solution}};
  trial.choice.cu_fallback =
      IsCuFallback(solution.table().hardware(), selector.device(), selector.behavior());
  GEMMLOGIC_ASSIGN_OR_RETURN(trial.rejection, selector.Check(solution, problem));
  if (trial.rejection && problem.compute_type == ComputeType::kXf32 &&
      !solution.problem_type().xf32) {
    Problem as_f32 = problem;
    as_f32.compute_type = ComputeType::kF32;
    GEMMLOGIC_ASSIGN_OR_RETURN(trial.rejection, selector.Check(solution, as_f32));
    trial.choice.xf32_fallback = true;
  }
  return trial;
}

absl::StatusOr<Overrides> Overrides::Load(const std::string& path, const Library& library) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const TuningFile file, TuningFile::Read(path));
  for (const TunedRow& row : file.content.tuned) {
    if (row.format != TunedRow::Format::kHipblasltOverride) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.Describe(row),
                       ": not a row of a hipBLASLt override file; `gemmlogic tuning check` "
                       "reads TunableOp files"));
    }
    if (const absl::string_view why = file.WhyIgnored(row); !why.empty()) {
      Note(absl::StrCat(file.Describe(row), ": ignored: ", why));
    }
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(GlobalIndices indices, GlobalIndices::Of(library));
  return Overrides(file, std::move(indices), library.behavior());
}

Overrides::Overrides(const TuningFile& file, GlobalIndices indices, Behavior behavior)
    : indices_(std::move(indices)), behavior_(behavior) {
  for (const TunedRow& row : file.content.tuned) {
    if (row.format != TunedRow::Format::kHipblasltOverride || !file.WhyIgnored(row).empty())
      continue;
    const Shape& shape = file.ShapeOf(row);
    entries_.emplace(KeyOf(shape.problem), Entry{row.index, shape.line});
  }
}

// Leading dimensions, D's type and the epilogue are no part of it.
Problem Overrides::KeyOf(const Problem& problem) const {
  const auto plain = [](Transpose transpose) { return std::min(transpose, Transpose::kTranspose); };
  return {.m = problem.m,
          .n = problem.n,
          .k = problem.k,
          .batch = problem.batch,
          .transpose_a = plain(problem.transpose_a),
          .transpose_b = plain(problem.transpose_b),
          .a_type = Canonical(problem.a_type, behavior_),
          .b_type = Canonical(problem.b_type, behavior_),
          .c_type = Canonical(problem.c_type, behavior_),
          .compute_type = problem.compute_type};
}

absl::StatusOr<std::optional<Overrides::Match>> Overrides::Find(const Selector& selector,
                                                                const Problem& problem,
                                                                uint32_t skipped_line) const {
  for (auto [it, end] = entries_.equal_range(KeyOf(problem)); it != end; ++it) {
    const auto [index, line] = it->second;
    const std::optional<Solution> solution = indices_.Find(*selector.device().target, index);
    if (!solution || line == skipped_line) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Trial trial, TryByIndex(selector, *solution, problem));
    if (!trial.rejection) return Match{trial.choice, line};
  }
  return std::nullopt;
}

absl::StatusOr<Overrides::Ranking> Overrides::Top(const Selector& selector, const Problem& problem,
                                                  absl::Span<Choice> out, Trace* trace) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Match> match, Find(selector, problem));
  if (!match || out.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const size_t count, selector.Top(problem, out, trace));
    return Ranking{count};
  }
  out[0] = match->choice;
  absl::Span<Choice> rest = out.subspan(1);
  if (rest.empty()) return Ranking{1, match->line};
  GEMMLOGIC_ASSIGN_OR_RETURN(const size_t count, selector.Top(problem, rest, trace));
  rest = rest.first(count);
  const size_t repeats =
      std::ranges::remove(rest, match->choice.solution, &Choice::solution).size();
  return Ranking{1 + count - repeats, match->line};
}

}  // namespace gemmlogic::tools
