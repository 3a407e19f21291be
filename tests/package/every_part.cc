// Builds a library from the logic in argv[1] and checks a tile, through the installed headers.
#include "gemmlogic/linter/tile_check.h"
#include "gemmlogic/selector/builder.h"

int main(int /*argc*/, char** argv) {
  const auto tree = gemmlogic::OpenFolder(argv[1]);
  if (!tree.ok() || !gemmlogic::BuildLibrary(**tree, {}).ok()) return 1;
  const gemmlogic::lint::TileConfig tile = {{256, 256, 64}, {2, 2, 1}, {32, 32, 16}};
  return gemmlogic::lint::CheckTile(tile, *gemmlogic::FindTarget("gfx942")).empty() ? 0 : 1;
}
