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

struct SelectArguments {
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
class OpenedLibrary {
 public:
  static absl::StatusOr<OpenedLibrary> Open(const SelectArguments& arguments, const Scope& scope) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Library library,
                               arguments.library.Load(arguments.library_name, scope));
    OpenedLibrary opened(arguments, std::move(library));
    if (!arguments.override_file.empty()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(opened.overrides_,
                                 Overrides::Load(arguments.override_file, opened.library_));
    }
    return opened;
  }

  absl::StatusOr<Selection> Select(const Shape& shape) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors_.For(*shape.device));
    Selection selection = {.shape = &shape, .behavior = selector.behavior()};
    if (arguments_->all) {
      GEMMLOGIC_ASSIGN_OR_RETURN(selection.choices, selector.All(shape.problem));
      return selection;
    }
    Trace* trace = arguments_->explain ? &selection.trace.emplace() : nullptr;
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
    return selection;
  }

  absl::StatusOr<std::string> Closest(const Shape& shape) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors_.For(*shape.device));
    return DescribeClosest(library_, selector, shape.problem);
  }

 private:
  OpenedLibrary(const SelectArguments& arguments, Library library)
      : arguments_(&arguments),
        library_(library),
        selectors_(arguments.library, std::move(library)) {}

  const SelectArguments* arguments_;
  Library library_;
  Selectors selectors_;
  std::optional<Overrides> overrides_;
};

// What comes closest may be logic of any type or CU count, which the answer did not need. A fault
// in that logic is an error here, as it may be why there is no answer.
absl::StatusOr<std::string> Closest(const SelectArguments& arguments, const Scope& scope,
                                    const Shape& shape, std::optional<OpenedLibrary>& whole) {
  if (!whole) {
    GEMMLOGIC_ASSIGN_OR_RETURN(whole, OpenedLibrary::Open(arguments, {.targets = scope.targets}));
  }
  return whole->Closest(shape);
}

absl::StatusOr<Answer> RunSelect(const SelectArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, arguments.problems.ReadWithDevices());
  const Scope scope = ScopeOf(shapes);
  // An explanation names the rows that were skipped too, where reading them costs little.
  const bool whole_target =
      arguments.explain && KindOfLibrary(arguments.library_name) == LibraryKind::kLogic;
  GEMMLOGIC_ASSIGN_OR_RETURN(
      OpenedLibrary opened,
      OpenedLibrary::Open(arguments, whole_target ? Scope{.targets = scope.targets} : scope));
  std::optional<OpenedLibrary> whole;
  if (whole_target) whole = opened;
  SelectionReport report(arguments.format);
  const bool by_options = !arguments.problems.from_file();
  Answer answer = Answer::kYes;
  for (const Shape& shape : shapes) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Selection selection, opened.Select(shape));
    if (selection.choices.empty() && (by_options || arguments.explain)) {
      GEMMLOGIC_ASSIGN_OR_RETURN(selection.closest, Closest(arguments, scope, shape, whole));
      if (by_options) answer = Answer::kNo;
    }
    Print(report.Format(selection));
  }
  return answer;
}

}  // namespace

void AddSelect(Command& program) {
  Command command = program.Subcommand(
      "select", "Give the kernels that hipBLASLt would pick",
      "gemmlogic select examples/logic --device mi300x -m 4096 -n 4096 -k 1024 --top 3");
  auto& arguments = command.Keep<SelectArguments>();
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
    return RunSelect(arguments);
  });
}

}  // namespace gemmlogic::tools
