// What a real hipBLASLt said about one problem, and the line of JSON that holds it. Such a line is
// also a line of a shape file, so `gemmlogic select` and `gemmlogic plan` read it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic::conform {

using analysis::Shape;

// Every problem is asked for one solution, and for this many.
inline constexpr int kLongRequest = 5;

// The answer to one request, which knows nothing of the problem's splitk and wgm.
struct Answer {
  int status = 0;                    // A hipblasStatus_t.
  std::vector<int64_t> indices;      // The solutions' global indices.
  std::vector<uint64_t> workspaces;  // The bytes that each of them needs.
  size_t ranked = 0;                 // So many came from the ranked search, the rest from the scan.
};

// One launch, as HIP received it.
struct Kernel {
  std::string name;
  std::array<uint32_t, 3> workgroup_size = {};
  std::array<uint32_t, 3> work_items = {};
  std::string bytes;  // Its arguments in hexadecimal.
};

// The run of one solution of the long answer, with the problem's splitk and wgm.
struct Run {
  int64_t index = -1;        // It is -1 if the answer was empty.
  bool turned_down = false;  // Whether the solution did not take the splitk or the wgm.
  int status = 0;            // A hipblasStatus_t.
  uint64_t workspace = 0;
  std::vector<Kernel> kernels;
};

// Everything that was asked and answered about one problem.
struct Record {
  Shape shape;
  Answer one;
  Answer five;
  Run run;
  int64_t nanoseconds = 0;  // The time that the request took, if it was timed.
  std::string crash;        // Why upstream's process ended, if it did not survive the problem.
};

// Returns a shape's M, N, batch and K.
inline std::array<int64_t, 4> SizeOf(const Shape& shape) {
  return {shape.problem.m, shape.problem.n, shape.problem.batch, shape.problem.k};
}

// Returns a shape of the same kind and another size. Both sides are asked these before they are
// timed, so that neither is timed while it loads a table.
Shape WarmUpFor(Shape shape);

// Returns the line for a shape alone, which must have a device.
std::string ShapeLine(const Shape& shape);

// Returns the line for a record, with its line break.
std::string RecordLine(const Record& record);

// Reads such lines back. An error names `name` and the line.
absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view name, absl::string_view text);

// Returns the false addresses and the scalars that both sides are given for a shape.
Operands OperandsOf(const Shape& shape);

// Returns bytes as Kernel::bytes has them.
std::string Hexadecimal(absl::Span<const uint8_t> bytes);

}  // namespace gemmlogic::conform
