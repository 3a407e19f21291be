#include "conform/common/comparison.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic::conform {
namespace {

using SolutionsByIndex = std::map<int64_t, Solution>;

std::vector<int64_t> IndicesOf(absl::Span<const Choice> choices) {
  std::vector<int64_t> indices;
  for (const Choice& choice : choices) indices.push_back(choice.solution.index());
  return indices;
}

template <typename Numbers>
std::string Listed(const Numbers& numbers) {
  return absl::StrCat("[", absl::StrJoin(numbers, ", "), "]");
}

std::string Sides(const absl::AlphaNum& upstream, const absl::AlphaNum& ours) {
  return absl::StrCat("upstream ", upstream, ", gemmlogic ", ours);
}

// Returns a message with each word that has a digit replaced, so that it names a kind of case.
std::string WithoutNumbers(absl::string_view message) {
  std::vector<absl::string_view> words = absl::StrSplit(message, ' ');
  for (absl::string_view& word : words) {
    if (std::ranges::any_of(word, absl::ascii_isdigit)) word = "#";
  }
  return absl::StrJoin(words, " ");
}

// What is wrong with one comparison. The kind is empty if nothing is.
struct Difference {
  std::string kind;
  std::string details;
};

Difference CompareKernel(const Kernel& theirs, const LaunchPlan& plan, size_t slot,
                         absl::Span<const ArgumentField> fields) {
  const KernelLaunch& ours = plan.kernels()[slot];
  const char* role = ours.role == KernelLaunch::Role::kMain ? "main kernel's " : "helper kernel's ";
  const auto differs = [&](absl::string_view what, const auto& upstream, const auto& own) {
    return Difference{absl::StrCat(role, what), Sides(upstream, own)};
  };
  if (theirs.name != ours.name()) return differs("name", theirs.name, ours.name());
  std::array<uint64_t, 3> work_items;
  for (size_t axis = 0; axis < work_items.size(); ++axis) {
    work_items[axis] = uint64_t{ours.workgroups[axis]} * ours.workgroup_size[axis];
  }
  if (theirs.workgroup_size != ours.workgroup_size) {
    return differs("workgroup", Listed(theirs.workgroup_size), Listed(ours.workgroup_size));
  }
  if (!std::ranges::equal(theirs.work_items, work_items)) {
    return differs("work-items", Listed(theirs.work_items), Listed(work_items));
  }
  const std::string bytes = Hexadecimal(ours.arguments());
  if (theirs.bytes == bytes) return {};
  for (const ArgumentField& field : fields) {
    if (field.kernel != slot || theirs.bytes.size() != bytes.size()) continue;
    const auto part = [&field](const std::string& all) {
      return all.substr(size_t{2} * field.offset, size_t{2} * field.size);
    };
    if (part(theirs.bytes) != part(bytes))
      return differs(field.name, part(theirs.bytes), part(bytes));
  }
  return differs("layout", theirs.bytes, bytes);
}

Difference CompareKernels(const Run& run, const LaunchPlan& plan,
                          absl::Span<const ArgumentField> fields) {
  if (run.kernels.size() != plan.kernel_count) {
    return {"number of kernels", Sides(run.kernels.size(), plan.kernel_count)};
  }
  for (size_t slot = 0; slot < plan.kernel_count; ++slot) {
    Difference difference = CompareKernel(run.kernels[slot], plan, slot, fields);
    if (!difference.kind.empty()) return difference;
  }
  if (run.workspace == plan.workspace_bytes) return {};
  return {"workspace", Sides(run.workspace, plan.workspace_bytes)};
}

// Compares everything about one record.
class RecordComparer {
 public:
  RecordComparer(const Selector& selector, const SolutionsByIndex& solutions, const Record& record,
                 Tally& tally)
      : selector_(selector),
        solutions_(solutions),
        record_(record),
        tally_(tally),
        untuned_(record.shape.problem) {
    untuned_.splitk = untuned_.wgm = 0;
  }

