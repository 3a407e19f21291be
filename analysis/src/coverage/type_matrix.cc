#include "coverage/type_matrix.h"

#include <algorithm>
#include <map>
#include <optional>

#include "coverage/admission.h"
#include "shapes/problem_text.h"

namespace gemmlogic::analysis {
namespace {

struct Epilogue {
  absl::string_view name;
  void (*add_to)(Problem& problem);
};

void Scale(Problem& problem, ScaleMode mode) {
  // Block scales belong to the types, and stay.
  if (problem.scale_a == ScaleMode::kNone) problem.scale_a = mode;
  if (problem.scale_b == ScaleMode::kNone) problem.scale_b = mode;
}

void AddAuxiliary(Problem& problem) {
  problem.activation = Activation::kGelu;
  problem.use_e = true;
}

void AddBiasGradient(Problem& problem, BiasSource source) {
  problem.gradient = problem.bias_vector = true;
  problem.bias_source = source;
}

constexpr Epilogue kEpilogues[] = {
    {"plain", [](Problem& /*problem*/) {}},
    {"bias", [](Problem& problem) { problem.bias_vector = true; }},
    {"gelu", [](Problem& problem) { problem.activation = Activation::kGelu; }},
    {"aux", AddAuxiliary},
    {"dgelu",
     [](Problem& problem) {
       AddAuxiliary(problem);
       problem.gradient = true;
     }},
    {"bgradA", [](Problem& problem) { AddBiasGradient(problem, BiasSource::kA); }},
    {"bgradB", [](Problem& problem) { AddBiasGradient(problem, BiasSource::kB); }},
    {"scale", [](Problem& problem) { Scale(problem, ScaleMode::kScalar); }},
    {"vscale", [](Problem& problem) { Scale(problem, ScaleMode::kVector); }},
    {"scaleD", [](Problem& problem) { problem.scale_d = true; }},
    {"valpha", [](Problem& problem) { problem.scale_alpha_vector = true; }},
    {"amax", [](Problem& problem) { problem.amax_d = true; }},
};

// What a type demands of every problem, such as a gradient, is a column and not part of the row.
Problem TypesAlone(Problem problem) {
  const Problem plain;
  problem.transpose_a = problem.transpose_b = Transpose::kNone;
  problem.gradient = problem.use_e = problem.amax_d = problem.bias_vector = false;
  problem.activation = plain.activation;
  problem.bias_source = plain.bias_source;
  problem.bias_type = problem.aux_type = std::nullopt;
  return problem;
}

Reach ReachOf(LibraryType type) {
  if (!Info(type).ranked) return Reach::kUnranked;
  return Info(type).answers_any_size ? Reach::kAnySize : Reach::kListedSizes;
}

// A problem type that has a solution which the device admits.
struct Offer {
  const ProblemType* type;
  Reach reach;

  bool operator==(const Offer&) const = default;
};

std::vector<Offer> Offers(const Selector& selector, absl::Span<const Table> tables) {
  std::vector<Offer> offers;
  for (const Table& table : tables) {
    if (selector.CheckTable(table)) continue;
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      const Solution solution = table.solution(slot);
      if (!solution.referenced() || RejectionOnDevice(selector, solution)) continue;
      const Offer offer = {&solution.problem_type(), ReachOf(table.type())};
      if (offers.empty() || offers.back() != offer) offers.push_back(offer);
    }
  }
  return offers;
}

TypeRow MakeRow(const std::string& name, const Problem& types, const Selector& selector,
                const std::vector<Offer>& offers) {
  TypeRow row = {name};
  for (const Epilogue& epilogue : kEpilogues) {
    auto& cell = row.cells.emplace_back(TypeRow::Cell{epilogue.name}).reach;
    for (size_t i = 0; i < cell.size(); ++i) {
      Problem problem = types;
      epilogue.add_to(problem);
      if (kTransposeNames[i][0] == 'T') problem.transpose_a = Transpose::kTranspose;
      if (kTransposeNames[i][1] == 'T') problem.transpose_b = Transpose::kTranspose;
      const Query query = selector.QueryFor(problem);
      for (const Offer& offer : offers) {
        if (offer.reach > cell[i] && !CheckType(*offer.type, query)) cell[i] = offer.reach;
      }
    }
  }
  return row;
}

}  // namespace

std::vector<TypeRow> TypeMatrix(const Selector& selector, absl::Span<const Table> tables) {
  std::map<std::string, Problem> named_types;
  for (const Table& table : tables) {
    for (const ProblemType& type : table.problem_types()) {
      if (const std::optional<Problem> plain = PlainProblem(type)) {
        const Problem types = TypesAlone(*plain);
        named_types.emplace(DescribeTypes(types) + DescribeFeatures(types), types);
      }
    }
  }
  const std::vector<Offer> offers = Offers(selector, tables);
  std::vector<TypeRow> rows;
  rows.reserve(named_types.size());
  for (const auto& [name, types] : named_types) {
    rows.push_back(MakeRow(name, types, selector, offers));
  }
  return rows;
}

}  // namespace gemmlogic::analysis
