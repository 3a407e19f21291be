#include "shapes/problem_options.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/fields.h"
#include "shapes/shape_file.h"

namespace gemmlogic::tools {
namespace {

constexpr char kHeading[] = "Problems";
constexpr char kBenchHeading[] = "One problem, as for hipblaslt-bench";

Option AddField(Command& command, const Field& field, Settings& settings) {
  const std::string names(field.options);
  const std::string help(field.help);
  if (field.access.kind == Field::Kind::kFlag) {
    return command.AddFlag(names, [&] { settings.Set(&field, "true"); }, help);
  }
  const auto set = [&](absl::string_view value) {
    settings.Set(&field, value);
    Draft trial;
    return field.access.parse != nullptr ? field.access.parse(value, trial) : absl::OkStatus();
  };
  return command.Add(names, set, help)
      .ValueName(field.access.kind == Field::Kind::kWord ? "NAME" : "N");
}

}  // namespace

void ProblemOptions::AddTo(Command& command) {
  const auto set_device = [this](absl::string_view name) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(device_, ParseDevice(name));
    return absl::OkStatus();
  };
  command.Add("--device", set_device, "A product or target: mi300a, gfx950,cu=128; see `devices`")
      .ValueName("DEVICE")
      .Group(kHeading);
  command
      .Add("--shapes", shapes_,
           "A bench log, profile, tuning file, CSV or JSON Lines file; - is standard input")
      .ValueName("FILE")
      .Group(kHeading);
  for (const Field& field : ShapeFields()) {
    if (field.options.empty()) continue;
    AddField(command, field, settings_).Group(field.help.empty() ? "" : kBenchHeading);
  }
}

absl::StatusOr<std::vector<Shape>> ProblemOptions::Read() const {
  std::vector<Shape> shapes;
  if (from_file()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text,
                               ReadFile(shapes_ == "-" ? "/dev/stdin" : shapes_));
    GEMMLOGIC_ASSIGN_OR_RETURN(ShapeFile file, ReadShapes(file_name(), text));
    shapes = std::move(file.shapes);
    GEMMLOGIC_RETURN_IF_ERROR(ApplyWorkspace(shapes));
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(shapes, settings_.ToShapes(Defaults::kBench));
  }
  if (device_) {
    for (Shape& shape : shapes) shape.device = device_;
  }
  return shapes;
}

// Logs leave the workspace out, so that option alone makes sense beside a file.
absl::Status ProblemOptions::ApplyWorkspace(std::vector<Shape>& shapes) const {
  for (const Field& field : ShapeFields()) {
    if (field.name != "workspace" && settings_.Has(field.name)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--shapes cannot be combined with ", field.options, "; put that value in the file"));
    }
  }
  if (settings_.empty()) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> given, settings_.ToShapes(Defaults::kBench));
  for (Shape& shape : shapes) shape.problem.workspace = given.front().problem.workspace;
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Shape>> ProblemOptions::ReadWithDevices() const {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, Read());
  for (const Shape& shape : shapes) {
    if (shape.device) continue;
    const std::string place = from_file() ? absl::StrCat(file_name(), ":", shape.line, ": ") : "";
    return absl::InvalidArgumentError(absl::StrCat(
        place,
        "no device is given; add --device, such as --device mi300x (`gemmlogic devices` "
        "lists them)"));
  }
  return shapes;
}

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
  std::map<std::pair<std::string, Problem>, size_t> places;
  std::vector<Shape> merged;
  for (const Shape& shape : shapes) {
    const auto [place, is_new] = places.try_emplace(
        {shape.device ? DeviceName(*shape.device) : "", shape.problem}, merged.size());
    if (is_new) {
      merged.push_back(shape);
    } else {
      merged[place->second].calls = Sum(merged[place->second].calls, shape.calls);
    }
  }
  return merged;
}

}  // namespace gemmlogic::tools