  absl::Status Compare() {
    ++tally_.problems;
    if (!record_.crash.empty()) {
      Note(tally_.excused, "upstream's process ended", record_.crash);
      return absl::OkStatus();
    }
    GEMMLOGIC_RETURN_IF_ERROR(CompareAnswer(record_.one, 1));
    GEMMLOGIC_RETURN_IF_ERROR(CompareAnswer(record_.five, kLongRequest));
    if (const auto found = solutions_.find(record_.run.index); found != solutions_.end()) {
      CompareRun(found->second);
    }
    return absl::OkStatus();
  }

 private:
  void Note(std::map<std::string, Tally::Cases>& kinds, const std::string& kind,
            absl::string_view details) {
    Tally::Cases& cases = kinds[kind];
    if (cases.count++ == 0)
      cases.example = absl::StrCat(details, "\n    ", ShapeLine(record_.shape));
  }

  void Count(const std::string& subject, const Difference& difference, bool excused = false) {
    Tally::Agreement& agreement = tally_.agreement[subject];
    ++agreement.compared;
    if (difference.kind.empty()) {
      ++agreement.same;
    } else {
      Note(excused ? tally_.excused : tally_.differences,
           absl::StrCat(subject, ": ", difference.kind), difference.details);
    }
  }

  absl::Status CompareAnswer(const Answer& answer, size_t request) {
    std::vector<Choice> top(request);
    GEMMLOGIC_ASSIGN_OR_RETURN(const size_t found, selector_.Top(untuned_, absl::MakeSpan(top)));
    top.resize(found);
    const std::vector<int64_t> ours = IndicesOf(top);
    const auto ranked = absl::MakeConstSpan(answer.indices).subspan(0, answer.ranked);
    // The latency model excuses a difference only from the first place on that it filled.
    const auto parts = std::ranges::mismatch(ranked, ours).in2 - ours.begin();
    const bool excused =
        std::ranges::any_of(absl::MakeConstSpan(top).subspan(parts, 1), &Choice::predicted);
    const bool predicted =
        excused || (ranked == ours && std::ranges::any_of(top, &Choice::predicted));
    Count(absl::StrCat("ranked answers for ", request, predicted ? " from Prediction" : ""),
          ranked == ours ? Difference()
                         : Difference{ranked.size() == found ? "other solutions" : "another length",
                                      Sides(Listed(ranked), Listed(ours))},
          excused);
    if (ranked.size() < request) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const Difference difference, CompareScan(answer, request));
      Count(absl::StrCat("scans for ", request), difference);
    }
    for (size_t place = 0; place < answer.indices.size(); ++place) {
      Count("required workspaces",
            CompareWorkspace(answer.indices[place], answer.workspaces.at(place)));
    }
    return absl::OkStatus();
  }

  // Upstream fills a short answer from the pool in an arbitrary order, until the pool runs out.
  absl::StatusOr<Difference> CompareScan(const Answer& answer, size_t request) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> all, selector_.All(untuned_));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector_.Scan(untuned_));
    std::set<int64_t> pool;
    for (const Choice& choice : all) pool.insert(choice.solution.index());
    const std::string details =
        absl::StrCat("upstream ", Listed(answer.indices), " with ", answer.ranked,
                     " ranked and status ", answer.status, ", gemmlogic a pool of ", pool.size());
    if (fallback.has_value() == pool.empty()) return Difference{"no fallback from a pool", details};
    for (size_t place = 0; place < answer.indices.size(); ++place) {
      if (pool.erase(answer.indices[place]) == 0 && place >= answer.ranked) {
        return Difference{"upstream's pick is not in the pool", details};
      }
    }
    if (answer.indices.size() == request || pool.empty()) return Difference();
    return Difference{"the pool has more than upstream found", details};
  }

  Difference CompareWorkspace(int64_t index, uint64_t theirs) const {
    const auto found = solutions_.find(index);
    if (found == solutions_.end()) return {"unknown solution", absl::StrCat("index ", index)};
    const Solution& solution = found->second;
    const uint64_t ours = SplitProblem(solution.problem_type(), solution.spec(),
                                       solution.custom_call(), selector_.QueryFor(untuned_))
                              .workspace_bytes;
    if (ours == theirs) return {};
    return {"another size", absl::StrCat("solution ", index, ": ", Sides(theirs, ours))};
  }

  void CompareRun(const Solution& solution) {
    const Run& run = record_.run;
    const Problem& problem = record_.shape.problem;
    LaunchPlan plan;
    std::vector<ArgumentField> fields;
    absl::Status status =
        Plan(selector_, solution, problem, OperandsOf(record_.shape), plan, &fields);
    const bool lacks_workspace = status.ok() && !CheckWorkspace(plan).ok();
    const std::string which = absl::StrCat("solution ", run.index, ": ");
    const std::string subject = problem == untuned_ ? "launches" : "launches with splitk or wgm";
    if (run.turned_down || run.status != 0) {
      const bool refused = !status.ok() || lacks_workspace || TurnsDown(solution);
      return Count(
          absl::StrCat(subject,
                       run.turned_down ? " that upstream turns down" : " that fail upstream"),
          refused ? Difference()
                  : Difference{"gemmlogic plans it", absl::StrCat(which, "status ", run.status)});
    }
    if (TurnsDown(solution) || absl::IsUnimplemented(status) || absl::IsInvalidArgument(status)) {
      return Count(subject, {"gemmlogic turns it down", absl::StrCat(which, status.message())});
    }
    if (!status.ok()) {
      return Note(tally_.excused,
                  absl::StrCat("gemmlogic refuses the launch: ", WithoutNumbers(status.message())),
                  absl::StrCat(which, status.message()));
    }
    Difference difference = CompareKernels(run, plan, fields);
    difference.details = absl::StrCat(which, difference.details);
    Count(subject, difference);
  }

  // Returns whether gemmlogic holds that upstream would not take the solution for this call.
  bool TurnsDown(const Solution& solution) const {
    Query query = selector_.QueryFor(record_.shape.problem);
    query.beta_is_zero = record_.shape.beta == 0;
    return Admit(solution, query).rejection ||
           (query.splitk != 0 && !solution.spec().supports_user_split) ||
           (query.wgm != 0 && !solution.spec().supports_custom_mapping);
  }

  const Selector& selector_;
  const SolutionsByIndex& solutions_;
  const Record& record_;
  Tally& tally_;
  Problem untuned_;  // Upstream's selection is not told splitk and wgm.
};

