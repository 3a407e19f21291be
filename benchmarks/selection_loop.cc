// The plain C++ loop over the problems that data_frame.py gives to Python. It prints the CPU
// nanoseconds for each problem of selecting alone and of selecting with the counts of the launch,
// and then the sum of the workgroups, by which the two programs are seen to do the same work.
#include <cstdio>
#include <ctime>
#include <vector>

#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/file_io.h"

namespace gemmlogic {
namespace {

template <typename Ask>
double NanosecondsEach(const std::vector<Problem>& problems, Ask ask) {
  const std::clock_t start = std::clock();
  for (const Problem& problem : problems) ask(problem);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return seconds * 1e9 / static_cast<double>(problems.size());
}

void Loop(const char* library, const char* device, const char* shapes) {
  const Device gpu = ParseDevice(device).value();
  const Selector selector =
      analysis::BindLibrary(
          analysis::OpenLibrary(library, {}, {.scope = {.targets = {gpu.target}}}).value(), gpu)
          .value();
  const std::vector<analysis::Shape> read =
      analysis::ReadShapes(shapes, ReadFile(shapes).value()).value();
  std::vector<Problem> problems;
  problems.reserve(read.size());
  for (const analysis::Shape& shape : read) problems.push_back(shape.problem);
  uint64_t workgroups = 0;
  const double picking =
      NanosecondsEach(problems, [&](const Problem& each) { selector.Pick(each).IgnoreError(); });
  const double serving = NanosecondsEach(problems, [&](const Problem& each) {
    workgroups += analysis::ServingOf(selector, each).value().facts.workgroups;
  });
  std::printf("%f %f %ju\n", picking, serving, static_cast<uintmax_t>(workgroups));
}

}  // namespace
}  // namespace gemmlogic

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: selection_loop LIB DEVICE SHAPES\n", stderr);
    return 2;
  }
  gemmlogic::Loop(argv[1], argv[2], argv[3]);
  return 0;
}
