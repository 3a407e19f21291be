#include "problem_options.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"

namespace gemmlogic::tools {
namespace {

using analysis::ProblemField;
using analysis::Shape;
using analysis::ShapeList;

constexpr char kHeading[] = "Problems";
constexpr char kBenchHeading[] = "One problem, as for hipblaslt-bench";

Option AddField(Command& command, const ProblemField& field,
                std::vector<analysis::FieldSetting>& settings) {
  const std::string names(field.options);
  const std::string help(field.help);
  const std::string name(field.name);
  if (field.kind == ProblemField::Kind::kFlag) {
    return command.AddFlagWithValue(
        names, [&settings, name] { settings.push_back({name, "true"}); }, help);
  }
  const auto set = [&settings, name](absl::string_view value) {
    settings.push_back({name, std::string(value)});
    return CheckSetting(settings.back());
  };
  return command.Add(names, set, help)
      .ValueName(field.kind == ProblemField::Kind::kWord ? "NAME" : "N");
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
           "A bench log, profile, tuning or logic file, CSV or JSON Lines; - is standard input")
      .ValueName("FILE")
      .Group(kHeading);
  for (const ProblemField& field : analysis::ProblemFields()) {
    if (field.options.empty()) continue;
    AddField(command, field, settings_).Group(field.help.empty() ? "" : kBenchHeading);
  }
}

absl::StatusOr<ShapeList> ProblemOptions::ReadList() const {
  ShapeList list;
  if (from_file()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text,
                               ReadFile(shapes_ == "-" ? "/dev/stdin" : shapes_));
    GEMMLOGIC_ASSIGN_OR_RETURN(list,
                               analysis::ReadShapeList(file_name(), text, PrintedNotes().list()));
    GEMMLOGIC_RETURN_IF_ERROR(ApplyWorkspace(list.shapes));
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(list.shapes, analysis::MakeShapes(settings_));
  }
  if (device_) {
    for (Shape& shape : list.shapes) shape.device = device_;
  }
  return list;
}

absl::StatusOr<std::vector<Shape>> ProblemOptions::Read(analysis::Notes* unread) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadList());
  if (unread != nullptr) *unread = DescribeUnread(file_name(), list);
  return std::move(list.shapes);
}

// Logs leave the workspace out, so that option alone makes sense beside a file.
absl::Status ProblemOptions::ApplyWorkspace(std::vector<Shape>& shapes) const {
  for (const ProblemField& field : analysis::ProblemFields()) {
    if (field.name != "workspace" &&
        std::ranges::count(settings_, field.name, &analysis::FieldSetting::name) != 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--shapes cannot be combined with ", field.options, "; put that value in the file"));
    }
  }
  if (settings_.empty()) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> given, analysis::MakeShapes(settings_));
  for (Shape& shape : shapes) shape.problem.workspace = given.front().problem.workspace;
  return absl::OkStatus();
}

absl::StatusOr<ShapeList> ProblemOptions::ReadListWithDevices() const {
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadList());
  for (const Shape& shape : list.shapes) {
    if (shape.device) continue;
    const std::string place = from_file() ? absl::StrCat(file_name(), ":", shape.line, ": ") : "";
    return absl::InvalidArgumentError(absl::StrCat(
        place,
        "no device is given; add --device, such as --device mi300x (`gemmlogic devices` "
        "lists them)"));
  }
  return list;
}

absl::StatusOr<std::vector<Shape>> ProblemOptions::ReadWithDevices() const {
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeList list, ReadListWithDevices());
  return std::move(list.shapes);
}

}  // namespace gemmlogic::tools
