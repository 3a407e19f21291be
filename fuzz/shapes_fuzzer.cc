// Shape files of every format, and results files.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/import.h"
#include "shapes/model_config.h"
#include "shapes/shape_file.h"

namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using gemmlogic::analysis::TextRange;
  const absl::string_view text(reinterpret_cast<const char*>(data), size);
  const gemmlogic::analysis::ShapeFile file = gemmlogic::analysis::ParseShapes(text);
  for (const auto& shape : file.shapes) Require(shape.line > 0 && Validate(shape.problem).ok());
  // `tuning migrate` writes into these ranges.
  const auto fits = [&](TextRange range) {
    return range.offset <= size && range.size <= size - range.offset;
  };
  for (const auto& row : file.tuned) {
    Require(row.shape < file.shapes.size() && fits(row.index_text) && fits(row.row_text));
  }
  for (const auto& version : file.versions) Require(fits(version.value_text));
  // A model's configuration is read as a whole, and not line by line.
  const auto layers = gemmlogic::analysis::ReadModelConfig(text, {.tokens = {1}});
  if (layers.ok()) {
    for (const auto& shape : layers->shapes) Require(Validate(shape.problem).ok());
  }
  const auto report =
      gemmlogic::analysis::Import("", {reinterpret_cast<const char*>(data), size},
                                  {.device = *gemmlogic::ParseDevice("generic"), .jobs = 1});
  Require(!report.ok() || !report->kept.empty());
  return 0;
}
