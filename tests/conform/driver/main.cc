// The program behind `./dev conform`: see docs/conformance.md.

#include <algorithm>
#include <iostream>

#include "CLI/CLI.hpp"
#include "absl/strings/str_format.h"
#include "conform/common/fixture.h"
#include "conform/driver/conformance.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::conform {
namespace {

double MedianMicroseconds(std::vector<int64_t> nanoseconds) {
  std::ranges::sort(nanoseconds);
  return static_cast<double>(nanoseconds[nanoseconds.size() / 2]) / 1000;
}

// Prints the report, and returns whether there was no difference.
absl::StatusOr<bool> RunAndReport(const RunOptions& options, bool fixture,
                                  const std::string& record) {
  if (fixture) GEMMLOGIC_RETURN_IF_ERROR(WriteFixture(options.library, options.profile));
  GEMMLOGIC_ASSIGN_OR_RETURN(const RunResult result, RunConformance(options));
  if (!record.empty()) GEMMLOGIC_RETURN_IF_ERROR(WriteFileAtomically(record, result.records));
  std::cout << Report(result.tally);
  if (!result.own_times.empty()) {
    const double upstream = MedianMicroseconds(result.upstream_times);
    const double own = MedianMicroseconds(result.own_times);
    std::cout << absl::StrFormat(
        "\nMedian time of a selection, over %d problems: upstream %.1f us, gemmlogic %.2f us "
        "(%.0f times as fast)\n",
        result.own_times.size(), upstream, own, upstream / own);
  }
  return result.tally.differences.empty();
}

int Main(int argc, char** argv) {
  RunOptions options;
  bool fixture = false;
  std::string record;
  CLI::App app("Asks a real hipBLASLt and gemmlogic the same problems, with no GPU.",
               "./dev conform");
  app.option_defaults()->always_capture_default();
  app.add_option("PREFIX", options.upstream.prefix, "An installation, such as /opt/rocm")
      ->required();
  app.add_option("--runtime", options.upstream.runtime,
                 "A folder with the C library that it needs");
  app.add_option("--library", options.library, "Another installed library for both to select from");
  app.add_option("--profile", options.profile,
                 "The profile, if it is not to be told from the files");
  app.add_option("--device", options.devices, "Ask on this device only; may be repeated")
      ->allow_extra_args(false);
  app.add_option("--env", options.upstream.variables, "NAME=VALUE, a variable of upstream's")
      ->allow_extra_args(false);
  app.add_option("--count", options.count, "The problems to draw, over all devices")
      ->check(CLI::PositiveNumber);
  app.add_option("--seed", options.seed, "The seed from which they are drawn");
  app.add_option("--shapes", options.shapes, "Ask the problems of this shape file instead");
  app.add_option("--timed", options.timed, "The most problems to time on each device");
  app.add_option("--record", record, "Write upstream's answers to this file");
  app.add_option("--replay", options.replay, "Compare with such a file, and do not ask upstream")
      ->excludes("--shapes", "--device");
  app.add_flag("--write-fixture", fixture,
               "First write the tests' own library into that of --library")
      ->needs("--library", "--profile");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const absl::StatusOr<bool> same = RunAndReport(options, fixture, record);
  if (same.ok()) return *same ? 0 : 1;
  std::cerr << "conform: " << same.status().message() << "\n";
  return 2;
}

}  // namespace
}  // namespace gemmlogic::conform

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) { return gemmlogic::conform::Main(argc, argv); }
