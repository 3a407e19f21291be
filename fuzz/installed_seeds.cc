// Writes the seeds of installed_fuzzer into a folder: small indices and shards in each form that is
// read, which no released library has all of. Usage: installed_seeds FOLDER

#include <cstdio>
#include <string>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "installed/installed_text.h"

int main(int argc, char** argv) {
  using gemmlogic::test::InstalledText;
  if (argc != 2) return 2;
  const gemmlogic::test::Edits narrower_hardware = {
      {R"({"type": "Processor", "value": "gfx942"})",
       R"({"type": "And", "value": [{"type": "Processor", "value": "gfx942"},
           {"type": "CUCount", "value": 80},
           {"type": "Or", "value": [{"type": "PciChipId", "value": 29857}]}]})"}};
  const gemmlogic::test::Edits custom_call = {
      {R"("customKernel": {})",
       R"("customKernel": {"name": "mine", "macrotile": [128, 128, 32], "threads": [256, 1, 1],
           "grid": ["TilesX", "TilesY", "Batch"], "generated": false,
           "args": [{"type": "uint32", "semantic": "SizeFree0"}]})"}};
  const InstalledText libraries[] = {
      {},
      {.recent = true, .compressed = true},
      {.recent = true, .blob = true, .library_type = "Equality", .index_edits = narrower_hardware},
      {.recent = true, .library_type = "Range", .rows = {{{1, 9, -1, -1, 1, 1, -1, -1}, 10}}},
      {.recent = true,
       .library_type = "Prediction",
       .solutions = {{10}},
       .shard_edits = custom_call},
      {.library_type = "FreeSize"},
  };
  int count = 0;
  for (const InstalledText& library : libraries) {
    for (const std::string& bytes : {library.Index(), library.Shard()}) {
      const absl::Status status =
          gemmlogic::WriteFileAtomically(absl::StrCat(argv[1], "/seed", count++), bytes);
      if (status.ok()) continue;
      std::fprintf(stderr, "%s\n", status.ToString().c_str());
      return 2;
    }
  }
  return 0;
}
