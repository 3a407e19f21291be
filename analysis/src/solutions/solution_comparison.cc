#include <algorithm>
#include <tuple>

#include "gemmlogic/analysis/solutions.h"
#include "solutions/type_fields.h"

namespace gemmlogic::analysis {
namespace {

// An installed library lacks these, or for SupportUserArgs has two values that may disagree.
constexpr absl::string_view kFieldsNotInstalled[] = {"Batched", "DataTypeAmaxD",
                                                     "StochasticRounding", "SupportUserArgs"};

// The parameters that say most about a solution, which Differences() lists first.
constexpr absl::string_view kLeadingParameters[] = {"HostKernel",
                                                    "CustomKernelName",
                                                    "MacroTile0",
                                                    "MacroTile1",
                                                    "DepthU",
                                                    "GlobalSplitU",
                                                    "GlobalSplitUAlgorithm",
                                                    "StreamK",
                                                    "WorkGroupMappingXCC",
                                                    "MatrixInstruction"};

// Both lists are sorted by name.
void Compare(const std::vector<Parameter>& old_list, const std::vector<Parameter>& new_list,
             bool shared_only, std::vector<ParameterChange>& changes) {
  auto old_one = old_list.begin();
  auto new_one = new_list.begin();
  while (old_one != old_list.end() || new_one != new_list.end()) {
    if (new_one == new_list.end() || (old_one != old_list.end() && old_one->name < new_one->name)) {
      if (!shared_only) changes.push_back({old_one->name, old_one->value, ""});
      ++old_one;
    } else if (old_one == old_list.end() || new_one->name < old_one->name) {
      if (!shared_only) changes.push_back({new_one->name, "", new_one->value});
      ++new_one;
    } else {
      if (*old_one != *new_one) changes.push_back({old_one->name, old_one->value, new_one->value});
      ++old_one;
      ++new_one;
    }
  }
}

}  // namespace

std::vector<Parameter> KnownTypeFields(const Solution& solution) {
  std::vector<Parameter> fields = Fields(solution.problem_type());
  std::erase_if(fields, [&](const Parameter& field) {
    return solution.installed() && std::ranges::count(kFieldsNotInstalled, field.name) != 0;
  });
  std::ranges::sort(fields, {}, &Parameter::name);
  return fields;
}

std::vector<ParameterChange> Differences(const Solution& old_one, const Solution& new_one) {
  const bool shared_only = old_one.installed() || new_one.installed();
  std::vector<ParameterChange> changes;
  Compare(old_one.parameters(), new_one.parameters(), shared_only, changes);
  std::ranges::stable_sort(changes, {}, [](const ParameterChange& change) {
    return std::ranges::find(kLeadingParameters, change.name);
  });
  if (old_one.problem_type() != new_one.problem_type()) {
    Compare(KnownTypeFields(old_one), KnownTypeFields(new_one), shared_only, changes);
  }
  return changes;
}

bool SameTile(const Solution& one, const Solution& other) {
  const auto tile = [](const KernelSpec& spec) {
    return std::tuple(spec.macro_tile_m, spec.macro_tile_n, spec.depth_u);
  };
  return tile(one.spec()) == tile(other.spec());
}

bool SameSolution(const Solution& old_one, const Solution& new_one) {
  if (old_one.fingerprint() == new_one.fingerprint()) return true;
  if (!old_one.installed() && !new_one.installed()) return false;
  return SameTile(old_one, new_one) && Differences(old_one, new_one).empty();
}

}  // namespace gemmlogic::analysis
