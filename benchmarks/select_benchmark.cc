// The latency of a query over the reference problems, asked over and over or only once, beside a
// plain scan of the same rows; and the time from opening a compiled library to its first answer.
// Needs GEMMLOGIC_DATA.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <numeric>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "benchmark/benchmark.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/trace.h"

namespace gemmlogic {
namespace {

using Clock = std::chrono::steady_clock;

struct Workload {
  Device device;
  Library library;
  std::vector<Problem> problems;
};

// `release` is "2024" or "6.4". A `cu_count` of 0 takes the problems of every count.
Workload LoadWorkload(const std::string& data, const std::string& release, const char* architecture,
                      int cu_count) {
  const Target* target = FindTarget(architecture);
  const KernelSources kernels(OpenFolder(data + "/custom-kernels-2024").value());
  const bool is_2024 = release == "2024";
  const BuildOptions options = {.read = {.behavior = Behavior::Profile(release).value(),
                                         .kernels = is_2024 ? &kernels : nullptr},
                                .scope = {{target}}};
  Workload workload = {
      {}, BuildLibrary(*OpenFolder(data + "/logic-" + release).value(), options).value()};
  const std::string lines = data + (is_2024 ? "/reference" : "/reference-6.4") + "/select.jsonl";
  const std::vector<analysis::Shape> shapes =
      analysis::ReadShapes(lines, ReadFile(lines).value()).value();
  for (const analysis::Shape& shape : shapes) {
    if (shape.device->target != target || (cu_count != 0 && shape.device->cu_count != cu_count))
      continue;
    workload.device = *shape.device;
    workload.problems.push_back(shape.problem);
  }
  return workload;
}

double Percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

void Report(benchmark::State& state, size_t problems, const std::vector<double>& times) {
  state.counters["problems"] = static_cast<double>(problems);
  state.counters["median_ns"] = Percentile(times, 0.5);
  state.counters["p99_ns"] = Percentile(times, 0.99);
}

// Each iteration asks every problem once, in a new order, and times each call with the clock's own
// cost included. A problem counts with the median of its calls.
template <typename Ask>
void MeasureEach(benchmark::State& state, size_t count, Ask ask) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<double>> passes;
  std::mt19937 random(1);
  for (size_t i : order) ask(i);
  for ([[maybe_unused]] auto iteration : state) {
    std::ranges::shuffle(order, random);
    std::vector<double>& times = passes.emplace_back(count);
    for (size_t i : order) {
      const Clock::time_point start = Clock::now();
      ask(i);
      times[i] = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    }
  }
  std::vector<double> medians(count);
  for (size_t i = 0; i < count; ++i) {
    std::vector<double> calls(passes.size());
    std::ranges::transform(passes, calls.begin(), [i](const auto& times) { return times[i]; });
    medians[i] = Percentile(calls, 0.5);
  }
  Report(state, count, medians);
}

void Select(benchmark::State& state, const Workload* workload, BindOptions options, size_t wanted) {
  const Selector selector = workload->library.Bind(workload->device, options).value();
  std::vector<Choice> choices(wanted);
  MeasureEach(state, workload->problems.size(), [&](size_t i) {
    benchmark::DoNotOptimize(selector.Top(workload->problems[i], absl::MakeSpan(choices)).ok());
  });
}

// Each iteration opens the library afresh and asks every problem once, in the recorded order, so
// the calls that check a table at its first use are among those that are timed.
void SelectOnce(benchmark::State& state, const Workload* workload) {
  std::vector<double> times;
  for ([[maybe_unused]] auto iteration : state) {
    const Selector selector =
        Library::FromBuffer(workload->library.bytes())->Bind(workload->device).value();
    for (const Problem& problem : workload->problems) {
      const Clock::time_point start = Clock::now();
      benchmark::DoNotOptimize(selector.Best(problem).ok());
      times.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
  }
  Report(state, workload->problems.size(), times);
}

// Looks for the nearest accepting row of the tables that the real search visits. It is given those
// for free, with their rows in plain arrays.
void PlainScan(benchmark::State& state, const Workload* workload) {
  const Selector selector = workload->library.Bind(workload->device).value();
  std::vector<std::vector<Table>> tables;
  std::unordered_map<const TableData*, std::vector<Row>> rows;
  for (const Problem& problem : workload->problems) {
    Trace trace;
    Choice choice;
    selector.Top(problem, {&choice, 1}, &trace).IgnoreError();
    tables.emplace_back();
    for (const Trace::RowVisit& row : trace.rows) {
      for (const Trace::TableVisit& visit : row.tables) {
        tables.back().push_back(visit.table);
        std::vector<Row>& copy = rows[&visit.table.data()];
        for (auto i = static_cast<uint32_t>(copy.size()); i < visit.table.row_count(); ++i)
          copy.push_back(visit.table.row(i));
      }
    }
  }
  MeasureEach(state, tables.size(), [&](size_t i) {
    const Query query(workload->problems[i], workload->device, selector.behavior());
    int64_t least = INT64_MAX;
    for (const Table& table : tables[i]) {
      for (const Row& row : rows[&table.data()]) {
        int64_t distance = 0;
        for (size_t axis = 0; axis < row.size.size(); ++axis)
          distance += std::abs(row.size[axis] - query.size()[axis]);
        if (distance < least && !CheckSolution(table.solution(row.solution), query, false))
          least = distance;
      }
    }
    benchmark::DoNotOptimize(least);
  });
}

int64_t PageFaults() {
  rusage usage = {};
  ::getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

// Maps the file afresh for each problem. With `whole`, the baseline, every table is checked too.
void OpenAndAnswer(benchmark::State& state, const Workload* workload, bool whole) {
  const std::string path =
      std::string(P_tmpdir) + "/gemmlogic-benchmark-" + std::to_string(::getpid());
  if (!WriteFileAtomically(path, workload->library.bytes()).ok())
    return state.SkipWithError("cannot write the library");
  const size_t count = whole ? 10 : workload->problems.size();
  const int64_t faults = PageFaults();
  MeasureEach(state, count, [&](size_t i) {
    const Library library = Library::Open(path).value();
    if (whole) benchmark::DoNotOptimize(library.Tables().ok());
    benchmark::DoNotOptimize(library.Bind(workload->device)->Best(workload->problems[i]).ok());
  });
  state.counters["page_faults"] = static_cast<double>(PageFaults() - faults) /
                                  static_cast<double>(count * (state.iterations() + 1));
  state.counters["file_MB"] = static_cast<double>(workload->library.bytes().size()) / 1e6;
  ::unlink(path.c_str());
}

// Returns the newest searches and predicates, for a library that was compiled for another release.
Behavior WithNewestQueries(Behavior behavior) {
  for (const SwitchInfo& info : Switches()) {
    if (!info.compiled_in) behavior = behavior.With(info.id, Behavior().has(info.id));
  }
  return behavior;
}

template <typename... Arguments>
void Register(const std::string& name, int passes, Arguments... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), arguments...)
      ->Iterations(passes)
      ->Unit(benchmark::kMillisecond);
}

void RegisterQueries(const std::string& name, const Workload& workload) {
  constexpr int kPasses = 21;
  for (const size_t wanted : {1, 5}) {
    const std::string top = name + "/top" + std::to_string(wanted);
    Register(top + "/binary", kPasses, Select, &workload, BindOptions{GridSearch::kBinary}, wanted);
    Register(top + "/kdtree", kPasses, Select, &workload, BindOptions{GridSearch::kKdTree}, wanted);
    Register(top + "/binary_2026", kPasses, Select, &workload,
             BindOptions{GridSearch::kBinary, WithNewestQueries(workload.library.behavior())},
             wanted);
  }
  Register(name + "/once", 1, SelectOnce, &workload);
  Register(name + "/plain_scan", kPasses, PlainScan, &workload);
}

}  // namespace
}  // namespace gemmlogic

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): missing data may end it.
  benchmark::Initialize(&argc, argv);
  const char* data = std::getenv("GEMMLOGIC_DATA");
  if (data == nullptr) {
    std::puts("select_benchmark is skipped: GEMMLOGIC_DATA is not set");
    return 0;
  }
  const gemmlogic::Workload gfx942 = gemmlogic::LoadWorkload(data, "2024", "gfx942", 304);
  const gemmlogic::Workload gfx1100 = gemmlogic::LoadWorkload(data, "2024", "gfx1100", 0);
  const gemmlogic::Workload rocm64 = gemmlogic::LoadWorkload(data, "6.4", "gfx942", 304);
  gemmlogic::RegisterQueries("gfx942", gfx942);
  gemmlogic::RegisterQueries("gfx1100", gfx1100);
  gemmlogic::RegisterQueries("gfx942_6.4", rocm64);
  gemmlogic::Register("gfx942/open_and_answer", 3, gemmlogic::OpenAndAnswer, &gfx942, false);
  gemmlogic::Register("gfx942/open_and_check_all", 3, gemmlogic::OpenAndAnswer, &gfx942, true);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
