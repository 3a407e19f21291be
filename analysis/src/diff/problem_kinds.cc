#include "diff/problem_kinds.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "gemmlogic/selector/predicates.h"

namespace gemmlogic::analysis {
namespace {

// The ways in which a problem can ask for one optional feature.
using Feature = std::vector<std::function<void(Problem&)>>;

Feature Bias(const ProblemType& type) {
  const auto with = [&](std::optional<DataType> bias_type) {
    return [bias_type, source = type.bias_source](Problem& problem) {
      problem.bias_vector = true;
      problem.bias_source = source;
      problem.bias_type = bias_type;
    };
  };
  Feature ways = {with(std::nullopt)};
  for (int number = 0; number < kDataTypeCount; ++number) {
    const auto bias_type = static_cast<DataType>(number);
    if (type.AllowsBiasType(bias_type)) ways.emplace_back(with(bias_type));
  }
  return ways;
}

Feature Activations() {
  Feature ways;
  for (const Activation activation : {Activation::kGelu, Activation::kRelu, Activation::kSwish,
                                      Activation::kClamp, Activation::kSigmoid}) {
    ways.emplace_back([activation](Problem& problem) { problem.activation = activation; });
  }
  return ways;
}

std::vector<Feature> FeaturesOf(const ProblemType& type) {
  std::vector<Feature> features;
  if (type.bias != 0) features.push_back(Bias(type));
  if (type.activation != ActivationSet::kNone) features.push_back(Activations());
  if (type.scale_ab != ScaleAB::kNone) {
    const auto mode = type.scale_ab == ScaleAB::kVector ? ScaleMode::kVector : ScaleMode::kScalar;
    features.push_back({[mode](Problem& problem) { problem.scale_a = problem.scale_b = mode; }});
  }
  if (type.scale_cd) {
    features.push_back({[](Problem& problem) { problem.scale_c = problem.scale_d = true; }});
  }
  if (type.scale_alpha_vec != 0) {
    features.push_back({[](Problem& problem) { problem.scale_alpha_vector = true; }});
  }
  return features;
}

// Every combination of the type's epilogues, those with the fewest first.
std::vector<Problem> WithEpilogues(const Problem& plain, const ProblemType& type) {
  std::vector<std::pair<int, Problem>> kinds = {{0, plain}};
  for (const Feature& feature : FeaturesOf(type)) {
    const size_t without = kinds.size();
    for (const auto& add : feature) {
      for (size_t i = 0; i < without; ++i) {
        auto [count, problem] = kinds[i];
        add(problem);
        kinds.emplace_back(count + 1, problem);
      }
    }
  }
  std::ranges::stable_sort(kinds, {}, &std::pair<int, Problem>::first);
  std::vector<Problem> problems;
  problems.reserve(kinds.size());
  for (const auto& [count, problem] : kinds) problems.push_back(problem);
  return problems;
}

// The types of a side that a plain kind reaches, and what they make of its epilogues.
class Candidates {
 public:
  // A type that is searched, and whether its solutions accept the kind.
  using Verdict = std::pair<const ProblemType*, bool>;

  Candidates(const Problem& plain, const SideTypes& side, const Device& device)
      : device_(device), behavior_(side.behavior) {
    const Searches searches(plain, device, behavior_);
    for (const ProblemType& type : side.types) {
      if (searches.ReachAny({&type, 1})) types_.push_back(&type);
    }
  }

  void Judge(const Problem& kind, std::vector<Verdict>& verdicts) const {
    const Searches searches(kind, device_, behavior_);
    for (const Query& query : searches.queries()) {
      for (const ProblemType* type : types_) {
        if (!CheckTypeRow(*type, query)) verdicts.emplace_back(type, !CheckType(*type, query));
      }
    }
  }

 private:
  Device device_;
  Behavior behavior_;
  std::vector<const ProblemType*> types_;
};

}  // namespace

std::vector<Problem> PlainKinds(const ProblemType& type) {
  const std::optional<Problem> plain = PlainProblem(type);
  if (!plain) return {};
  std::vector<Problem> kinds = {*plain};
  if (plain->compute_type == ComputeType::kF32 && plain->a_type == DataType::kF32 &&
      plain->b_type == DataType::kF32) {
    kinds.emplace_back(*plain).compute_type = ComputeType::kXf32;
  }
  return kinds;
}

Searches::Searches(const Problem& kind, const Device& device, Behavior behavior)
    : queries_(Attempts(Query(kind, device, behavior))) {}

bool Searches::ReachAny(absl::Span<const ProblemType> types) const {
  return std::ranges::any_of(queries_, [&](const Query& query) {
    return std::ranges::any_of(types, [&](const auto& type) { return !CheckTypeRow(type, query); });
  });
}

std::vector<Problem> DistinctKinds(const std::vector<ProblemType>& affected,
                                   const SideTypes& before, const SideTypes& after,
                                   const Device& device) {
  std::vector<Problem> kinds;
  std::set<std::pair<std::vector<Candidates::Verdict>, bool>> seen;
  for (const ProblemType& type : affected) {
    for (const Problem& plain : PlainKinds(type)) {
      const Candidates old_types(plain, before, device);
      const Candidates new_types(plain, after, device);
      for (const Problem& kind : WithEpilogues(plain, type)) {
        std::vector<Candidates::Verdict> verdicts;
        old_types.Judge(kind, verdicts);
        new_types.Judge(kind, verdicts);
        if (std::ranges::none_of(verdicts, &Candidates::Verdict::second)) continue;
        // A bias gradient takes workspace, so which solutions accept it also depends on the size.
        const bool bias_gradient = kind.gradient && kind.bias_vector;
        if (seen.emplace(std::move(verdicts), bias_gradient).second) kinds.push_back(kind);
      }
    }
  }
  return kinds;
}

}  // namespace gemmlogic::analysis
