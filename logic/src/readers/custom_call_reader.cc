#include "readers/custom_call_reader.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/kernel_sources.h"

namespace gemmlogic {
namespace {

using Extents = std::array<int32_t, 3>;
constexpr int64_t kMaxExtent = std::numeric_limits<int32_t>::max();

std::optional<int64_t> IntegerWithin(Node node, int64_t low, int64_t high) {
  const std::optional<int64_t> value = node.integer();
  return value && *value >= low && *value <= high ? value : std::nullopt;
}

void MarkUnsupported(CustomKernel& kernel, absl::string_view what, absl::string_view name) {
  if (kernel.unsupported.empty()) kernel.unsupported = absl::StrCat(what, " ", name);
}

// Reads a CustomKernel block.
class BlockReader {
 public:
  explicit BlockReader(Node block) : block_(block) {}

  CustomKernel Read() {
    CustomCall& call = kernel_.call;
    call.macro_tile = ReadExtents("macrotile");
    call.threads = ReadExtents("threads");
    const Node grid = block_["grid"];
    if (!grid.is_sequence() || grid.size() != 3) Fail("grid", "a list of three grid kinds");
    for (size_t axis = 0; axis < 3; ++axis) {
      ReadName(grid.item(axis), "grid", "grid kind", ParseGridKind, call.grid[axis]);
    }
    if (const Node workspace = block_["workspaceType"]; workspace.has_value()) {
      ReadName(workspace, "workspaceType", "workspace type", ParseWorkspaceKind, call.workspace);
    }
    ReadCount(block_, "workspaceSizePerElemC", call.workspace_element_bytes);
    ReadCount(block_, "workspaceSizePerElemBias", call.workspace_bias_bytes);
    if (!block_["args"].is_sequence()) Fail("args", "a list");
    for (const Node item : block_["args"].items()) ReadArgument(item);
    return std::move(kernel_);
  }

  // Returns the first thing that is malformed, or an empty string if nothing is.
  const std::string& error() const { return error_; }

 private:
  void Fail(absl::string_view key, absl::string_view expected) {
    if (error_.empty()) error_ = absl::StrCat("CustomKernel's ", key, " must be ", expected);
  }

  Extents ReadExtents(absl::string_view key) {
    const Node list = block_[key];
    Extents extents = {1, 1, 1};
    for (size_t axis = 0; axis < 3; ++axis) {
      const std::optional<int64_t> extent = IntegerWithin(list.item(axis), 1, kMaxExtent);
      if (!extent || list.size() != 3) Fail(key, "a list of three positive integers");
      extents[axis] = static_cast<int32_t>(extent.value_or(1));
    }
    return extents;
  }

  template <typename Count>
  void ReadCount(Node mapping, absl::string_view key, Count& count) {
    if (!mapping[key].has_value()) return;
    const int64_t most = std::numeric_limits<Count>::max();
    const std::optional<int64_t> value = IntegerWithin(mapping[key], 0, most);
    if (!value) Fail(key, absl::StrCat("an integer from 0 to ", most));
    count = static_cast<Count>(value.value_or(0));
  }

  template <typename Enum>
  void ReadName(Node node, absl::string_view key, absl::string_view what,
                std::optional<Enum> (*parse)(absl::string_view), Enum& value) {
    if (node.kind() != NodeKind::kString) {
      Fail(key, "a name");
    } else if (const std::optional<Enum> parsed = parse(node.text())) {
      value = *parsed;
    } else {
      MarkUnsupported(kernel_, what, node.text());
    }
  }

  void ReadArgument(Node item) {
    CustomArgument& argument = kernel_.arguments.emplace_back();
    ReadName(item["semantic"], "semantic", "argument semantic", ParseSemantic, argument.semantic);
    ReadName(item["type"], "type", "argument type", ParseArgumentType, argument.type);
    ReadCount(item, "index", argument.index);
    ReadCount(item, "padding", argument.padding);
  }

