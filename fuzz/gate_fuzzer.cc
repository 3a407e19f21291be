// Takes any text as the configuration, the baseline and the known bugs of a run over one file. The
// paths that such a text names are never followed.

#include "fuzzing.h"
#include "gemmlogic/linter/config.h"
#include "gemmlogic/linter/output.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace fuzz = gemmlogic::fuzz;
  namespace lint = gemmlogic::lint;
  static const std::string logic = fuzz::WriteScratch("a.yaml", "- {MinimumRequiredVersion: 5}\n");
  const std::string path = fuzz::WriteScratch("settings.yml", fuzz::TextOf(data, size));
  const auto run = [](lint::LintOptions options) {
    options.paths = {logic};
    options.jobs = 1;
    Lint(options, *lint::TextOutput([](absl::string_view /*text*/) {})).IgnoreError();
  };
  run({.baseline = path});
  run({.known_bugs = path, .strict_known_bugs = true});
  if (absl::StatusOr<lint::LintOptions> options = lint::ReadConfig(path); options.ok()) {
    options->kernels = options->baseline = options->known_bugs = "";
    run(*std::move(options));
  }
  return 0;
}
