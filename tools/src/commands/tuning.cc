#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "commands/commands.h"
#include "gemmlogic/internal/output_file.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "tuning_text.h"

namespace gemmlogic::tools {
namespace {

// What both subcommands take.
struct TuningArguments {
  std::string file;
  std::optional<Device> device;
  LibraryArguments options;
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
};

struct CheckArguments : TuningArguments {
  std::string library;
  uint64_t workspace = Problem().workspace;
};

struct MigrateArguments : TuningArguments {
  std::string from;
  std::string to;
  std::string output;
  std::optional<Behavior> old_profile;
  std::optional<Behavior> new_profile;
  std::map<std::string, std::string> versions;
};

// The answer is no if a row is `bad` or could not be read.
template <typename Row, typename Status>
Answer Report(const TuningArguments& arguments, const std::vector<Row>& rows, size_t unreadable,
              Status Row::* status, bool (Row::*bad)() const) {
  std::map<Status, size_t, std::greater<>> counts;
  for (const Row& row : rows) {
    Print(arguments.format == "json" ? RowJson(row) : RowText(arguments.file, row));
    ++counts[row.*status];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [kind, count] : counts) parts.push_back(absl::StrCat(count, " ", Name(kind)));
  if (unreadable != 0) parts.push_back(absl::StrCat(unreadable, " unreadable"));
  if (arguments.format == "text") Print(absl::StrCat("rows: ", absl::StrJoin(parts, ", "), "\n"));
  return unreadable != 0 || std::ranges::any_of(rows, bad) ? Answer::kNo : Answer::kYes;
}

absl::StatusOr<Answer> Check(const CheckArguments& arguments) {
  analysis::TuningCheckOptions options = {.device = arguments.device,
                                          .workspace = arguments.workspace};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.options.ParseFor(arguments.library));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const analysis::TuningCheck check,
      CheckTuning(arguments.file, arguments.library, options, PrintedNotes().list()));
  if (arguments.format == "text") {
    const analysis::RowCheck& first = check.rows.front();
    Print(absl::StrCat("profile ", analysis::DescribeProfile(first.behavior, first.environment),
                       "\n"));
  }
  return Report(arguments, check.rows, check.unreadable_rows, &analysis::RowCheck::verdict,
                &analysis::RowCheck::has_fault);
}

absl::StatusOr<Answer> Migrate(const MigrateArguments& arguments) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckReplaceable(
      arguments.output, "a tuning file", [&] { return analysis::IsTuningFile(arguments.output); }));
  analysis::MigrationOptions options = {.from = arguments.from,
                                        .to = arguments.to,
                                        .device = arguments.device,
                                        .versions = arguments.versions};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.options.ParseFor(arguments.from));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.to_library, arguments.options.ParseFor(arguments.to));
  if (arguments.old_profile) options.library.profile = arguments.old_profile;
  if (arguments.new_profile) options.to_library->profile = arguments.new_profile;
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::TuningMigration migration,
                             MigrateTuning(arguments.file, options, PrintedNotes().list()));
  GEMMLOGIC_RETURN_IF_ERROR(WriteFileAtomically(arguments.output, migration.text));
  for (const std::string& reminder : migration.reminders) Note(reminder);
  if (arguments.format == "text") {
    Print(absl::StrCat("old profile ", migration.from.behavior().Name(), ", new profile ",
                       migration.to.behavior().Name(), "\n"));
  }
  return Report(arguments, migration.rows, migration.unreadable_rows,
                &analysis::RowMigration::outcome, &analysis::RowMigration::failed);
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
  const auto set_workspace = [&](absl::string_view text) -> absl::Status {
    const analysis::FieldSetting setting = {"workspace", std::string(text)};
    GEMMLOGIC_RETURN_IF_ERROR(CheckSetting(setting));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<analysis::Shape> shapes,
                               analysis::MakeShapes({setting}));
    arguments.workspace = shapes.front().problem.workspace;
    return absl::OkStatus();
  };
  command.Add("--workspace", set_workspace, "The workspace on offer (128 MiB unless given)")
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
  AddProfileOption(command, "--old-profile", arguments.old_profile, "The profile of OLD alone");
  AddProfileOption(command, "--new-profile", arguments.new_profile, "The profile of NEW alone");
  const auto set_git_version = [&](absl::string_view text) {
    arguments.versions[std::string(analysis::kGitVersion)] = std::string(text);
    return absl::OkStatus();
  };
  const auto set_validator = [&](absl::string_view text) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
    if (parts.second.empty()) return absl::InvalidArgumentError("expected NAME=VALUE");
    if (arguments.versions.insert(parts).second) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(parts.first, " is given twice"));
  };
  command.Add("--git-version", set_git_version, "The new Git Version of an override file")
      .ValueName("HASH");
  command.Add("--validator", set_validator, "A new value for a TunableOp validator; repeatable")
      .ValueName("NAME=VALUE")
      .Repeatable();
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
