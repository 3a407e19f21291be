#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "commands/commands.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_options.h"
#include "shapes/field_values.h"
#include "solution_comparison.h"
#include "tuning/report.h"
#include "tuning/rewrite.h"

namespace gemmlogic::tools {
namespace {

// What both subcommands take.
struct TuningArguments {
  std::string file;
  std::optional<Device> device;
  LibraryOptions options;
  std::string format;

  void AddTo(Command& command) {
    command.Add("FILE", file, "A hipBLASLt override file or a TunableOp CSV").Required();
    const auto set_device = [this](absl::string_view text) -> absl::Status {
      GEMMLOGIC_ASSIGN_OR_RETURN(device, ParseDevice(text));
      return absl::OkStatus();
    };
    command.Add("--device", set_device, "The GPU, instead of the one that the file names")
        .ValueName("D");
    command.AddFormat(format, {"text", "json"});
    options.AddTo(command);
  }

  absl::StatusOr<TuningFile> ReadTuningFile() const {
    GEMMLOGIC_ASSIGN_OR_RETURN(TuningFile tuning, TuningFile::Read(file));
    if (device) tuning.SetDevice(*device);
    return tuning;
  }
};

struct CheckArguments : TuningArguments {
  std::string library;
  uint64_t workspace = Problem().workspace;
};

struct MigrateArguments : TuningArguments {
  std::string from;
  std::string to;
  std::string output;
  Versions versions;
};

// The answer is no if a row is `bad` or could not be read.
template <typename Row, typename Status>
Answer Report(const TuningFile& file, const std::vector<Row>& rows, const std::string& format,
              Status Row::* status, bool (Row::*bad)() const) {
  std::map<Status, size_t, std::greater<>> counts;
  for (const Row& row : rows) {
    Print(format == "json" ? RowJson(file, row) : RowText(file, row));
    ++counts[row.*status];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [kind, count] : counts) parts.push_back(absl::StrCat(count, " ", Name(kind)));
  const size_t unreadable = file.unreadable_rows();
  if (unreadable != 0) parts.push_back(absl::StrCat(unreadable, " unreadable"));
  if (format == "text") Print(absl::StrCat("rows: ", absl::StrJoin(parts, ", "), "\n"));
  return unreadable != 0 || std::ranges::any_of(rows, bad) ? Answer::kNo : Answer::kYes;
}

// Every row would be lost for want of the right library.
absl::Status RequireTargets(const TuningFile& file, const Library& library,
                            const std::string& name) {
  if (!library.hardware().empty()) return absl::OkStatus();
  const Device device = file.DeviceOf(file.content.tuned.front());
  return absl::NotFoundError(absl::StrCat(name, " has no solutions for ", device.target->name));
}

absl::StatusOr<Answer> Check(const CheckArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(TuningFile file, arguments.ReadTuningFile());
  for (Shape& shape : file.content.shapes) shape.problem.workspace = arguments.workspace;
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             arguments.options.Load(arguments.library, file.scope()));
  GEMMLOGIC_RETURN_IF_ERROR(file.InferDevices(library));
  GEMMLOGIC_RETURN_IF_ERROR(RequireTargets(file, library, arguments.library));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<RowCheck> checks,
                             CheckTuning(file, library, arguments.options));
  return Report(file, checks, arguments.format, &RowCheck::verdict, &RowCheck::has_fault);
}

absl::StatusOr<Answer> Migrate(const MigrateArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(TuningFile file, arguments.ReadTuningFile());
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library from,
                             arguments.options.Load(arguments.from, file.scope()));
  GEMMLOGIC_RETURN_IF_ERROR(file.InferDevices(from));
  GEMMLOGIC_RETURN_IF_ERROR(RequireTargets(file, from, arguments.from));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library to, arguments.options.Load(arguments.to, file.scope()));
  GEMMLOGIC_RETURN_IF_ERROR(RequireTargets(file, to, arguments.to));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<RowMigration> migrations,
                             MigrateTuning(file, from, to));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, Rewrite(file, migrations, arguments.versions));
  GEMMLOGIC_RETURN_IF_ERROR(WriteFileAtomically(arguments.output, text));

  if (from.installed() || to.installed()) Note(kSharedParametersNote);
  for (const std::string& reminder : Reminders(file, arguments.versions)) Note(reminder);
  return Report(file, migrations, arguments.format, &RowMigration::outcome, &RowMigration::failed);
}

constexpr const char* kCheckExample = "gemmlogic tuning check tuning.txt --library /opt/rocm";
constexpr const char* kMigrateExample =
    "gemmlogic tuning migrate tuning.txt --from /opt/rocm-7.0.0 --to /opt/rocm -o new.txt "
    "--git-version 5e6f7a8b";

void AddCheck(Command& tuning) {
  Command command = tuning.Subcommand(
      "check", "Say what each row of a tuning file does with a library", kCheckExample);
  auto& arguments = command.Keep<CheckArguments>();
  command.Add("--library", arguments.library, "The installed library").ValueName("LIB").Required();
  command
      .Add(
          "--workspace", [&](absl::string_view text) { return Parse(text, arguments.workspace); },
          "The workspace on offer (128 MiB unless given)")
      .ValueName("BYTES");
  arguments.AddTo(command);
  command.OnRun([&] { return Check(arguments); });
}

void AddMigrate(Command& tuning) {
  Command command = tuning.Subcommand(
      "migrate", "Rewrite a tuning file's indices for another library", kMigrateExample);
  auto& arguments = command.Keep<MigrateArguments>();
  command.Add("--from", arguments.from, "The library that it was tuned with")
      .ValueName("OLD")
      .Required();
  command.Add("--to", arguments.to, "The library that it is to work with")
      .ValueName("NEW")
      .Required();
  command.Add("-o,--output", arguments.output, "The file to write").ValueName("OUT").Required();
  const auto set_git_version = [&](absl::string_view text) {
    arguments.versions[std::string(VersionLine::kGitVersion)] = std::string(text);
    return absl::OkStatus();
  };
  const auto set_validator = [&](absl::string_view text) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
    if (parts.second.empty()) return absl::InvalidArgumentError("expected NAME=VALUE");
    arguments.versions[parts.first] = parts.second;
    return absl::OkStatus();
  };
  command.Add("--git-version", set_git_version, "The new Git Version of an override file")
      .ValueName("HASH");
  command.Add("--validator", set_validator, "A new value for a TunableOp validator; repeatable")
      .ValueName("NAME=VALUE");
  arguments.AddTo(command);
  command.OnRun([&] { return Migrate(arguments); });
}

}  // namespace

void AddTuning(Command& program) {
  Command tuning =
      program.Subcommand("tuning", "Check a tuning file, or carry it to another release",
                         absl::StrCat(kCheckExample, "\n", kMigrateExample));
  AddCheck(tuning);
  AddMigrate(tuning);
}

}  // namespace gemmlogic::tools
