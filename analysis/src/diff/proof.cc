#include "diff/proof.h"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "diff/comparison.h"
#include "diff/derived_studies.h"
#include "diff/list_few.h"
#include "diff/problem_kinds.h"
#include "diff/routes.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"

namespace gemmlogic::analysis {
namespace {

// So many differing tables get a sentence each.
constexpr size_t kMostTables = 20;

std::string NameOfTable(const TablePair& pair) {
  const TablePair::Version& latest = *pair.versions().back();
  const Table& table = latest.table;
  const std::string kind = absl::StrCat("The ", Name(pair.type()), " table");
  if (table.solution_count() == 0) {
    return absl::StrCat(kind, " for ", Summary(table.problem_types().front()));
  }
  const uint32_t slot =
      latest.changed_rows.empty() ? 0 : table.row(latest.changed_rows.front()).solution;
  return absl::StrCat(kind, " of ", table.solution(slot).file());
}

std::string WhatDiffers(const TablePair& pair) {
  if (!pair.before) return "is on the new side only";
  if (!pair.after) return "is on the old side only";
  if (pair.equal) return "differs in UseKdTree";
  if (!HasRows(pair.type())) return "differs in its solutions or their order";
  const bool is_new = !pair.after->changed_rows.empty();
  const TablePair::Version& shown = is_new ? *pair.after : *pair.before;
  if (shown.changed_rows.empty()) return "differs in the order of its rows";
  return absl::StrCat(
      "differs in ", std::max(pair.before->changed_rows.size(), pair.after->changed_rows.size()),
      " of its rows, such as that on line ", shown.table.row(shown.changed_rows.front()).line,
      " of the ", is_new ? "new" : "old", " side");
}

// Whether the rows are equal if their solutions are told apart by fingerprint alone.
bool OnlyDerivedValuesDiffer(const TablePair& pair) {
  if (!pair.before || !pair.after || pair.equal) return false;
  const Table& before = pair.before->table;
  const Table& after = pair.after->table;
  if (before.row_count() != after.row_count() || before.row_count() == 0) return false;
  const auto meaning = [](const Table& table, uint32_t index) {
    const Row row = table.row(index);
    return std::tuple(row.size, row.upper, table.solution(row.solution).fingerprint());
  };
  for (uint32_t index = 0; index < before.row_count(); ++index) {
    if (meaning(before, index) != meaning(after, index)) return false;
  }
  return true;
}

absl::string_view WhyItMayNotMatter(const TablePair& pair, bool searched) {
  if (!searched) return "With these variables no device searches logic with its PerfMetric.";
  const auto unasked = [](const ProblemType& type) { return PlainKinds(type).empty(); };
  if (std::ranges::all_of(pair.versions().back()->table.problem_types(), unasked)) {
    return "No problem that gemmlogic can put has its type.";
  }
  if (OnlyDerivedValuesDiffer(pair)) {
    return "Only values that the build derives differ, such as LdsNumBytes, and every launch that "
           "was tried is the same.";
  }
  return "It may be that nothing reaches the difference: other rows answer first or with an equal "
         "solution, or the solutions turn the problems down.";
}

// Returns the solutions that a problem may run, given what Selector::Pick() gives it.
absl::StatusOr<std::vector<Choice>> Runnable(const Selector& selector, const Problem& problem,
                                             const Choice& picked) {
  if (!picked.unranked) return std::vector{picked};
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Choice> pool, selector.All(problem));
  const auto identity = [](const Choice& choice) {
    return std::tuple(choice.solution.fingerprint(), DigestOf(choice.solution), choice.cu_fallback);
  };
  std::ranges::sort(pool, {}, identity);
  pool.erase(std::ranges::unique(pool, {}, identity).begin(), pool.end());
  return pool;
}

bool IsOneKernel(const Choice& before, const Choice& after) {
  const Solution& old_one = before.solution;
  const Solution& new_one = after.solution;
  return old_one.fingerprint() == new_one.fingerprint() &&
         old_one.installed() == new_one.installed() &&
         (!old_one.installed() || old_one.kernel_name() == new_one.kernel_name());
}

}  // namespace

absl::StatusOr<Notes> StructuralDifferences(const Sides& sides, const std::vector<TablePair>& pairs,
                                            const std::optional<Device>& device) {
  if (sides.before.library.installed() != sides.after.library.installed()) {
    return Notes{
        "An installed library states only some of a solution's parameters, so it cannot be "
        "proved equal to logic. Those that both sides have agree for every problem tried."};
  }
  if (DevicesDiffer(sides)) {
    return Notes{absl::StrCat("The sides are different devices, ", DeviceName(*sides.before.device),
                              " and ", DeviceName(*sides.after.device),
                              ". They get the same solution for every problem tried, but may "
                              "launch it differently.")};
  }
  Notes differences;
  const bool same_behavior = sides.before.behavior == sides.after.behavior;
  if (!same_behavior) {
    differences.push_back(absl::StrCat("The sides follow different behaviours, ",
                                       sides.before.behavior.Name(), " and ",
                                       sides.after.behavior.Name(),
                                       ". The switches may not touch this logic, or may change "
                                       "only how its kernels are launched."));
  }
  const RouteFinder routes(pairs);
  std::set<const TablePair*> searched;
  std::vector<std::string> rerouted;
  for (const Device& each : device ? std::vector{*device} : DeviceVariants(sides.all)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Route before, routes.Find(sides.before, each));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Route after, routes.Find(sides.after, each));
    searched.insert(before.tables.begin(), before.tables.end());
    searched.insert(after.tables.begin(), after.tables.end());
    if (before != after) rerouted.push_back(DeviceName(each));
  }
  size_t tables = 0;
  for (const TablePair& pair : pairs) {
    if (same_behavior ? pair.same() : pair.equal) continue;
    if (device && !Serves(pair.versions().front()->table.hardware(), *device)) continue;
    if (++tables > kMostTables) continue;
    differences.push_back(absl::StrCat(NameOfTable(pair), " ", WhatDiffers(pair), ". ",
                                       WhyItMayNotMatter(pair, searched.contains(&pair))));
  }
  if (tables > kMostTables) {
    differences.push_back(absl::StrCat("Further tables that differ: ", tables - kMostTables, "."));
  }
  if (tables == 0 && !rerouted.empty()) {
    differences.push_back(
        absl::StrCat("The tables are equal, but which are searched or in what order differs on ",
                     ListFew(rerouted),
                     ". That matters only where two of them answer one problem differently."));
  }
  return differences;
}

absl::StatusOr<Likeness> LikenessOf(const ComparedDevice& on, const Problem& problem,
                                    const Answers& answers) {
  if (!answers.before || !answers.after) return Likeness::kCertain;
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> before,
                             Runnable(on.before, problem, *answers.before));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> after,
                             Runnable(on.after, problem, *answers.after));
  if (!std::ranges::equal(before, after, IsOneKernel)) return Likeness::kKernelInDoubt;
  const auto same_launch = [&](const Choice& old_one, const Choice& new_one) {
    return SameLaunch(on, problem, old_one, new_one).value_or(false);
  };
  return std::ranges::equal(before, after, same_launch) ? Likeness::kCertain
                                                        : Likeness::kLaunchInDoubt;
}

}  // namespace gemmlogic::analysis
