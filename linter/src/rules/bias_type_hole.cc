#include <algorithm>
#include <map>
#include <utility>

#include "gemmlogic/selector/predicates.h"
#include "rule.h"
#include "tree.h"

namespace gemmlogic::lint {
namespace {

using Transposes = std::pair<Transpose, Transpose>;

// Returns whether any of `files` gives the device of `file` a solution for its type with such a
// bias.
bool IsOffered(const FileSummary& file, DataType bias, const Tree::Files& files) {
  Query query = QueryOfType(file);
  query.bias_type = bias;
  return std::ranges::any_of(files, [&](const FileSummary* other) {
    return Serves(HardwareOf(other->header), query.device) &&
           !CheckType(*other->header.problem_type, query);
  });
}

// Returns the bias types that two or more other transposes in `group` have, and all of them do.
uint32_t TypesOfTheOthers(const FileSummary& file, const Tree::Files& group) {
  std::map<Transposes, uint32_t> offered;
  for (const FileSummary* other : group) {
    const ProblemType& type = *other->header.problem_type;
    offered[{type.transpose_a, type.transpose_b}] |= type.bias_types;
  }
  offered.erase({file.header.problem_type->transpose_a, file.header.problem_type->transpose_b});
  uint32_t common = offered.size() < 2 ? 0 : UINT32_MAX;
  for (const auto& [transposes, types] : offered) common &= types;
  return common;
}

void CheckBiasTypeHole(Tree& tree) {
  Tree::Files with_bias;
  // The files of a group would merge if they had the same transposes.
  std::map<MergeKey, Tree::Files> groups;
  for (const FileSummary* file : tree.files()) {
    if (!file->selected_from() || file->header.problem_type->bias == 0) continue;
    with_bias.push_back(file);
    MergeKey key = *file->merge_key;
    key.transpose_a = key.transpose_b = Transpose::kNone;
    groups[key].push_back(file);
  }
  for (const auto& [key, group] : groups) {
    for (const FileSummary* file : group) {
      if (!file->with_siblings || file->header.target == nullptr) continue;
      const uint32_t lacking =
          TypesOfTheOthers(*file, group) & ~file->header.problem_type->bias_types;
      for (int number = 0; number < kDataTypeCount; ++number) {
        const auto bias = static_cast<DataType>(number);
        if ((lacking >> number & 1) == 0 || IsOffered(*file, bias, with_bias)) continue;
        tree.Report(*file,
                    {.at = file->problem_type_position,
                     .topic = Info(bias).bench_name,
                     .message = absl::StrCat("no logic for these transposes takes a bias of ",
                                             Info(bias).bench_name,
                                             ", but that for the other transposes does")});
      }
    }
  }
}

}  // namespace

extern const Rule kBiasTypeHole = {
    .info =
        {
            .name = "bias-type-hole",
            .severity = Severity::kWarning,
            .what = "One pair of transposes lacks a bias type that two or more others all offer.",
            .why = "A model that works in three layouts then gets no solution in the fourth. The "
                   "lists are compared after defaults, and any other logic that takes the problem "
                   "fills the hole. It is checked where the run takes in the folders beside the "
                   "file's own.",
            .example = "# NN, NT and TN\n"
                       "BiasDataTypeList: [0, 4]\n"
                       "# TT\n"
                       "BiasDataTypeList: [0]",
            .fix = "Add the type to BiasDataTypeList.",
            .in_rocblas = false,
        },
    .check_tree = CheckBiasTypeHole,
};

}  // namespace gemmlogic::lint