  Node block_;
  CustomKernel kernel_;
  std::string error_;
};

struct MetadataName {
  absl::string_view name;
  Semantic semantic;
  uint8_t index = 0;
};

// The arguments of .amdgpu_metadata that are not simply named for their semantic.
constexpr MetadataName kMetadataNames[] = {
    {"Gemm info", Semantic::kGemmInfo},
    {"kernel info", Semantic::kInternalArgs},
    {"kernel info0", Semantic::kInternalArgs},
    {"kernel info1", Semantic::kInternalArgs1},
    {"numWG", Semantic::kNumWorkGroups},
    {"SizesFree0", Semantic::kSizeFree0},
    {"SizesFree1", Semantic::kSizeFree1},
    {"SizesFree2", Semantic::kSizeFree2},
    {"SizesSum0", Semantic::kSizeSum},
    {"A", Semantic::kAddressA},
    {"B", Semantic::kAddressB},
    {"C", Semantic::kAddressC},
    {"D", Semantic::kAddressD},
    {"E", Semantic::kAddressE},
    {"dstD", Semantic::kAddressTD},
    {"bias", Semantic::kAddressBias},
    {"MXSA", Semantic::kAddressMXScaleA},
    {"MXSB", Semantic::kAddressMXScaleB},
    {"AddressDbg", Semantic::kDebugBuffer},
    {"AddressWS", Semantic::kAddressWorkspace},
    {"AddrAmaxOut", Semantic::kAddressAmaxOut},
    {"betapad", Semantic::kBeta},
    {"cuCount", Semantic::kComputeUnits},
    {"skGrid", Semantic::kSKGrid},
    {"skTiles", Semantic::kSKTilesAndSplit},
    {"activationType", Semantic::kActivationTypeArg},
    {"activationAlpha", Semantic::kActivationArg, 0},
    {"activationBeta", Semantic::kActivationArg, 1},
    {"activationGamma", Semantic::kActivationArg, 2},
    {"activationDelta", Semantic::kActivationArg, 3},
};

std::optional<CustomArgument> InferArgument(Node entry) {
  std::string name(entry[".name"].text());
  CustomArgument argument;
  const auto* known = std::find_if(std::begin(kMetadataNames), std::end(kMetadataNames),
                                   [&](const MetadataName& row) { return row.name == name; });
  if (known != std::end(kMetadataNames)) {
    argument = {.semantic = known->semantic, .index = known->index};
  } else {
    if (!name.empty()) name[0] = absl::ascii_toupper(name[0]);
    const std::optional<Semantic> semantic = ParseSemantic(name);
    if (!semantic) return std::nullopt;
    argument.semantic = *semantic;
  }
  const bool wide = entry[".size"].integer() == 8;
  if (entry[".value_kind"].text() == "global_buffer") {
    argument.type = ArgumentType::kAddress;
  } else if (argument.semantic == Semantic::kActivationArg) {
    argument.type = wide ? ArgumentType::kFloat64 : ArgumentType::kFloat32;
  } else {
    argument.type = wide ? ArgumentType::kUint64 : ArgumentType::kUint32;
  }
  return argument;
}

// A kernel with universal arguments reads its header first, wherever its metadata lists it.
void MoveHeaderToFront(std::vector<CustomArgument>& arguments) {
  auto next = arguments.begin();
  for (const Semantic semantic : {Semantic::kGemmInfo, Semantic::kInternalArgs,
                                  Semantic::kInternalArgs1, Semantic::kNumWorkGroups}) {
    const auto found = std::find_if(next, arguments.end(), [&](const CustomArgument& argument) {
      return argument.semantic == semantic;
    });
    if (found != arguments.end()) std::rotate(next++, found, found + 1);
  }
}

// Returns the 256x128x64 of "..._MT256x128x64_...", or nothing if the name has no tile.
std::optional<Extents> TileInName(absl::string_view name) {
  for (size_t at = name.find("MT"); at != absl::string_view::npos; at = name.find("MT", at + 1)) {
    absl::string_view rest = name.substr(at + 2);
    Extents tile = {};
    for (int32_t& extent : tile) {
      const absl::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
      if (!absl::SimpleAtoi(digits, &extent)) extent = 0;
      rest = absl::StripPrefix(rest.substr(digits.size()), "x");
    }
    if (tile[0] > 0 && tile[1] > 0 && tile[2] > 0) return tile;
  }
  return std::nullopt;
}

// Returns the product of instruction, wave tile and wave group, as far as custom.config itself
// gives them.
std::optional<Extents> TileInConfig(Node config, int32_t depth_u) {
  const Node instruction = config["MatrixInstruction"];
  const bool spelled_out = instruction.size() >= 9 && !config["MIWaveTile"].present();
  const auto factor = [](Node node) { return IntegerWithin(node, 1, kMaxExtent).value_or(1); };
  Extents tile = {1, 1, depth_u};
  for (size_t axis = 0; axis < 2; ++axis) {
    const uint64_t extent = Product(
        IntegerWithin(instruction.item(axis), 1, kMaxExtent).value_or(0),
        factor(spelled_out ? instruction.item(5 + axis) : config["MIWaveTile"].item(axis)),
        factor(spelled_out ? instruction.item(7 + axis) : config["MIWaveGroup"].item(axis)));
    if (extent == 0 || extent > kMaxExtent) return std::nullopt;
    tile[axis] = static_cast<int32_t>(extent);
  }
  return tile;
}

bool Has(const CustomKernel& kernel, Semantic semantic) {
  return std::any_of(kernel.arguments.begin(), kernel.arguments.end(),
                     [&](const CustomArgument& argument) { return argument.semantic == semantic; });
}

std::array<GridKind, 3> InferGrid(const KernelSpec& spec, const CustomKernel& kernel) {
  using enum GridKind;
  if (spec.stream_k()) return {kStreamKNoBatch, kOne, kOne};
  if (spec.persistent()) return {kPersistentGrid, kOne, kOne};
  if (Has(kernel, Semantic::kNumWorkGroups)) return {kTilesXYBatchGsu, kOne, kOne};
  return {kTilesX, kTilesYGsu, kBatch};
}

CustomKernel Infer(const LogicSolution& solution) {
  const KernelSpec& spec = solution.spec;
  const Node metadata = solution.source->kernel();
  CustomKernel kernel;
  for (const Node entry : metadata[".args"].items()) {
    if (const std::optional<CustomArgument> argument = InferArgument(entry)) {
      kernel.arguments.push_back(*argument);
    } else {
      MarkUnsupported(kernel, "argument", entry[".name"].ToString());
    }
  }
  if (spec.universal_args) {
    MoveHeaderToFront(kernel.arguments);
    // Without it the kernel would read the sizes as its header.
    if (!Has(kernel, Semantic::kGemmInfo)) {
      MarkUnsupported(kernel, "metadata that omits the header of", "UseUniversalArgs");
    }
  }

  std::optional<Extents> tile = TileInConfig(solution.source->config(), spec.depth_u);
  if (!tile) tile = TileInName(solution.kernel_name);
  CustomCall& call = kernel.call;
  call.macro_tile = tile.value_or(Extents{spec.macro_tile_m, spec.macro_tile_n, spec.depth_u});
  call.threads[0] = static_cast<int32_t>(
      IntegerWithin(metadata[".max_flat_workgroup_size"], 1, kMaxExtent).value_or(256));
  call.grid = InferGrid(spec, kernel);
  call.inferred = true;
  return kernel;
}

}  // namespace

std::optional<CustomKernel> ReadCustomCall(const LogicSolution& solution,
                                           std::vector<Fault>& faults) {
  // A block with nothing but a name says which kernel it is, and leaves the rest to its source.
  const Node block = solution["CustomKernel"];
  if (block["args"].present() || block["grid"].present()) {
    BlockReader reader(block);
    CustomKernel kernel = reader.Read();
    if (reader.error().empty()) return kernel;
    faults.push_back({Fault::Kind::kValue, solution.PositionOf("CustomKernel"), reader.error()});
    return std::nullopt;
  }
  if (solution.source == nullptr || !solution.source->kernel()[".args"].is_sequence()) {
    return std::nullopt;
  }
  return Infer(solution);
}

}  // namespace gemmlogic
