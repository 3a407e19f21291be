// conform_probe LIBHIPBLASLT one|five|time
//
// Puts the shapes on standard input, all for one device, to a real libhipblaslt, and prints a
// record for each as soon as it is answered. `one` and `five` fill the answer of that name, `five`
// also runs a solution, and `time` times a request for one. Upstream caches answers by a key that
// leaves the count and more out, so a process serves one mode and should see no size twice.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "conform/common/record.h"
#include "conform/probe/matmul.h"
#include "fake_hip/fake_hip.h"

namespace gemmlogic::conform {
namespace {

template <typename T>
T ValueOrThrow(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(std::string(result.status().message()));
  return *std::move(result);
}

// Returns the length of the ranked answer, which upstream logs before it scans.
size_t RankedCount(const std::string& log, const Answer& answer) {
  if (answer.indices.empty()) return 0;
  constexpr absl::string_view kKey = "] returnAlgoCount=";
  const size_t at = log.rfind(kKey.data());
  if (at == std::string::npos) throw std::runtime_error("the log has no returnAlgoCount:\n" + log);
  return std::stoul(log.substr(at + kKey.size()));
}

void Probe(const char* path, const std::string& mode) {
  // The records keep standard output to themselves, whatever upstream prints.
  FILE* records = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const std::string input(std::istreambuf_iterator<char>(std::cin), {});
  const std::vector<Shape> shapes = ValueOrThrow(analysis::ReadShapes("standard input", input));
  const Device device = shapes.front().device.value();
  FakeHip& hip = TheFakeHip();
  hip.architecture = std::string(device.target->name);
  hip.cu_count = device.cu_count;
  hip.wavefront_size = device.target->wavefront_size;
  hip.lds_bytes = device.target->lds_bytes;

  setenv("HIPBLASLT_LOG_MASK", mode == "time" ? "0" : "16", /*overwrite=*/1);
  for (const char* name : {"HIPBLASLT_LOG_FILE", "HIPBLASLT_LOG_LEVEL"}) unsetenv(name);
  const HipBlasLt library(path);
  void* handle = nullptr;
  library.Require("hipblasLtCreate", &handle);
  static std::ostringstream log;
  std::cerr.rdbuf(log.rdbuf());
  if (mode == "time") {
    for (const Shape& shape : shapes) Matmul(library, handle, WarmUpFor(shape)).Ask(1);
  }
  for (const Shape& shape : shapes) {
    Record record = {shape};
    Matmul matmul(library, handle, shape);
    log.str("");
    Answer& answer = mode == "five" ? record.five : record.one;
    answer = matmul.Ask(mode == "five" ? kLongRequest : 1);
    if (mode == "time") {
      record.nanoseconds = matmul.duration().count();
    } else {
      answer.ranked = RankedCount(log.str(), answer);
    }
    if (mode == "five" && !answer.indices.empty()) {
      // The scan's order is arbitrary, so a ranked solution is taken where there is one.
      const size_t places = answer.ranked > 0 ? answer.ranked : answer.indices.size();
      record.run = matmul.Launch((shape.problem.m / 3 + shape.problem.k / 3) % places);
    }
    std::fputs(RecordLine(record).c_str(), records);
    std::fflush(records);
  }
}

}  // namespace
}  // namespace gemmlogic::conform

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: conform_probe LIBHIPBLASLT one|five|time");
    gemmlogic::conform::Probe(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::_Exit(2);
  }
  std::_Exit(0);  // Upstream takes long to free its solutions.
}
