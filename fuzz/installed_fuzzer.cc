// Takes any bytes as an installed library's index, as one of its shards and as its mapping file.

#include "fuzzing.h"
#include "gemmlogic/logic/installed.h"

namespace gemmlogic::fuzz {
namespace {

// Returns a row that leads to every gfx942 solution, so that the input alone decides how far it
// gets.
Shard AnyShard() {
  IndexRow row;
  row.header.architecture = "gfx942";
  row.hardware_tests = {{"Processor", "gfx942"}};
  return {"shard", {row}};
}

void Read(absl::string_view msgpack) {
  const auto check = [](const IndexRow& /*row*/, const LogicFile& file) {
    Require(file.faults.empty());
    for (const LogicSolution& solution : file.solutions) {
      Require(ImpossibleParameter(solution.spec).empty());
    }
    return absl::OkStatus();
  };
  ReadShardIndex(msgpack, {}).IgnoreError();
  ReadShard(AnyShard(), "shard.dat", msgpack, {}, check).IgnoreError();
  ShardMapping::Read(WriteScratch("mapping.dat", msgpack)).IgnoreError();
  // A release is told from a shard, which an index has to name.
  static const std::string index = WriteScratch("TensileLibrary_lazy_gfx942.dat",
                                                "\x82\xa4type\xabPlaceholder\xa5value\xa5shard");
  WriteScratch("shard.dat", msgpack);
  TellRelease(index).IgnoreError();
}

}  // namespace
}  // namespace gemmlogic::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  gemmlogic::fuzz::Read(bytes);
  if (const auto inflated = gemmlogic::Unpacked("shard.dat.zlib", bytes); inflated.ok()) {
    gemmlogic::fuzz::Read(*inflated);
  }
  return 0;
}
