#include "shapes/shape_lists.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/packed_shapes.h"

namespace gemmlogic::analysis {
namespace {

Notes DescribeUnreadRows(absl::string_view name, const std::vector<UnreadRow>& rows) {
  Notes sentences;
  for (const UnreadRow& row : rows) {
    if (!row.looks_like_shape) continue;
    sentences.push_back(absl::StrCat(name, ":", row.line, " (", row.reason, ")"));
  }
  return sentences;
}

}  // namespace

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
  constexpr Problem kPlain;
  for (const auto size : kSizeMembers) problem.*size = kPlain.*size;
  for (const auto stride : kStrideMembers) problem.*stride = std::nullopt;
  problem.workspace = kPlain.workspace;
  return problem;
}

std::vector<Shape> MergeEqual(const std::vector<Shape>& shapes) {
  return PackedShapes(shapes).Merged([](const Shape& /*kind*/) { return true; }).Unpack();
}

absl::string_view UserText(const std::vector<UserCell>& cells, absl::string_view column) {
  for (const UserCell& cell : cells) {
    if (cell.column == column) return cell.text;
  }
  return {};
}

Notes DescribeUnread(absl::string_view name, const ShapeList& list) {
  return DescribeUnreadRows(name, list.unread);
}

Notes DescribeUnread(absl::string_view name, const PackedShapeList& list) {
  return DescribeUnreadRows(name, list.unread);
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
