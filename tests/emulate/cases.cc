#include "emulate/cases.h"

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/json_line.h"
#include "gemmlogic/kernels/backends.h"
#include "gemmlogic/kernels/trial.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"

namespace gemmlogic::emulate {
namespace {

// An emulator pays for whole tiles and for each workgroup. A problem is first sought within this
// many multiplications, and the bound grows with each one that the solution turns down.
constexpr uint64_t kWork = 1'000'000;
constexpr int kAttempts = 400;

class Dice {
 public:
  explicit Dice(uint64_t seed) : bits_(seed) {}

  // These use the generator's own output, which is the same in every standard library.
  int64_t Between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(bits_() % static_cast<uint64_t>(high - low + 1));
  }
  bool OneIn(int64_t count) { return Between(1, count) == 1; }
  template <typename T>
  T TakeFrom(std::vector<T>& items) {
    std::swap(items[bits_() % items.size()], items.back());
    T item = std::move(items.back());
    items.pop_back();
    return item;
  }

 private:
  std::mt19937_64 bits_;
};

// Returns the parts into which K is split.
int64_t PartsOf(const KernelSpec& spec, const Problem& problem) {
  return problem.splitk != 0 ? problem.splitk : std::max(spec.global_split_u, 1);
}

void DrawSizes(const KernelSpec& spec, Dice& dice, Problem& problem) {
  const auto size = [&](int64_t most, int64_t multiple) {
    if (dice.OneIn(4)) multiple *= 8;
    return static_cast<int64_t>(CeilDiv(dice.Between(1, most), multiple)) * multiple;
  };
  if (spec.supports_user_split && !spec.persistent() && dice.OneIn(5)) {
    problem.splitk = static_cast<int32_t>(dice.Between(2, 5));
  }
  problem.m = size(int64_t{spec.macro_tile_m} * 5 / 2, spec.multiple_m);
  problem.n = size(int64_t{spec.macro_tile_n} * 5 / 2, spec.multiple_n);
  // Stream-K shares a tile only if each workgroup gets 8 iterations of it.
  const int64_t iterations = spec.persistent() ? 64 : PartsOf(spec, problem) + 3;
  problem.k = size(spec.depth_u * iterations, spec.multiple_k);
  problem.batch = dice.OneIn(2) ? dice.Between(2, 3) : 1;
  if (dice.OneIn(3)) {
    problem.lda = std::max(problem.m, problem.k) + 8;
    problem.ldb = std::max(problem.n, problem.k) + 16;
    problem.ldc = problem.ldd = problem.m + 8;
  }
}

void DrawEpilogue(const Solution& solution, Dice& dice, Problem& problem) {
  const ProblemType& type = solution.problem_type();
  problem.bias_vector = type.bias != 0 && !type.gradient && dice.OneIn(2);
  const auto bias_type = static_cast<DataType>(dice.Between(0, kDataTypeCount - 1));
  if (problem.bias_vector && type.AllowsBiasType(bias_type)) problem.bias_type = bias_type;
  if (type.activation != ActivationSet::kNone && !type.gradient) {
    // No release that can be had offers a solution for sigmoid.
    problem.activation =
        static_cast<Activation>(dice.Between(0, static_cast<int>(Activation::kClamp)));
  }
  if (type.scale_ab != ScaleAB::kNone && !dice.OneIn(4)) {
    problem.scale_a = problem.scale_b =
        type.scale_ab == ScaleAB::kScalar ? ScaleMode::kScalar : ScaleMode::kVector;
  }
  problem.scale_c = type.scale_cd && dice.OneIn(2);
  problem.scale_d = type.scale_cd && dice.OneIn(2);
  problem.scale_alpha_vector = type.scale_alpha_vec != 0 && dice.OneIn(4);
}

uint64_t WorkOf(const KernelSpec& spec, const Problem& problem) {
  // Starting a workgroup and storing its tile cost about as much as this many steps along K.
  constexpr int64_t kOverhead = 64;
  return Product(CeilDiv(problem.m, spec.macro_tile_m) * spec.macro_tile_m,
                 CeilDiv(problem.n, spec.macro_tile_n) * spec.macro_tile_n,
                 problem.batch * (problem.k + PartsOf(spec, problem) * kOverhead));
}

std::set<std::string> TraitsOf(const Problem& problem, const LaunchPlan& plan) {
  const KernelSpec& spec = plan.solution.spec();
  const uint64_t tiles = Product(CeilDiv(problem.m, spec.macro_tile_m),
                                 CeilDiv(problem.n, spec.macro_tile_n), problem.batch);
  const bool split = !spec.persistent() && PartsOf(spec, problem) > 1;
  const std::pair<const char*, bool> traits[] = {
      {"batch", problem.batch > 1},
      {"gaps", problem.lda != 0},
      {"split with helpers", split && plan.kernel_count > 1},
      {"split in one kernel", split && plan.kernel_count == 1},
      {"Stream-K", spec.stream_k()},
      {"shared tiles", spec.stream_k() && tiles % plan.kernels()[0].workgroups[0] != 0},
      {"bias", problem.bias_vector},
      {"relu", problem.activation == Activation::kRelu},
      {"gelu", problem.activation == Activation::kGelu},
      {"swish", problem.activation == Activation::kSwish},
      {"clamp", problem.activation == Activation::kClamp},
      {"scales", problem.scale_a != ScaleMode::kNone || problem.scale_c || problem.scale_d ||
                     problem.scale_alpha_vector},
      {"8-bit floats", Is8BitFloat(problem.a_type) || Is8BitFloat(problem.b_type)},
      {"integers", Info(problem.a_type).is(DataTypeInfo::kInteger)},
  };
  std::set<std::string> present;
  for (const auto& [name, holds] : traits) {
    if (holds) present.insert(name);
  }
  return present;
}

// The error says why the last small problem would not do.
absl::StatusOr<Case> DrawCase(const Selector& selector, const Solution& solution, Dice& dice) {
  const std::optional<Problem> plain = PlainProblem(solution.problem_type());
  const std::unique_ptr<Backend> backend = kernels::OpenCpuBackend();
  if (!plain) return absl::NotFoundError("no problem reaches the solution's type");
  absl::Status why_not = absl::NotFoundError("its least problem is too large");
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Problem problem = *plain;
    DrawSizes(solution.spec(), dice, problem);
    DrawEpilogue(solution, dice, problem);
    if (WorkOf(solution.spec(), problem) > kWork * (1 + attempt / 5)) continue;
    LaunchPlan plan;
    why_not = kernels::Trial(*backend, selector, problem, 1, 0).CanVerify();
    if (why_not.ok()) why_not = Plan(selector, solution, problem, {}, plan);
    if (!why_not.ok()) continue;
    const bool integer = Info(solution.problem_type().compute).is(DataTypeInfo::kInteger);
    const double alpha = dice.OneIn(3) ? 1 : integer ? -2 : -1.5;
    const double beta = dice.OneIn(3) ? 0 : integer ? 3 : 0.25;
    const analysis::Json line = {
        {"problem", analysis::ToJson(problem)},
        {"solution", {{"file", std::string(solution.file())}, {"position", solution.position()}}},
        {"alpha", alpha},
        {"beta", beta}};
    return Case{solution, JsonLine(line), TraitsOf(problem, plan)};
  }
  return why_not;
}

}  // namespace

