// Lint over $GEMMLOGIC_DATA/logic-2024, beside yaml-cpp's bare event parse of some of its files.

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "command.h"
#include "gemmlogic/internal/file_text.h"
#include "gemmlogic/linter/linter.h"
#include "gemmlogic/linter/output.h"
#include "gemmlogic/logic/source_tree.h"
#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/yaml.h"

namespace gemmlogic {
namespace {

// yaml-cpp would take more than a minute over all of them.
constexpr size_t kSampleEvery = 40;

struct Corpus {
  std::string folder;
  std::string kernels;
  size_t bytes = 0;  // Zero if there is no data.
  std::vector<std::string> sample;
};

// Reading all of it also brings it into the page cache.
Corpus ReadCorpus() {
  tools::KeepFreedMemory();  // As the program does.
  const char* data = std::getenv("GEMMLOGIC_DATA");
  if (data == nullptr) return {};
  Corpus corpus = {absl::StrCat(data, "/logic-2024"), absl::StrCat(data, "/custom-kernels-2024")};
  const auto tree = OpenFolder(corpus.folder);
  for (size_t i = 0; tree.ok() && i < (*tree)->files().size(); ++i) {
    std::string text = (*tree)->Read((*tree)->files()[i]).value_or("");
    corpus.bytes += text.size();
    if (i % kSampleEvery == 0) corpus.sample.push_back(std::move(text));
  }
  return corpus;
}

const Corpus* CorpusFor(benchmark::State& state) {
  static const Corpus corpus = ReadCorpus();
  if (corpus.bytes != 0) return &corpus;
  state.SkipWithError("GEMMLOGIC_DATA does not name a folder with logic-2024");
  return nullptr;
}

void ReportSpeed(benchmark::State& state, size_t bytes) {
  state.counters["MB"] = {static_cast<double>(bytes) / 1e6,
                          benchmark::Counter::kIsIterationInvariantRate};
}

struct IgnoreEvents final : YAML::EventHandler {
  using Mark = const YAML::Mark&;
  using Text = const std::string&;

  void OnDocumentStart(Mark) override {}
  void OnDocumentEnd() override {}
  void OnNull(Mark, YAML::anchor_t) override {}
  void OnAlias(Mark, YAML::anchor_t) override {}
  void OnScalar(Mark, Text, YAML::anchor_t, Text) override {}
  void OnSequenceStart(Mark, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(Mark, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}
};

// The texts are in memory already.
void YamlCppEvents(benchmark::State& state) {
  const Corpus* corpus = CorpusFor(state);
  if (corpus == nullptr) return;
  size_t bytes = 0;
  for (const std::string& text : corpus->sample) bytes += text.size();
  for ([[maybe_unused]] auto iteration : state) {
    for (const std::string& text : corpus->sample) {
      std::istringstream stream(text);
      IgnoreEvents handler;
      YAML::Parser(stream).HandleNextDocument(handler);
    }
  }
  ReportSpeed(state, bytes);
}

// It starts from the files, has every rule on, and makes the text output.
void Lint(benchmark::State& state) {
  const Corpus* corpus = CorpusFor(state);
  if (corpus == nullptr) return;
  lint::LintOptions options;
  options.paths = {corpus->folder};
  options.kernels = corpus->kernels;
  options.select = {"all"};
  options.jobs = static_cast<int>(state.range(0));
  for ([[maybe_unused]] auto iteration : state) {
    const auto output =
        lint::TextOutput([](absl::string_view text) { benchmark::DoNotOptimize(text); });
    const absl::StatusOr<lint::Totals> totals = lint::Lint(options, *output);
    if (!totals.ok()) return state.SkipWithError(totals.status().ToString().c_str());
  }
  ReportSpeed(state, corpus->bytes);
}

// The stages that come before the rules. Each takes in those before it.
enum class Stage : uint8_t { kRead, kParse, kInterpret };

void UpTo(benchmark::State& state, Stage last) {
  const Corpus* corpus = CorpusFor(state);
  if (corpus == nullptr) return;
  for ([[maybe_unused]] auto iteration : state) {
    const std::unique_ptr<SourceTree> tree = OpenFolder(corpus->folder).value();
    for (const SourceFile& file : tree->files()) {
      const FileText text = FileText::Read(*tree, file).value();
      if (last == Stage::kRead) continue;
      ParsedYaml parsed = ParseText(text).yaml;
      if (last == Stage::kInterpret) InterpretParsed(file.path, std::move(parsed), {});
    }
  }
  ReportSpeed(state, corpus->bytes);
}

BENCHMARK_CAPTURE(UpTo, read, Stage::kRead)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(UpTo, parse, Stage::kParse)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(UpTo, interpret, Stage::kInterpret)->Unit(benchmark::kMillisecond);

// One thread is rated by its CPU time, and two by the clock.
BENCHMARK(YamlCppEvents)->Unit(benchmark::kMillisecond)->MinTime(2);
BENCHMARK(Lint)
    ->ArgName("jobs")
    ->Arg(1)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond)
    ->MinTime(2);
BENCHMARK(Lint)
    ->ArgName("jobs")
    ->Arg(2)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->MinTime(1);

}  // namespace
}  // namespace gemmlogic

BENCHMARK_MAIN();
