// Writes a seeded, lint-clean corpus of library logic as large as upstream's, or a part of that.
#include <atomic>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "corpus/logic_writer.h"
#include "corpus/plan.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::corpus {
namespace {

constexpr absl::string_view kUsage =
    R"(usage: generate_corpus FOLDER [SCALE [SEED]] [--edit | --edit-only]
  SCALE        from 0.001 to 2; the default, 1, is over 5 GB with 705,000 solutions
  --edit       the same corpus after a small tuning edit to one file in a hundred
  --edit-only  only the edited files; they replace those of a copy made with `cp -al`)";

struct Options {
  std::string folder;
  double scale = 1;
  uint64_t seed = 1;
  bool edit = false;
  bool edit_only = false;
};

absl::StatusOr<Options> ParseOptions(std::vector<absl::string_view> words) {
  Options options;
  options.edit_only = std::erase(words, "--edit-only") != 0;
  options.edit = std::erase(words, "--edit") != 0 || options.edit_only;
  const bool understood = !words.empty() && words.size() <= 3 && words[0].substr(0, 1) != "-" &&
                          (words.size() < 2 || absl::SimpleAtod(words[1], &options.scale)) &&
                          (words.size() < 3 || absl::SimpleAtoi(words[2], &options.seed)) &&
                          options.scale >= kSmallestScale && options.scale <= kLargestScale;
  if (!understood) return absl::InvalidArgumentError(kUsage);
  options.folder = std::string(words[0]);
  return options;
}

absl::Status Save(const std::filesystem::path& path, absl::string_view text) {
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (error) return SystemError(path.parent_path().string(), error.value());
  return WriteFileAtomically(path.string(), text);
}

absl::Status Generate(const std::vector<absl::string_view>& words) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Options options, ParseOptions(words));
  std::vector<FilePlan> files = PlanCorpus(options.scale, options.seed);
  if (options.edit_only) std::erase_if(files, [](const FilePlan& file) { return !file.retuned; });

  std::vector<absl::Status> results(files.size());
  std::atomic<uint64_t> bytes = 0;
  ParallelFor(files.size(), 0, [&](size_t index) {
    const FilePlan& file = files[index];
    const std::string text = WriteLogic(file, options.edit && file.retuned);
    bytes += text.size();
    results[index] = Save(std::filesystem::path(options.folder) / file.Path(), text);
  });

  int64_t solutions = 0;
  int64_t rows = 0;
  for (size_t index = 0; index < files.size(); ++index) {
    GEMMLOGIC_RETURN_IF_ERROR(results[index]);
    solutions += files[index].solutions;
    rows += files[index].rows;
  }
  absl::PrintF("%d files, %d solutions, %d rows, %d bytes\n", files.size(), solutions, rows,
               bytes.load());
  return absl::OkStatus();
}

}  // namespace
}  // namespace gemmlogic::corpus

int main(int argc, char** argv) {
  const absl::Status status = gemmlogic::corpus::Generate({argv + 1, argv + argc});
  if (!status.ok()) absl::FPrintF(stderr, "%s\n", status.message());
  return status.ok() ? 0 : 2;
}
