// Whatever the scanner takes, yaml-cpp takes and reads alike; and any text can be read as logic,
// compiled if it has no fault, and queried.

#include <cstdint>
#include <cstdlib>
#include <string>

#include "gemmlogic/logic/yaml.h"
#include "gemmlogic/selector/builder.h"
#include "support/document_dump.h"
#include "support/forged_image.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view text(reinterpret_cast<const char*>(data), size);
  gemmlogic::ParsedYaml parsed = gemmlogic::ParseWithYamlCpp(text);
  if (const auto scanned = gemmlogic::ScanYaml(text)) {
    if (parsed.fault || gemmlogic::test::Dump(*scanned) != gemmlogic::test::Dump(parsed.document))
      std::abort();
  }
  static_cast<void>(gemmlogic::PeekHeader(text, {}));
  gemmlogic::LibraryBuilder builder({});
  if (builder.Add(0, gemmlogic::InterpretLogicFile("", std::move(parsed.document), {})).ok()) {
    const auto library = std::move(builder).Build(1);
    if (!library.ok() || !gemmlogic::test::ExerciseImage(std::string(library->bytes())))
      std::abort();
  }
  return 0;
}
