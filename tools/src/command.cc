#include "command.h"

#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>
#include <map>
#include <mutex>
#include <new>
#include <set>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "configuration.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"

namespace gemmlogic::tools {
namespace {

constexpr int kErrorExit = 2;

void PrintMessage(absl::string_view kind, absl::string_view text) {
  std::string message;
  for (const absl::string_view line :
       absl::StrSplit(absl::StrCat("gemmlogic: ", kind, ": ", text), '\n')) {
    absl::StrAppend(&message, PrintableLine(line), "\n");
  }
  std::fwrite(message.data(), 1, message.size(), stderr);
}

int Fail(absl::string_view message) {
  PrintMessage("error", message);
  return kErrorExit;
}

// "-m, --transA, ...", so that a wrong option is answered with the right ones.
std::string OptionNames(const CLI::App& command) {
  std::string names;
  for (const CLI::Option* option : command.get_options()) {
    if (option->nonpositional() && !option->get_group().empty()) {
      absl::StrAppend(&names, " ", option->get_name());
    }
  }
  for (const CLI::App* subcommand : command.get_subcommands({})) {
    absl::StrAppend(&names, " ", subcommand->get_name());
  }
  return names;
}

const CLI::App& Chosen(const CLI::App& command) {
  const std::vector<CLI::App*> below = command.get_subcommands();
  return below.empty() ? command : Chosen(*below.front());
}

// An optional value of CLI11's would swallow any word, such as LIB after the flag. So the value is
// joined to the flag here, as in --scaleC=1, which CLI11 takes. It wants the last argument first.
std::vector<std::string> JoinFlagValues(int argc, const char* const* argv,
                                        const std::set<std::string>& flags) {
  std::vector<std::string> arguments;
  for (int i = 1; i < argc; ++i) {
    const absl::string_view word = argv[i];
    const bool is_value = word == "0" || word == "1" || word == "true" || word == "false";
    if (is_value && !arguments.empty() && flags.contains(arguments.back())) {
      absl::StrAppend(&arguments.back(), "=", word);
    } else {
      arguments.emplace_back(word);
    }
  }
  std::ranges::reverse(arguments);
  return arguments;
}

// Returns an option that takes one value and was given more, or null if there is none.
const CLI::Option* RepeatedOption(const CLI::App& command) {
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_multi_option_policy() == CLI::MultiOptionPolicy::Throw &&
        option->get_items_expected_max() == 1 && option->count() > 1) {
      return option;
    }
  }
  return nullptr;
}

}  // namespace

struct Command::Program {
  std::vector<std::shared_ptr<void>> kept;
  std::map<const CLI::App*, Action> actions;
  std::set<std::string> flags_with_values;
  std::map<const CLI::App*, std::function<absl::Status(const std::vector<std::string>&)>> preparers;
  absl::Status prepared;

  // Calls what BeforeOptions() was given, the first time only.
  void Prepare(const CLI::App* command) {
    const auto preparer = preparers.extract(command);
    if (preparer.empty()) return;
    std::vector<std::string> operands;
    for (const CLI::Option* option : command->get_options()) {
      if (option->nonpositional()) continue;
      operands.insert(operands.end(), option->results().begin(), option->results().end());
    }
    prepared = preparer.mapped()(operands);
  }
};

Option& Option::Required() {
  option_->required();
  return *this;
}

Option& Option::OneOf(const std::vector<std::string>& values) {
  option_->check(CLI::IsMember(values));
  return *this;
}

Option& Option::Between(int64_t low, int64_t high) {
  option_->check(CLI::Range(low, high).description(""));
  return *this;
}

Option& Option::Excludes(const Option& other) {
  option_->excludes(other.option_);
  return *this;
}

Option& Option::ValueName(const std::string& name) {
  option_->type_name(name);
  return *this;
}

Option& Option::Group(const std::string& heading) {
  option_->group(heading);
  return *this;
}

Option& Option::Delimiter(char delimiter) {
  option_->delimiter(delimiter);
  return *this;
}

Option& Option::Repeatable() {
  option_->take_all();
  return *this;
}

std::vector<std::shared_ptr<void>>& Command::kept() { return program_->kept; }

Command Command::Subcommand(const std::string& name, const std::string& summary,
                            const std::string& example) {
  app_->require_subcommand(0, 1);
  CLI::App* app = app_->add_subcommand(name, summary);
  app->footer("Example:\n  " + absl::StrReplaceAll(example, {{"\n", "\n  "}}));
  return {program_, app};
}

Option Command::Add(const std::string& names, std::string& value, const std::string& help) {
  return Option(app_->add_option(names, value, help));
}

