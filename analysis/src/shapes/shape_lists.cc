#include "shapes/shape_lists.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::analysis {

Scope ScopeOf(const std::vector<Shape>& shapes) {
  Scope scope;
  std::set<Problem> kinds;
  bool any_target = false;
  for (const Shape& shape : shapes) {
    kinds.insert(WithoutSizes(shape.problem));
    if (!shape.device) {
      any_target = true;
    } else if (std::ranges::count(scope.devices, *shape.device) == 0) {
      scope.devices.push_back(*shape.device);
    }
  }
  if (any_target) scope.devices.clear();
  for (const Device& device : scope.devices) scope.targets.push_back(device.target);
  scope.problems.assign(kinds.begin(), kinds.end());
  return scope;
}

Problem WithoutSizes(Problem problem) {
  const Problem plain;
  for (const auto size : {&Problem::m, &Problem::n, &Problem::k, &Problem::batch, &Problem::lda,
                          &Problem::ldb, &Problem::ldc, &Problem::ldd, &Problem::lde}) {
    problem.*size = plain.*size;
  }
  problem.stride_a = problem.stride_b = problem.stride_c = problem.stride_d = problem.stride_e =
      std::nullopt;
  problem.workspace = plain.workspace;
  return problem;
}

std::vector<Shape> MergeEqual(const std::vector<Shape>& shapes) {
  std::map<std::tuple<std::string, Problem, Environment>, size_t> places;
  std::vector<Shape> merged;
  for (const Shape& shape : shapes) {
    const auto [place, is_new] = places.try_emplace(
        {shape.device ? DeviceName(*shape.device) : "", shape.problem, shape.environment},
        merged.size());
    if (is_new) {
      merged.push_back(shape);
    } else {
      merged[place->second].calls = Sum(merged[place->second].calls, shape.calls);
    }
  }
  return merged;
}

absl::string_view UserText(const std::vector<UserCell>& cells, absl::string_view column) {
  for (const UserCell& cell : cells) {
    if (cell.column == column) return cell.text;
  }
  return {};
}

Notes DescribeUnread(absl::string_view name, const ShapeList& list) {
  Notes sentences;
  for (const UnreadRow& row : list.unread) {
    if (!row.looks_like_shape) continue;
    sentences.push_back(absl::StrCat(name, ":", row.line, " (", row.reason, ")"));
  }
  return sentences;
}

absl::Status RequireDevices(const std::vector<Shape>& shapes) {
  for (const Shape& shape : shapes) {
    if (shape.device) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("no device is given for ", DescribeProblem(shape.problem)));
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::analysis