absl::StatusOr<Draw> DrawCases(const Selector& selector, size_t count, uint64_t seed) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  std::map<std::string, std::vector<Solution>> by_type;
  for (const Table& table : tables) {
    for (uint32_t i = 0; i < table.solution_count(); ++i) {
      const Solution solution = table.solution(i);
      by_type[GroupName(solution.problem_type(), selector.behavior())].push_back(solution);
    }
  }
  Dice dice(seed);
  Draw draw;
  std::set<std::pair<absl::string_view, uint32_t>> drawn;
  std::vector<std::string> turns;
  while (draw.cases.size() < count && !by_type.empty()) {
    if (turns.empty()) {
      for (const auto& [type, solutions] : by_type) turns.push_back(type);
    }
    const auto group = by_type.find(dice.TakeFrom(turns));
    const Solution solution = dice.TakeFrom(group->second);
    if (group->second.empty()) by_type.erase(group);
    if (!drawn.emplace(solution.file(), solution.position()).second) continue;
    if (absl::StatusOr<Case> found = DrawCase(selector, solution, dice); found.ok()) {
      draw.cases.push_back(*std::move(found));
    } else {
      // What follows a colon is about one problem's numbers.
      const absl::string_view why = found.status().message();
      ++draw.passed_over[std::string(why.substr(0, why.find(':')))];
    }
  }
  std::ranges::stable_sort(draw.cases, {}, [](const Case& c) { return c.solution.file(); });
  return draw;
}

}  // namespace gemmlogic::emulate
