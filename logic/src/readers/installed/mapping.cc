// The mapping file, by which hipBLASLt finds the shard of a solution's index without loading all.
//
// It is one MessagePack map from the lowest index of each shard to that shard's name. With
// {0: "A", 51: "B"}, the indices from 0 to 50 lead to A, and all from 51 on lead to B.
#include <iterator>

#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/packed.h"

namespace gemmlogic {

absl::StatusOr<ShardMapping> ShardMapping::Read(const std::string& path) {
  using installed::Packed;
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string bytes, ReadInstalledFile(path));
  const absl::StatusOr<installed::PackedTree> tree = installed::PackedTree::Parse(bytes);
  GEMMLOGIC_RETURN_IF_ERROR(Annotate(path, tree.status()));
  ShardMapping mapping;
  bool whole = tree->root().is_map();
  tree->root().ForEachPair([&](Packed index, Packed shard) {
    whole = whole && index.integer() && !shard.text().empty();
    mapping.shards_[index.integer().value_or(0)] = std::string(shard.text());
  });
  if (whole) return mapping;
  return Annotate(path, absl::DataLossError("damaged: it is no map from indices to shards"));
}

absl::string_view ShardMapping::ShardOf(int64_t index) const {
  const auto above = shards_.upper_bound(index);
  return above == shards_.begin() ? absl::string_view() : std::prev(above)->second;
}

}  // namespace gemmlogic
