#include "problem_options.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"

namespace gemmlogic::tools {
namespace {

using analysis::PackedShapeList;
using analysis::PackedShapes;
using analysis::ProblemField;
using analysis::Shape;

constexpr char kHeading[] = "Problems";
constexpr char kBenchHeading[] = "One problem, as for hipblaslt-bench";

Option AddField(Command& command, const ProblemField& field, bool check,
                std::vector<analysis::FieldSetting>& settings) {
  const std::string names(field.options);
  const std::string help(field.help);
  const std::string name(field.name);
  if (field.kind == ProblemField::Kind::kFlag) {
    return command.AddFlagWithValue(
        names, [&settings, name] { settings.push_back({name, "true"}); }, help);
  }
  const auto set = [&settings, name, check](absl::string_view value) {
    settings.push_back({name, std::string(value)});
    return check ? CheckSetting(settings.back()) : absl::OkStatus();
  };
  return command.Add(names, set, help)
      .ValueName(field.kind == ProblemField::Kind::kWord ? "NAME" : "N");
}

void AddModelOptions(Command& command, analysis::ShapeOptions& options) {
  const auto set_tokens = [&options](absl::string_view list) -> absl::Status {
    for (const absl::string_view count : absl::StrSplit(list, ',')) {
      GEMMLOGIC_ASSIGN_OR_RETURN(options.tokens.emplace_back(), analysis::ParseInteger(count));
    }
    return absl::OkStatus();
  };
  command.Add("--tokens", set_tokens, "For a config.json, the tokens of each step: 1,32,4096")
      .ValueName("N,...")
      .Group(kHeading);
  const auto set_gpus = [&options](absl::string_view count) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.tensor_parallel, analysis::ParseInteger(count));
    return absl::OkStatus();
  };
  command.Add("--tensor-parallel", set_gpus, "For a config.json, the GPUs that share a layer (1)")
      .ValueName("N")
      .Group(kHeading);
}

}  // namespace

void AddProblemFields(Command& command, const std::string& heading, bool check,
                      std::vector<analysis::FieldSetting>& settings) {
  for (const ProblemField& field : analysis::ProblemFields()) {
    if (field.options.empty()) continue;
    AddField(command, field, check, settings).Group(field.help.empty() ? "" : heading);
  }
}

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
           "A log, profile, tuning or logic file, CSV, JSON Lines or a model's config.json; - is "
           "standard input")
      .ValueName("FILE")
      .Group(kHeading);
  AddModelOptions(command, options_);
  AddProblemFields(command, kBenchHeading, /*check=*/true, options_.settings);
}

absl::StatusOr<PackedShapeList> ProblemOptions::Read() const {
  PackedShapeList list;
  if (from_file()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(list,
                               LoadShapes(path(), file_name(), options_, PrintedNotes().list()));
  } else if (describes_model()) {
    return absl::InvalidArgumentError(
        "--tokens and --tensor-parallel need a model's config.json as --shapes");
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(list.shapes, analysis::MakeShapes(options_.settings));
  }
  SetDevice(list.shapes);
  return list;
}

absl::StatusOr<PackedShapeList> ProblemOptions::ReadWithDevices() const {
  GEMMLOGIC_ASSIGN_OR_RETURN(PackedShapeList list, Read());
  GEMMLOGIC_RETURN_IF_ERROR(RequireDevices(list.shapes));
  return list;
}

absl::Status ProblemOptions::Stream(absl::FunctionRef<absl::Status(PackedShapes)> take) const {
  if (!from_file()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(PackedShapeList list, ReadWithDevices());
    return take(std::move(list.shapes));
  }
  PrintedNotes notes;
  const auto take_part = [&](PackedShapes part) {
    notes.Flush();
    SetDevice(part);
    GEMMLOGIC_RETURN_IF_ERROR(RequireDevices(part));
    return take(std::move(part));
  };
  return StreamShapes(path(), file_name(), options_, take_part, notes.list());
}

void ProblemOptions::SetDevice(PackedShapes& shapes) const {
  if (device_) shapes.EditKinds([&](Shape& kind) { kind.device = device_; });
}

absl::Status ProblemOptions::RequireDevices(const PackedShapes& shapes) const {
  for (const Shape& shape : shapes.kinds()) {
    if (shape.device) continue;
    const std::string place = from_file() ? absl::StrCat(file_name(), ":", shape.line, ": ") : "";
    return absl::InvalidArgumentError(absl::StrCat(
        place,
        "no device is given; add --device, such as --device mi300x (`gemmlogic devices` "
        "lists them)"));
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::tools
