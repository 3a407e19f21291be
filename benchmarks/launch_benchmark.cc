// What planning adds to selection, and what both add to a bare kernel launch on an NVIDIA GPU.
// Run it from the repository root. With GEMMLOGIC_DATA it also plans the reference problems.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/kernels/backends.h"
#include "gemmlogic/kernels/trial.h"
#include "gemmlogic/launch/launcher.h"
#include "gemmlogic/logic/file_io.h"

namespace gemmlogic {
namespace {

struct Workload {
  Selector selector;
  std::vector<Problem> problems;  // Each has a solution that can be planned.
};

Workload Plannable(const Library& library, const std::vector<Problem>& problems) {
  Workload workload = {library.Bind(ParseDevice("mi300x").value()).value()};
  for (const Problem& problem : problems) {
    LaunchPlan plan;
    const std::optional<Choice> choice = workload.selector.Best(problem).value();
    if (choice && Plan(workload.selector, *choice, problem, {}, plan).ok()) {
      workload.problems.push_back(problem);
    }
  }
  return workload;
}

const Workload* Examples() {
  static const Workload workload = [] {
    std::mt19937 random(1);
    const auto size = [&] { return static_cast<int64_t>(8 * (1 + random() % 1024)); };
    std::vector<Problem> problems(1000);
    for (Problem& problem : problems) problem = {.m = size(), .n = size(), .k = size()};
    return Plannable(analysis::OpenLibrary("examples/logic").value(), problems);
  }();
  return &workload;
}

const Workload* Reference() {
  const char* data = std::getenv("GEMMLOGIC_DATA");
  if (data == nullptr) return nullptr;
  static const Workload workload = [&] {
    const std::string root = data;
    const std::vector<analysis::Shape> shapes =
        analysis::ReadShapes("reference", ReadFile(root + "/reference/select.jsonl").value())
            .value();
    std::vector<Problem> problems;
    problems.reserve(shapes.size());
    for (const analysis::Shape& shape : shapes) problems.push_back(shape.problem);
    const analysis::LibraryOptions options = {.kernels = root + "/custom-kernels-2024",
                                              .profile = Behavior::Profile("2024").value()};
    return Plannable(analysis::OpenLibrary(root + "/logic-2024", options,
                                           {.scope = {.targets = {FindTarget("gfx942")}}})
                         .value(),
                     problems);
  }();
  return &workload;
}

void Host(benchmark::State& state, const Workload* (*load)(), bool plans) {
  const Workload* workload = load();
  if (workload == nullptr) return state.SkipWithError("GEMMLOGIC_DATA is not set");
  LaunchPlan plan;
  size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Problem& problem = workload->problems[next];
    if (++next == workload->problems.size()) next = 0;
    const Choice choice = **workload->selector.Best(problem);
    if (plans) Plan(workload->selector, choice, problem, {}, plan).IgnoreError();
    benchmark::DoNotOptimize(choice);
    benchmark::DoNotOptimize(plan);
  }
}
BENCHMARK_CAPTURE(Host, examples_select, Examples, false);
BENCHMARK_CAPTURE(Host, examples_select_and_plan, Examples, true);
BENCHMARK_CAPTURE(Host, reference_select, Reference, false);
BENCHMARK_CAPTURE(Host, reference_select_and_plan, Reference, true);

// The host's time to queue one launch. Bursts are short enough never to fill the queue, and the
// two ways take turns so that they meet the same machine.
void Cuda(benchmark::State& state) {
  constexpr int kBurst = 100;
  const absl::StatusOr<std::unique_ptr<Backend>> opened = kernels::OpenCudaBackend();
  if (!opened.ok()) return state.SkipWithError(std::string(opened.status().message()).c_str());
  Backend& backend = **opened;
  const Selector& selector = Examples()->selector;
  const Problem problem = {.m = 64, .n = 64, .k = 16};
  kernels::Trial trial(backend, selector, problem, 1, 0);
  Launcher launcher(selector, backend);
  LaunchPlan plan;
  absl::Status status = trial.Prepare();
  status.Update(launcher.Prepare(*selector.Best(problem).value(), problem, trial.operands(), plan));
  status.Update(launcher.Launch(plan));
  if (!status.ok() || plan.kernel_count != 1) return state.SkipWithError(status.ToString().c_str());
  Function function = backend.Load(selector, plan.slots[0]).value();

  const auto burst = [&](auto launch) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < kBurst; ++i) status.Update(launch());
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    status.Update(launcher.Wait());
    return time.count() / kBurst;
  };
  double bare = 0;
  double whole = 0;
  for ([[maybe_unused]] auto iteration : state) {
    bare += burst([&] { return backend.Launch(function, plan.slots[0], nullptr); });
    whole += burst([&] { return launcher.Gemm(problem, trial.operands()); });
  }
  if (!status.ok()) return state.SkipWithError(status.ToString().c_str());
  state.counters["bare_ns"] = {bare, benchmark::Counter::kAvgIterations};
  state.counters["select_plan_launch_ns"] = {whole, benchmark::Counter::kAvgIterations};
  state.counters["ratio"] = whole / bare;
}
BENCHMARK(Cuda)->Iterations(500);

}  // namespace
}  // namespace gemmlogic

BENCHMARK_MAIN();
