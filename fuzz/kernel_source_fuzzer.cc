// Takes any text as the source of a custom kernel. Logic that names the kernel is then compiled if
// it has no fault, queried and planned.

#include "fuzzing.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/selector/builder.h"
#include "support/forged_image.h"
#include "support/logic_text.h"

namespace gemmlogic::fuzz {
namespace {

void ReadAsSource(absl::string_view text) {
  static const std::string logic =
      test::LogicText{.solutions = {test::Tile(64, 64, 32, {{"CustomKernelName", "mine"}})}}
          .ToString();
  const KernelSources sources(*OpenFolder(WriteScratch("mine.s", text)));
  LibraryBuilder builder({});
  if (!builder.Add(0, ReadLogicFile("a.yaml", logic, {.kernels = &sources})).ok()) return;
  const absl::StatusOr<Library> library = std::move(builder).Build(1);
  Require(library.ok() && test::ExerciseImage(std::string(library->bytes())));
}

}  // namespace
}  // namespace gemmlogic::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gemmlogic::fuzz::ReadAsSource(gemmlogic::fuzz::TextOf(data, size));
  return 0;
}