Option Command::Add(const std::string& names, int& value, const std::string& help) {
  return Option(app_->add_option(names, value, help));
}

Option Command::Add(const std::string& names, std::vector<std::string>& values,
                    const std::string& help) {
  CLI::Option* option = app_->add_option(names, values, help);
  return Option(option->allow_extra_args(!option->nonpositional()));
}

Option Command::Add(const std::string& names, std::function<absl::Status(absl::string_view)> set,
                    const std::string& help) {
  const auto set_each = [set = std::move(set), names, *this](const CLI::results_t& values) {
    program_->Prepare(app_);
    for (const std::string& value : values) {
      if (const absl::Status status = set(value); !status.ok()) {
        if (!program_->prepared.ok()) {
          throw CLI::ValidationError(std::string(program_->prepared.message()));
        }
        throw CLI::ValidationError(names.substr(0, names.find(',')), std::string(status.message()));
      }
    }
    return true;
  };
  return Option(app_->add_option(names, set_each, help)->type_name("VALUE"));
}

Option Command::AddFlag(const std::string& names, bool& value, const std::string& help) {
  return Option(app_->add_flag(names, value, help));
}

Option Command::AddFlag(const std::string& names, std::function<void()> set,
                        const std::string& help) {
  return Option(app_->add_flag_callback(names, std::move(set), help));
}

Option Command::AddFlagWithValue(const std::string& names, std::function<void()> set,
                                 const std::string& help) {
  for (const absl::string_view name : absl::StrSplit(names, ',')) {
    if (absl::StartsWith(name, "--")) program_->flags_with_values.emplace(name);
  }
  return AddFlag(names, std::move(set), help);
}

Option Command::AddFormat(std::string& format, const std::vector<std::string>& formats) {
  format = formats.front();
  return Add("--format", format, "The output format; " + format + " unless given").OneOf(formats);
}

Option Command::AddJobs(int& jobs) {
  return Add("-j,--jobs", jobs, "Threads; one for each core unless given")
      .Between(0, kMostJobs)
      .ValueName("N");
}

void Command::BeforeOptions(std::function<absl::Status(const std::vector<std::string>&)> prepare) {
  program_->preparers[app_] = std::move(prepare);
}

void Command::OnRun(Action action) { program_->actions[app_] = std::move(action); }

int Command::Main(int argc, const char* const* argv, void (*define)(Command& program)) try {
  KeepFreedMemory();
  std::signal(SIGXFSZ, SIG_IGN);  // A quota is then an error of the write, which is cleaned up.
  CLI::App app("Lints, selects from and diffs hipBLASLt's library logic, without a GPU.",
               "gemmlogic");
  app.set_version_flag("--version", "gemmlogic " GEMMLOGIC_VERSION);
  app.footer("Each command has its own --help, with an example.");
  Program program;
  Command root(&program, &app);
  define(root);
  try {
    app.parse(JoinFlagValues(argc, argv, program.flags_with_values));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ExtrasError& error) {
    return Fail(absl::StrCat(error.what(), "\n", Chosen(app).get_name(), " takes",
                             OptionNames(Chosen(app))));
  } catch (const CLI::ArgumentMismatch& error) {
    const CLI::Option* repeated = RepeatedOption(Chosen(app));
    if (repeated == nullptr) return Fail(error.what());
    return Fail(absl::StrCat(repeated->get_name(), " takes one value, but is given ",
                             absl::StrJoin(repeated->results(), " and ")));
  } catch (const CLI::ParseError& error) {
    return Fail(error.what());
  }
  const auto action = program.actions.find(&Chosen(app));
  if (action == program.actions.end()) return Fail("no command was given\n" + app.help());

  program.Prepare(action->first);
  const absl::StatusOr<Answer> answer = action->second();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return Fail(SystemError("standard output", errno).message());
  }
  return answer.ok() ? static_cast<int>(*answer) : Fail(answer.status().message());
} catch (const std::bad_alloc&) {
  return Fail("out of memory");
} catch (const std::exception& error) {
  return Fail(error.what());
}

void KeepFreedMemory() {
#ifdef __GLIBC__
  constexpr int kLargestHeapBlock = 32 << 20;
  constexpr int kMostKeptFree = 128 << 20;
  ::mallopt(M_MMAP_THRESHOLD, kLargestHeapBlock);
  ::mallopt(M_TRIM_THRESHOLD, kMostKeptFree);
#endif
}

void Print(absl::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
}

void Note(absl::string_view text) {
  static auto* const mutex = new std::mutex;
  static auto* const given = new std::set<std::string>;
  const std::lock_guard lock(*mutex);
  if (given->emplace(text).second) PrintMessage("note", text);
}

}  // namespace gemmlogic::tools
