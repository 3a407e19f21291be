// Takes any text as a shape file of every format, and as a results file.

#include "fuzzing.h"
#include "gemmlogic/analysis/import.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "shapes/model_config.h"
#include "shapes/shape_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using gemmlogic::analysis::TextRange;
  using gemmlogic::fuzz::Require;
  const absl::string_view text = gemmlogic::fuzz::TextOf(data, size);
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
  // The program reads a file through a window, and packs its shapes.
  const auto whole = gemmlogic::analysis::ReadShapeList("", text);
  const auto packed =
      gemmlogic::analysis::LoadShapes(gemmlogic::fuzz::WriteScratch("shapes", text), "");
  Require(whole.ok() == packed.ok());
  for (size_t i = 0; whole.ok() && i < whole->shapes.size(); ++i) {
    Require(i < packed->shapes.size() && packed->shapes[i].problem == whole->shapes[i].problem);
  }
  // A model's configuration is read as a whole, and not line by line.
  const auto layers = gemmlogic::analysis::ReadModelConfig(text, {.tokens = {1}});
  if (layers.ok()) {
    for (const auto& shape : layers->shapes) Require(Validate(shape.problem).ok());
  }
  const auto report = gemmlogic::analysis::Import(
      "", text, {.device = *gemmlogic::ParseDevice("generic"), .jobs = 1});
  Require(!report.ok() || !report->kept.empty());
  return 0;
}
