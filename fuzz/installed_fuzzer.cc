// Takes any bytes as an installed library's index and as one of its shards.
#include <cstddef>
#include <cstdint>
#include <string>

#include "gemmlogic/logic/installed.h"

namespace gemmlogic {
namespace {

// A row that leads to every gfx942 solution, so that the input alone decides how far it gets.
Shard AnyShard() {
  IndexRow row;
  row.header.architecture = "gfx942";
  row.hardware_tests = {{"Processor", "gfx942"}};
  return {"shard", {row}};
}

void Read(absl::string_view msgpack) {
  const auto check = [](const IndexRow& /*row*/, const LogicFile& file) {
    if (!file.faults.empty()) __builtin_trap();
    for (const LogicSolution& solution : file.solutions) {
      if (!ImpossibleParameter(solution.spec).empty()) __builtin_trap();
    }
    return absl::OkStatus();
  };
  ReadShardIndex(msgpack, {}).IgnoreError();
  ReadShard(AnyShard(), "shard.dat", msgpack, {}, check).IgnoreError();
}

}  // namespace
}  // namespace gemmlogic

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  gemmlogic::Read(bytes);
  if (const auto inflated = gemmlogic::Unpacked("shard.dat.zlib", bytes); inflated.ok()) {
    gemmlogic::Read(*inflated);
  }
  return 0;
}
