#include "tuning/overrides.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"
#include "notes.h"

namespace gemmlogic::analysis {

absl::StatusOr<Overrides> Overrides::Load(const std::string& path, const Library& library,
                                          Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const TuningFile file, TuningFile::Read(path, std::nullopt, notes));
  for (const TunedRow& row : file.content.tuned) {
    if (row.format != TunedRow::Format::kHipblasltOverride) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.Describe(row),
                       ": not a row of a hipBLASLt override file; `gemmlogic tuning check` "
                       "reads TunableOp files"));
    }
    if (const absl::string_view why = file.WhyIgnored(row); !why.empty()) {
      AddNote(notes, absl::StrCat(file.Describe(row), ": ignored: ", why));
    }
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(GlobalIndices indices, GlobalIndices::Of(library, notes));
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
  const auto plain = [](Transpose transpose) {
    return transpose == Transpose::kNone ? transpose : Transpose::kTranspose;
  };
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

std::vector<Overrides::Entry> Overrides::Tried(const Problem& problem, Behavior behavior,
                                               uint32_t skipped_line) const {
  std::vector<Entry> tried;
  for (auto [it, end] = entries_.equal_range(KeyOf(problem)); it != end; ++it) {
    if (it->second.line != skipped_line) tried.push_back(it->second);
  }
  if (behavior.has(Switch::kLastOverrideFirst)) std::ranges::reverse(tried);
  if (behavior.has(Switch::kSingleOverride) && !tried.empty()) tried.resize(1);
  return tried;
}

absl::StatusOr<uint32_t> Overrides::ShadowOf(const Selector& selector, const Problem& problem,
                                             uint32_t line) const {
  const Behavior behavior = selector.behavior();
  uint32_t rival = 0;
  if (behavior.has(Switch::kSingleOverride)) {
    for (const Entry& only : Tried(problem, behavior, line)) rival = only.line;
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Match> match, Find(selector, problem, line));
    if (match) rival = match->line;
  }
  return (rival > line) == behavior.has(Switch::kLastOverrideFirst) ? rival : 0;
}

absl::StatusOr<std::optional<Overrides::Match>> Overrides::Find(const Selector& selector,
                                                                const Problem& problem,
                                                                uint32_t skipped_line) const {
  for (const auto& [index, line] : Tried(problem, selector.behavior(), skipped_line)) {
    const std::optional<Solution> solution = indices_.Find(*selector.device().target, index);
    if (!solution) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Admission trial, selector.Admit(*solution, problem));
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

}  // namespace gemmlogic::analysis
