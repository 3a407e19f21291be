// What a command needs of the command line. CLI11 is slow to compile, so it stays behind this.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace gemmlogic::tools {

// A command answers yes or no, with the exit status 0 or 1. An error status is printed, and exits
// with 2.
enum class Answer : uint8_t { kYes, kNo };

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& Required();
  Option& OneOf(const std::vector<std::string>& values);
  Option& Between(int64_t low, int64_t high);
  Option& Excludes(const Option& other);
  Option& ValueName(const std::string& name);
  // The heading under which --help lists it; empty hides it.
  Option& Group(const std::string& heading);
  // Splits each value of a list option.
  Option& Delimiter(char delimiter);
  // Lets an option that was added with a function take several values, all of which count. Without
  // this, giving it two is wrong usage.
  Option& Repeatable();

 private:
  CLI::Option* option_;
};

// Names are CLI11's: "-o,--output", or a bare word for a positional argument. Variables must
// outlive the parse; Keep() makes ones that do.
class Command {
 public:
  using Action = std::function<absl::StatusOr<Answer>()>;

  // `example` is one or more whole command lines, shown at the end of --help.
  Command Subcommand(const std::string& name, const std::string& summary,
                     const std::string& example);

  template <typename Arguments>
  Arguments& Keep() {
    auto arguments = std::make_shared<Arguments>();
    kept().push_back(arguments);
    return *arguments;
  }

  Option Add(const std::string& names, std::string& value, const std::string& help);
  Option Add(const std::string& names, int& value, const std::string& help);
  // A named option takes one value each time that it is given; a positional one takes all.
  Option Add(const std::string& names, std::vector<std::string>& values, const std::string& help);
  // An error of `set` is reported as wrong usage, under the option's name.
  Option Add(const std::string& names, std::function<absl::Status(absl::string_view)> set,
             const std::string& help);
  Option AddFlag(const std::string& names, bool& value, const std::string& help);
  Option AddFlag(const std::string& names, std::function<void()> set, const std::string& help);
  // Adds a flag whose long names may be followed by 1 or true, or by 0 or false to leave it unset.
  Option AddFlagWithValue(const std::string& names, std::function<void()> set,
                          const std::string& help);
  // Adds --format, whose default is the first of `formats`.
  Option AddFormat(std::string& format, const std::vector<std::string>& formats);
  Option AddJobs(int& jobs);

  // Has `prepare` called with the positional arguments before any option's `set` and the action.
  // Its error is reported only in place of one of `set`, which it may have caused.
  void BeforeOptions(std::function<absl::Status(const std::vector<std::string>&)> prepare);
  void OnRun(Action action);

  // Parses the arguments for the commands that `define` adds, runs one and gives the exit status.
  static int Main(int argc, const char* const* argv, void (*define)(Command& program));

 private:
  struct Program;
  Command(Program* program, CLI::App* app) : program_(program), app_(app) {}
  std::vector<std::shared_ptr<void>>& kept();

  Program* program_;
  CLI::App* app_;
};

// Reading takes and frees the same few megabytes for each file. Left to its defaults, glibc hands
// them back to the kernel every time, and the page faults cost more than the parsing.
void KeepFreedMemory();

// Writes a result to standard output. A failed write is reported when the command ends.
void Print(absl::string_view text);
// Writes "gemmlogic: note: ..." to standard error, once for each text.
void Note(absl::string_view text);

}  // namespace gemmlogic::tools
