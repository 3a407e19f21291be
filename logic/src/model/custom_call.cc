#include "gemmlogic/logic/custom_call.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace gemmlogic {
namespace {

static_assert(std::has_unique_object_representations_v<CustomCall>);
static_assert(std::has_unique_object_representations_v<CustomArgument>);

// Each list is in the order of its enumeration.
constexpr absl::string_view kGridKinds[] = {"One",
                                            "TilesX",
                                            "TilesY",
                                            "Batch",
                                            "TilesXY",
                                            "TilesXYBatch",
                                            "TilesYGSU",
                                            "TilesXYBatchGSU",
                                            "ComputeUnits",
                                            "StreamKNoBatch",
                                            "StreamKWithBatch",
                                            "PersistentGrid",
                                            "PersistentNoBatch",
                                            "PersistentWithBatch"};
constexpr absl::string_view kWorkspaceKinds[] = {"None", "SplitK", "StreamK",
                                                 "StreamKWithReduction"};
constexpr absl::string_view kArgumentTypes[] = {"int8",    "uint8",   "int16",  "uint16",
                                                "int32",   "uint32",  "int64",  "uint64",
                                                "float32", "float64", "address"};
#define GEMMLOGIC_NAME(name) #name,
constexpr absl::string_view kSemantics[] = {GEMMLOGIC_SEMANTICS(GEMMLOGIC_NAME)};
#undef GEMMLOGIC_NAME

template <typename Enum, size_t kCount>
std::optional<Enum> Parse(const absl::string_view (&names)[kCount], absl::string_view name) {
  const auto* found = std::find(names, names + kCount, name);
  if (found == names + kCount) return std::nullopt;
  return static_cast<Enum>(found - names);
}

template <typename Enum, size_t kCount>
bool IsNamed(const absl::string_view (& /*names*/)[kCount], Enum value) {
  return static_cast<size_t>(value) < kCount;
}

}  // namespace

absl::string_view Name(GridKind kind) { return kGridKinds[static_cast<size_t>(kind)]; }
absl::string_view Name(Semantic semantic) { return kSemantics[static_cast<size_t>(semantic)]; }

std::optional<GridKind> ParseGridKind(absl::string_view name) {
  return Parse<GridKind>(kGridKinds, name);
}
std::optional<WorkspaceKind> ParseWorkspaceKind(absl::string_view name) {
  return Parse<WorkspaceKind>(kWorkspaceKinds, name);
}
std::optional<ArgumentType> ParseArgumentType(absl::string_view name) {
  return Parse<ArgumentType>(kArgumentTypes, name);
}
std::optional<Semantic> ParseSemantic(absl::string_view name) {
  return Parse<Semantic>(kSemantics, name);
}

bool IsValid(const CustomCall& call) {
  for (size_t axis = 0; axis < 3; ++axis) {
    if (call.macro_tile[axis] < 1 || call.threads[axis] < 1) return false;
    if (!IsNamed(kGridKinds, call.grid[axis])) return false;
  }
  return IsNamed(kWorkspaceKinds, call.workspace);
}

bool IsValid(const CustomArgument& argument) {
  return IsNamed(kSemantics, argument.semantic) && IsNamed(kArgumentTypes, argument.type);
}

}  // namespace gemmlogic
