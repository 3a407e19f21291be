#include <atomic>
#include <future>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "commands/commands.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "print_each.h"
#include "problem_options.h"
#include "selection_report.h"

namespace gemmlogic::tools {
namespace {

struct SelectArguments {
  std::string library_name;
  LibraryArguments library;
  ProblemOptions problems;
  analysis::SelectOptions options;
  std::string format;
};

// Answers lists of shapes in turn, and prints the answers.
class Answerer {
 public:
  using Format = absl::FunctionRef<void(size_t index, const analysis::Selection&, std::string&)>;

  Answerer(std::string library_name, analysis::SelectOptions options)
      : library_name_(std::move(library_name)), options_(std::move(options)) {}

  int jobs() const { return options_.library.jobs; }
  // These return whether some shape got a solution or a fallback, and whether some got neither.
  bool any_answered() const { return unanswered_ < asked_; }
  bool any_unanswered() const { return unanswered_ > 0; }

  absl::Status PrintAnswers(const analysis::PackedShapes& shapes, Format format) {
    GEMMLOGIC_ASSIGN_OR_RETURN(
        selector_, selector_ ? selector_->Next(shapes, PrintedNotes().list())
                             : analysis::ShapeSelector::Open(library_name_, shapes, options_,
                                                             PrintedNotes().list()));
    asked_ += shapes.size();
    return PrintEach(shapes.size(), jobs(), [&](size_t index, std::string& text) -> absl::Status {
      GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::Selection selection,
                                 selector_->Select(index, PrintedNotes().list()));
      if (selection.choices.empty() && !selection.fallback) ++unanswered_;
      format(index, selection, text);
      return absl::OkStatus();
    });
  }

 private:
  std::string library_name_;
  analysis::SelectOptions options_;
  std::optional<analysis::ShapeSelector> selector_;
  size_t asked_ = 0;
  std::atomic<size_t> unanswered_ = 0;
};

// The header names the columns of every table in the file, so nothing is printed before its end.
absl::Status PrintCsv(const ProblemOptions& problems, Answerer& answerer) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::PackedShapeList list, problems.ReadWithDevices());
  const ShapeCsv table = SelectionCsv(list);
  const auto format = [&](size_t index, const analysis::Selection& selection, std::string& text) {
    if (index == 0) text += table.header();
    text += table.UnreadRows(index);
    AppendSelectionRows(selection, table, text);
  };
  GEMMLOGIC_RETURN_IF_ERROR(answerer.PrintAnswers(list.shapes, format));
  Print(table.UnreadRows(list.shapes.size()));
  return absl::OkStatus();
}

// Each part of a long file is answered while the next is read.
absl::Status PrintWhileReading(const ProblemOptions& problems, bool json, Answerer& answerer) {
  const auto format = [json](size_t /*index*/, const analysis::Selection& selection,
                             std::string& text) {
    if (json) {
      text += SelectionJson(selection);
    } else {
      AppendSelectionText(selection, text);
    }
  };
  std::future<absl::Status> printing;
  const auto finish = [&] { return printing.valid() ? printing.get() : absl::OkStatus(); };
  const absl::Status read = problems.Stream([&](analysis::PackedShapes part) -> absl::Status {
    GEMMLOGIC_RETURN_IF_ERROR(finish());
    if (answerer.jobs() == 1 || part.size() < analysis::kShapesPerPart) {
      return answerer.PrintAnswers(part, format);
    }
    printing = std::async(std::launch::async, [&answerer, &format, part = std::move(part)] {
      return answerer.PrintAnswers(part, format);
    });
    return absl::OkStatus();
  });
  GEMMLOGIC_RETURN_IF_ERROR(finish());
  GEMMLOGIC_RETURN_IF_ERROR(read);
  if (!json && answerer.any_answered()) Print(absl::StrCat(kCountsCaveat, "\n"));
  return absl::OkStatus();
}

absl::StatusOr<Answer> RunSelect(const SelectArguments& arguments) {
  const ProblemOptions& problems = arguments.problems;
  const bool by_options = !problems.from_file();
  analysis::SelectOptions options = arguments.options;
  // CSV has a reason for each miss, and a fault in logic that no answer needs does not cut it
  // short.
  const bool csv = arguments.format == "csv";
  options.find_closest = by_options || options.explain || csv;
  options.closest_tells_faults = csv && !by_options;
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.library.ParseFor(arguments.library_name));
  Answerer answerer(arguments.library_name, std::move(options));
  GEMMLOGIC_RETURN_IF_ERROR(
      csv ? PrintCsv(problems, answerer)
          : PrintWhileReading(problems, arguments.format == "json", answerer));
  return by_options && answerer.any_unanswered() ? Answer::kNo : Answer::kYes;
}

}  // namespace

void AddSelect(Command& program) {
  Command command = program.Subcommand(
      "select", "Give the kernels that hipBLASLt would pick, with counts of their launches",
      "gemmlogic select examples/logic --device mi300x -m 4096 -n 4096 -k 1024 --top 3");
  auto& arguments = command.Keep<SelectArguments>();
  command.Add("LIB", arguments.library_name, kLibraryHelp).Required();
  const Option top = command
                         .Add("--top", arguments.options.top,
                              "How many ranked solutions to ask for; 1 unless given")
                         .Between(1, limits::kTop)
                         .ValueName("N");
  const Option all =
      command
          .AddFlag("--all", arguments.options.all, "List every solution that accepts the problem")
          .Excludes(top);
  command
      .AddFlag("--explain", arguments.options.explain,
               "Show the search, and why solutions were turned down")
      .Excludes(all);
  command
      .Add("--override", arguments.options.override_file, "Apply a hipBLASLt tuning override file")
      .ValueName("FILE")
      .Excludes(all);
  command.AddFormat(arguments.format, {"text", "json", "csv"});
  arguments.library.AddTo(command);
  arguments.problems.AddTo(command);
  command.OnRun([&arguments]() -> absl::StatusOr<Answer> {
    if (arguments.options.explain && arguments.format == "csv") {
      return absl::InvalidArgumentError("--explain needs --format text or json");
    }
    return RunSelect(arguments);
  });
}

}  // namespace gemmlogic::tools
