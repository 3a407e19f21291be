#include <vector>

#include "commands/commands.h"
#include "explanation.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_options.h"
#include "selection_report.h"
#include "shapes/problem_options.h"
#include "tuning/overrides.h"

namespace gemmlogic::tools {
namespace {

struct Arguments {
  std::string library_name;
  LibraryOptions library;
  ProblemOptions problems;
  int top = 1;
  bool all = false;
  bool explain = false;
  std::string override_file;
  std::string format;
};

// A library with the override file that goes with it.
class Session {
 public:
  static absl::StatusOr<Session> Open(const Arguments& arguments, const Scope& scope) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Library library,
                               arguments.library.Load(arguments.library_name, scope));
    Session session(arguments, std::move(library));
    if (!arguments.override_file.empty()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(session.overrides_,
                                 Overrides::Load(arguments.override_file, session.library_));
    }
    return session;
  }

  absl::StatusOr<Selection> Select(const Shape& shape, bool explain) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors_.For(*shape.device));
    Selection selection = {.shape = &shape, .behavior = selector.behavior()};
    if (arguments_->all) {
      GEMMLOGIC_ASSIGN_OR_RETURN(selection.choices, selector.All(shape.problem));
      return selection;
    }
    Trace* trace = explain ? &selection.trace.emplace() : nullptr;
    selection.choices.resize(arguments_->top);
    const absl::Span<Choice> out = absl::MakeSpan(selection.choices);
    size_t count = 0;
    if (overrides_) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const auto answer,
                                 overrides_->Top(selector, shape.problem, out, trace));
      count = answer.count;
      selection.override_line = answer.row;
    } else {
      GEMMLOGIC_ASSIGN_OR_RETURN(count, selector.Top(shape.problem, out, trace));
    }
    selection.choices.resize(count);
    if (count == 0 && explain) {
      GEMMLOGIC_ASSIGN_OR_RETURN(selection.closest,
                                 DescribeClosest(*trace, library_, selector, shape.problem));
    }
    return selection;
  }

 private:
  Session(const Arguments& arguments, Library library)
      : arguments_(&arguments),
        library_(library),
        selectors_(arguments.library, std::move(library)) {}

  const Arguments* arguments_;
  Library library_;
  Selectors selectors_;
  std::optional<Overrides> overrides_;
};

absl::StatusOr<Answer> Run(const Arguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, arguments.problems.ReadWithDevices());
  // What comes closest may be logic of any type.
  const Scope narrow = ScopeOf(shapes);
  const Scope wide = {.targets = narrow.targets};
  GEMMLOGIC_ASSIGN_OR_RETURN(Session session,
                             Session::Open(arguments, arguments.explain ? wide : narrow));
  SelectionReport report(arguments.format);
  const bool single = !arguments.problems.from_file();
  for (const Shape& shape : shapes) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Selection selection, session.Select(shape, arguments.explain));
    const bool unanswered = single && selection.choices.empty();
    if (unanswered && !arguments.explain && !arguments.all) {
      GEMMLOGIC_ASSIGN_OR_RETURN(Session whole, Session::Open(arguments, wide));
      GEMMLOGIC_ASSIGN_OR_RETURN(const Selection explained, whole.Select(shape, /*explain=*/true));
      selection.closest = explained.closest;
    }
    Print(report.Format(selection));
    if (unanswered) return Answer::kNo;
  }
  return Answer::kYes;
}

}  // namespace

void AddSelect(Command& program) {
  Command command = program.Subcommand(
      "select", "Give the kernels that hipBLASLt would pick",
      "gemmlogic select examples/logic --device mi300x -m 4096 -n 4096 -k 1024 --top 3");
  auto& arguments = command.Keep<Arguments>();
  command.Add("LIB", arguments.library_name, kLibraryHelp).Required();
  const Option top =
      command.Add("--top", arguments.top, "How many ranked solutions to ask for; 1 unless given")
          .Between(1, limits::kTop)
          .ValueName("N");
  const Option all =
      command.AddFlag("--all", arguments.all, "List every solution that accepts the problem")
          .Excludes(top);
  command
      .AddFlag("--explain", arguments.explain,
               "Show the search, and why solutions were turned down")
      .Excludes(all);
  command.Add("--override", arguments.override_file, "Apply a hipBLASLt tuning override file")
      .ValueName("FILE")
      .Excludes(all);
  command.AddFormat(arguments.format, {"text", "json", "csv"});
  arguments.library.AddTo(command);
  arguments.problems.AddTo(command);
  command.OnRun([&arguments]() -> absl::StatusOr<Answer> {
    if (arguments.explain && arguments.format == "csv") {
      return absl::InvalidArgumentError("--explain needs --format text or json");
    }
    return Run(arguments);
  });
}

}  // namespace gemmlogic::tools
