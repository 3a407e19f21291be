#include <chrono>
#include <cstdio>
#include <memory>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "commands/commands.h"
#include "gemmlogic/kernels/backends.h"
#include "gemmlogic/kernels/trial.h"
#include "gemmlogic/launch/hip.h"
#include "gemmlogic/launch/launcher.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"
#include "launch_arguments.h"

namespace gemmlogic::tools {
namespace {

using analysis::Shape;

struct RunArguments {
  LaunchArguments launch;
  std::string backend = "hip";
  HipOptions hip;
  bool verify = false;
  int repeat = -1;
};

absl::StatusOr<std::unique_ptr<Backend>> OpenBackend(const RunArguments& arguments) {
  if (arguments.backend == "cpu") return kernels::OpenCpuBackend();
  if (arguments.backend == "cuda") return kernels::OpenCudaBackend();
  HipOptions options = arguments.hip;
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions library,
                             arguments.launch.library.ParseFor(arguments.launch.name));
  options.kernel_sources = library.kernels;
  if (options.code_objects.empty() && IsInstalledLibrary(arguments.launch.name)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<InstalledIndex> indexes,
                               FindInstalledIndexes(arguments.launch.name));
    for (const InstalledIndex& index : indexes) {
      if (options.code_objects.empty() || options.code_objects.back() != index.folder) {
        options.code_objects.push_back(index.folder);
      }
    }
  }
  absl::StatusOr<std::unique_ptr<Backend>> backend = OpenHipBackend(options);
  if (!backend.ok()) {
    return absl::Status(backend.status().code(),
                        absl::StrCat(backend.status().message(), "; --backend cpu needs no GPU"));
  }
  if (options.code_objects.empty() && options.kernel_sources.empty()) {
    return absl::InvalidArgumentError("give --code-objects DIR, where hipBLASLt's .co files are");
  }
  return backend;
}

absl::StatusOr<analysis::PackedShapes> ReadShapesFor(const ProblemOptions& problems,
                                                     const Backend& backend) {
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::PackedShapeList list,
                             backend.device() ? problems.Read() : problems.ReadWithDevices());
  list.shapes.EditKinds([&](Shape& kind) {
    if (!kind.device) kind.device = backend.device();
  });
  return std::move(list.shapes);
}

absl::Status LaunchAndWait(Launcher& launcher, const LaunchPlan& plan, int count) {
  for (int i = 0; i < count; ++i) GEMMLOGIC_RETURN_IF_ERROR(launcher.Launch(plan));
  return launcher.Wait();
}

absl::Status Time(Launcher& launcher, const LaunchPlan& plan, const Problem& problem, int count) {
  const auto start = std::chrono::steady_clock::now();
  GEMMLOGIC_RETURN_IF_ERROR(LaunchAndWait(launcher, plan, count));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  const double seconds = elapsed.count() / count;
  double flops = 2;
  for (const int64_t size : {problem.m, problem.n, problem.k, problem.batch}) {
    flops *= static_cast<double>(size);
  }
  Print(absl::StrFormat("  time: %.1f us, %.3g TFLOP/s (mean of %d)\n", seconds * 1e6,
                        flops / seconds / 1e12, count));
  return absl::OkStatus();
}

// Whether the product is right, as far as that was asked.
absl::StatusOr<bool> Try(const RunArguments& arguments, Backend& backend, const Selector& selector,
                         const Shape& shape, const Choice& choice) {
  kernels::Trial trial(backend, selector, shape.problem, shape.alpha, shape.beta);
  if (arguments.verify) GEMMLOGIC_RETURN_IF_ERROR(trial.CanVerify());
  GEMMLOGIC_RETURN_IF_ERROR(trial.Prepare());
  Launcher launcher(selector, backend);
  LaunchPlan plan;
  GEMMLOGIC_RETURN_IF_ERROR(launcher.Prepare(choice, shape.problem, trial.operands(), plan));
  GEMMLOGIC_RETURN_IF_ERROR(LaunchAndWait(launcher, plan, 1));
  for (const KernelLaunch& kernel : plan.kernels()) {
    const auto& groups = kernel.workgroups;
    Print(absl::StrCat("  launched: ", kernel.name(), ", ",
                       uint64_t{groups[0]} * groups[1] * groups[2], " workgroups\n"));
  }
  if (arguments.verify) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string difference, trial.Verify());
    Print(difference.empty() ? "  verified\n" : absl::StrCat("  WRONG: ", difference, "\n"));
    if (!difference.empty()) return false;
  }
  const int count = arguments.repeat >= 0 ? arguments.repeat : arguments.backend == "cpu" ? 1 : 10;
  if (count > 0) GEMMLOGIC_RETURN_IF_ERROR(Time(launcher, plan, shape.problem, count));
  return true;
}

absl::StatusOr<Answer> RunProblems(const RunArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::unique_ptr<Backend> backend, OpenBackend(arguments));
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::PackedShapes shapes,
                             ReadShapesFor(arguments.launch.problems, *backend));
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::ShapePlanner planner,
                             arguments.launch.OpenPlanner(std::move(shapes)));
  Note(absl::StrCat("running on ", backend->name(),
                    arguments.backend == "hip"
                        ? ""
                        : " with gemmlogic's own kernel: times say nothing about the solutions"));
  Answer answer = Answer::kYes;
  for (size_t i = 0; i < planner.size(); ++i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::PlannedShape planned, planner.PlanShape(i));
    Print(Heading(planned));
    const absl::StatusOr<bool> right =
        planned.status.ok()
            ? Try(arguments, *backend, planned.selector, planned.shape, *planned.choice)
            : planned.status;
    if (!right.ok()) Print(absl::StrCat("  refused: ", right.status().message(), "\n"));
    if (planned.status.ok() ? !right.value_or(false) : arguments.launch.IsRefusal(planned))
      answer = Answer::kNo;
    // The next kernel may hang or end the process.
    std::fflush(stdout);
  }
  return answer;
}

}  // namespace

void AddRun(Command& program) {
  Command command = program.Subcommand(
      "run", "Select, plan, launch and time a GEMM",
      "gemmlogic run examples/logic --device mi300a -m 300 -n 200 -k 100 --backend cpu --verify");
  auto& arguments = command.Keep<RunArguments>();
  arguments.launch.AddTo(command);
  command
      .Add("--backend", arguments.backend,
           "hip (the default) runs hipBLASLt's kernels; cuda and cpu run gemmlogic's own")
      .OneOf({"hip", "cuda", "cpu"});
  command.AddFlag("--verify", arguments.verify, "Compare D with a plain product on the CPU");
  command.Add("--repeat", arguments.repeat, "Launches to time after the first: 10, or 1 on the CPU")
      .Between(0, 1'000'000);
  command
      .Add("--code-objects", arguments.hip.code_objects,
           "Where hipBLASLt's code objects are; an installed LIB's own folder by default")
      .ValueName("DIR");
  command
      .Add("--hip-runtime", arguments.hip.runtime,
           "The libamdhip64.so to use; by default that beside the code objects, or else the "
           "loader's")
      .ValueName("FILE");
  command
      .Add("--assembler", arguments.hip.assembler,
           "The clang that assembles a custom kernel of --kernels which no code object holds; "
           "by default the first that knows the GPU")
      .ValueName("PROGRAM");
  command.OnRun([&arguments] { return RunProblems(arguments); });
}

}  // namespace gemmlogic::tools
