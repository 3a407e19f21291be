#include "conform/driver/upstream.h"

#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::conform {
namespace {

namespace fs = std::filesystem;

// A process that a signal ends has this status, plus the signal's number.
constexpr int kSignalled = 128;
// So many crashes in a row are not the problems' fault.
constexpr int kMostCrashesInARow = 5;

// Returns the first file whose name starts with `name` in the library folders below `prefix`.
absl::StatusOr<fs::path> FindShared(const fs::path& prefix, absl::string_view name) {
  for (const char* folder : {"lib", "lib64", "lib/x86_64-linux-gnu", "usr/lib/x86_64-linux-gnu"}) {
    std::error_code missing;
    for (const fs::path& file : fs::directory_iterator(prefix / folder, missing)) {
      if (absl::StartsWith(file.filename().string(), name)) return fs::absolute(file);
    }
  }
  return absl::NotFoundError(absl::StrCat(prefix.string(), " has no lib/", name));
}

// The environment is emptied, so that no variable reaches upstream that gemmlogic was not told of.
absl::StatusOr<std::vector<std::string>> ProbeCommand(const Upstream& upstream,
                                                      const std::string& folder, const char* mode) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const fs::path library,
                             FindShared(upstream.prefix, "libhipblaslt.so"));
  std::vector<std::string> command = {"env", "-i", "HIPBLASLT_TENSILE_LIBPATH=" + folder};
  command.insert(command.end(), upstream.variables.begin(), upstream.variables.end());
  const std::string path =
      absl::StrCat(GEMMLOGIC_FAKE_HIP_FOLDER ":", library.parent_path().string());
  if (upstream.runtime.empty()) {
    command.push_back("LD_LIBRARY_PATH=" + path);
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(const fs::path loader, FindShared(upstream.runtime, "ld-linux"));
    command.insert(command.end(), {loader, "--library-path",
                                   absl::StrCat(path, ":", loader.parent_path().string())});
  }
  command.insert(command.end(), {GEMMLOGIC_PROBE, library, mode});
  return command;
}

// Appends a record for each shape. After a crash, a new process goes on with the next shape.
absl::Status ProbeRound(const std::vector<std::string>& command, absl::Span<const Shape> shapes,
                        std::vector<Record>& records) {
  for (int crashes = 0; !shapes.empty();) {
    std::string input;
    for (const Shape& shape : shapes) absl::StrAppend(&input, ShapeLine(shape), "\n");
    GEMMLOGIC_ASSIGN_OR_RETURN(const ProcessResult result, RunProcess(command, input));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Record> answered,
                               ReadRecords("conform_probe", result.out));
    records.insert(records.end(), answered.begin(), answered.end());
    shapes.remove_prefix(answered.size());
    if (shapes.empty()) break;
    const std::string ending =
        absl::StrCat("status ", result.exit_status, " ", absl::StripAsciiWhitespace(result.err));
    crashes = answered.empty() ? crashes + 1 : 1;
    if (result.exit_status <= kSignalled || crashes == kMostCrashesInARow) {
      return absl::UnavailableError("upstream's process ended with " + ending);
    }
    records.push_back({.shape = shapes.front(), .crash = ending});
    shapes.remove_prefix(1);
  }
  return absl::OkStatus();
}

// A size that comes again goes to a later round, where upstream's cache does not have it.
absl::StatusOr<std::vector<Record>> Probe(const Upstream& upstream, const std::string& folder,
                                          const char* mode, absl::Span<const Shape> shapes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto command, ProbeCommand(upstream, folder, mode));
  std::map<std::array<int64_t, 4>, size_t> seen;
  std::map<size_t, std::vector<Shape>> rounds;
  for (const Shape& shape : shapes) rounds[seen[SizeOf(shape)]++].push_back(shape);
  std::vector<Record> records;
  for (const auto& [number, round] : rounds) {
    GEMMLOGIC_RETURN_IF_ERROR(ProbeRound(command, round, records));
  }
  return records;
}

}  // namespace

absl::StatusOr<std::vector<Record>> AskUpstream(const Upstream& upstream, const std::string& folder,
                                                absl::Span<const Shape> shapes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Record> records, Probe(upstream, folder, "five", shapes));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Record> ones,
                             Probe(upstream, folder, "one", shapes));
  for (size_t i = 0; i < records.size(); ++i) {
    records[i].one = ones[i].one;
    if (!ones[i].crash.empty()) records[i].crash = ones[i].crash;
  }
  return records;
}

absl::StatusOr<std::vector<Record>> TimeUpstream(const Upstream& upstream,
                                                 const std::string& folder,
                                                 absl::Span<const Shape> shapes) {
  return Probe(upstream, folder, "time", shapes);
}

}  // namespace gemmlogic::conform