void AppendCases(absl::string_view title, const std::map<std::string, Tally::Cases>& kinds,
                 std::string& text) {
  if (!kinds.empty()) absl::StrAppend(&text, "\n", title, "\n");
  for (const auto& [kind, cases] : kinds) {
    absl::StrAppend(&text, "  ", cases.count, " x ", kind, "\n    ", cases.example, "\n");
  }
}

}  // namespace

absl::Status Compare(const Selector& selector, absl::Span<const Record> records, Tally& tally) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  SolutionsByIndex solutions;
  for (const Table& table : tables) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      solutions.emplace(table.solution(slot).index(), table.solution(slot));
    }
  }
  for (const Record& record : records) {
    GEMMLOGIC_RETURN_IF_ERROR(RecordComparer(selector, solutions, record, tally).Compare());
  }
  return absl::OkStatus();
}

std::string Report(const Tally& tally) {
  std::string text = absl::StrCat("Agreement on ", tally.problems, " problems\n");
  for (const auto& [subject, agreement] : tally.agreement) {
    absl::StrAppendFormat(&text, "  %7d of %7d  %s\n", agreement.same, agreement.compared, subject);
  }
  AppendCases("Cases that do not fail the run", tally.excused, text);
  AppendCases("Differences", tally.differences, text);
  return text;
}

}  // namespace gemmlogic::conform
