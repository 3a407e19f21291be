#include "conform/common/fixture.h"

#include <filesystem>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/target.h"
#include "nlohmann/json.hpp"

namespace gemmlogic::conform {
namespace {

using Value = nlohmann::json;
using enum Accumulation;

// What tells one solution of the fixture from another.
struct Variant {
  int tile_m = 128;
  int tile_n = 128;
  int depth = 32;
  int split = 1;
  Accumulation accumulation = kMultipleBuffer;
  int mapping = 8;
  int xcc = 1;
  int occupancy = 1;
  int read_width = 1;
  int multiple_k = 1;
  int arguments_version = 2;
  int non_temporal_a = 0;
  int non_temporal_b = 0;
  bool tunable = true;  // Whether it takes splitk and wgm.
  bool handwritten = false;

  bool stream_k() const { return accumulation == kPartialsBuffer; }
};

// One shard. It has f16 matrices with bias and activations, or else plain f32 ones.
struct Family {
  const char* target;
  bool transpose_a;
  std::vector<Variant> variants;
  bool half = true;
  bool xf32 = false;
};

std::vector<Family> Families() {
  const std::vector<Variant> splitting = {
      {.xcc = 8, .read_width = 4},
      {.tile_m = 256, .depth = 64, .mapping = -4, .xcc = 4, .multiple_k = 8},
      {.tile_m = 64, .tile_n = 32, .split = 4, .xcc = 2},
      {.tile_m = 32, .tile_n = 32, .split = -1},
      {.tile_m = 64, .split = 2, .accumulation = kMultipleBufferSingleKernel},
      {.tile_n = 64, .split = -1, .accumulation = kMultipleBufferSingleKernel},
      {.tile_m = 224, .mapping = 0, .xcc = -1},
      {.tile_m = 96, .arguments_version = 1, .handwritten = true},
      {.tile_m = 160, .arguments_version = 0, .handwritten = true},
      {.tile_m = 192, .xcc = 8, .tunable = false, .handwritten = true}};
  std::vector<Variant> streaming = {{},
                                    {.tile_m = 256, .tile_n = 256, .depth = 64, .xcc = 8},
                                    {.tile_m = 32, .tile_n = 64, .occupancy = 4},
                                    {.tile_m = 512, .tile_n = 256, .occupancy = 2},
                                    {.tile_n = 96, .mapping = 0, .xcc = -1},
                                    {.tile_m = 192, .depth = 64, .handwritten = true}};
  // These leave their mapping, or a part of it, to the host.
  std::vector<Variant> adapting = {
      {.mapping = 0, .xcc = -1},
      {.tile_m = 256, .tile_n = 64, .mapping = 0, .xcc = -1},
      {.tile_m = 32, .tile_n = 96, .mapping = 0, .xcc = -1, .occupancy = 2},
      {.tile_m = 64, .mapping = 0, .xcc = -1, .non_temporal_a = 4},
      {.tile_n = 64, .mapping = 0, .xcc = -1, .non_temporal_b = 4},
      {.tile_m = 96, .mapping = 0},
      {.tile_m = 160, .xcc = -1}};
  for (std::vector<Variant>* variants : {&streaming, &adapting}) {
    for (Variant& variant : *variants) {
      variant.split = 0;
      variant.accumulation = kPartialsBuffer;
    }
  }
  return {{"gfx942", false, splitting},
          {"gfx942", true, streaming},
          {"gfx942", false, {{.multiple_k = 4}, {.tile_m = 64, .multiple_k = 16}}, false, true},
          {"gfx942", false, {{.read_width = 2}, {.tile_m = 64, .split = 2}}, false},
          {"gfx942", true, {{.multiple_k = 2}, {.tile_m = 64}}, false},
          {"gfx950", true, streaming},
          {"gfx950", false, adapting},
          {"gfx1201",
           false,
           {{}, {.tile_m = 64, .split = -1}, {.tile_n = 32, .split = 3, .mapping = 1}}}};
}

Value Test(const char* type, const Value& value) { return {{"type", type}, {"value", value}}; }

Value Rows(const char* type, const Value& rows) { return {{"type", type}, {"rows", rows}}; }

Value When(const Value& predicate, const Value& library) {
  return {{"predicate", predicate}, {"library", library}};
}

Value Always() { return {{"type", "TruePred"}}; }

Value OnTarget(const std::string& target) { return Test("AMDGPU", Test("Processor", target)); }

std::string Operation(const Family& family) {
  return family.transpose_a ? "Contraction_l_Alik_Bljk_Cijk_Dijk"
                            : "Contraction_l_Ailk_Bljk_Cijk_Dijk";
}

Value TypeOf(const Family& family) {
  Value type = Value::parse(R"({
    "transB": false, "computeType": "Float", "useBeta": true, "biasSrcWhiteList": [3], "useE": false,
    "useScaleAB": "", "useScaleCD": false, "biasDataTypeWhiteList": ["Float", "Half"],
    "useInitialStridesAB": false, "useInitialStridesCD": false, "stridedBatched": true,
    "groupedGemm": false, "useGradient": false, "activationComputeDataType": "Float",
    "activationNoGuard": false, "sparse": 0, "supportDeviceUserArguments": true,
    "outputAmaxD": false, "swizzleTensorA": false, "swizzleTensorB": false})");
  for (const char* key : {"computeInputType", "aType", "bType", "cType", "dType", "eType"}) {
    type[key] = family.half ? "Half" : "Float";
  }
  type["operationIdentifier"] = Operation(family);
  type["transA"] = family.transpose_a;
  type["useBias"] = type["useScaleAlphaVec"] = family.half ? 1 : 0;
  type["highPrecisionAccumulate"] = family.half;
  type["activationType"] = family.half ? "Hipblaslt_all" : "None";
  type["activationArgLength"] = family.half ? 2 : 0;
  type["f32XdlMathOp"] = family.xf32 ? "XFloat32" : "Float";
  return type;
}

// Returns the predicates that a row of the index and its solutions have in common.
Value TypeTests(const Value& type) {
  constexpr std::pair<const char*, const char*> kKeys[] = {
      {"HighPrecisionAccumulate", "highPrecisionAccumulate"},
      {"Activation", "activationType"},
      {"ActivationComputeType", "activationComputeDataType"},
      {"UseGradient", "useGradient"},
      {"UseBias", "useBias"},
      {"UseE", "useE"},
      {"StridedBatched", "stridedBatched"},
      {"GroupedGemm", "groupedGemm"},
      {"UseScaleAB", "useScaleAB"},
      {"UseScaleCD", "useScaleCD"},
      {"UseScaleAlphaVec", "useScaleAlphaVec"},
      {"F32XdlMathOp", "f32XdlMathOp"}};
  Value tests = Value::array({Test("TypesEqual", std::vector<Value>(5, type["aType"]))});
  for (const auto& [predicate, key] : kKeys) tests.push_back(Test(predicate, type[key]));
  return tests;
}

// Writes the solutions of one family.
class SolutionWriter {
 public:
  SolutionWriter(const Family& family, bool since_72)
      : family_(family), type_(TypeOf(family)), since_72_(since_72) {}

  Value Write(const Variant& variant, int index) const {
    const std::string name =
        absl::StrCat(variant.handwritten ? "Custom_" : "", "Cijk_MT", variant.tile_m, "x",
                     variant.tile_n, "x", variant.depth, "_", index);
    Value support = {{"version", variant.arguments_version},
                     {"gsu", variant.tunable && !variant.stream_k()},
                     {"wgm", variant.tunable},
                     {"staggerU", variant.tunable},
                     {"useUniversalArgs", variant.arguments_version > 0}};
    if (since_72_) support["useSFC"] = false;
    return {{"name", name},
            {"kernelName", name},
            {"index", index},
            {"libraryLogicIndex", index},
            {"debugKernel", false},
            {"ideals", Value::object()},
            {"linearModel", Value::object()},
            {"problemType", type_},
            {"hardwarePredicate", OnTarget(family_.target)},
            {"problemPredicate", Test("And", Predicates(variant))},
            {"taskPredicate", {{"type", "WorkspaceCheck"}}},
            {"sizeMapping", SizeMapping(variant, name)},
            {"internalArgsSupport", support}};
  }

 private:
  static constexpr int kThreads = 256;
  static constexpr int kWaveTileArea = 4;

  int waves() const { return kThreads / FindTarget(family_.target)->wavefront_size; }
  static int Stores(const Variant& variant) { return variant.tile_m * variant.tile_n / kThreads; }

  Value Predicates(const Variant& variant) const {
    Value tests = TypeTests(type_);
    const auto add = [&tests](const char* type, const Value& value) {
      tests.push_back(Test(type, value));
    };
    const auto add_indexed = [&](const char* type, const Value& value, int index = 0) {
      add(type, value);
      tests.back()["index"] = index;
    };
    add("OperationIdentifierEqual", Operation(family_));
    add("AmaxDCheck", false);
    if (family_.half) {
      add("BiasDataTypeWhiteList", type_["biasDataTypeWhiteList"]);
      add("BiasSrcWhiteList", type_["biasSrcWhiteList"]);
      add("ActivationEnumWhiteList", {"None", "Gelu", "Relu", "Silu", "Clamp"});
      if (since_72_) tests.back()["value"].push_back("Sigmoid");
    }
    const bool m_contiguous = !family_.transpose_a;
    add("LeadingFree0SizesGreaterOrEqual", m_contiguous ? variant.read_width : 1);
    if (variant.multiple_k > 1) add_indexed("BoundSizeMultiple", variant.multiple_k, -1);
    add("BufferLoadOffsetLimitCheck",
        {{"ShiftPtrElemA", m_contiguous && variant.read_width > 1 ? variant.read_width : 0},
         {"ShiftPtrElemB", 0},
         {"DUorMT0", m_contiguous ? variant.depth : variant.tile_m},
         {"DUorMT1", variant.tile_n}});
    add("BufferLoadOffsetLimitCheck_Beta", variant.tile_n);
    add("BufferStoreOffsetLimitCheck", variant.tile_n);
    add("WorkgroupMappingXCCCheck", {variant.xcc, -1});
    if (variant.stream_k()) return tests;
    add("GlobalSplitUCheckMinK", {32, variant.split});
    if (variant.arguments_version > 0) {
      add_indexed("WorkgroupNumberCheck", {variant.tile_m, variant.tile_n, variant.split});
    }
    if (variant.accumulation == kMultipleBufferSingleKernel) {
      add_indexed("SynchronizerSizeCheck", {variant.tile_m, variant.tile_n, kWaveTileArea,
                                            Stores(variant), waves(), variant.split});
    }
    return tests;
  }

  Value SizeMapping(const Variant& variant, const std::string& name) const {
    Value sizes = Value::parse(R"({
      "workGroup": [32, 8, 1], "threadTile": [1, 1], "matrixInstruction": [16, 16, 16, 1],
      "grvwB": 1, "gwvwC": 1, "gwvwD": 1, "staggerU": 32, "staggerUMapping": 0,
      "staggerStrideShift": 2, "globalSplitUPGR": 16, "packBatchDims": 0, "magicDivAlg": 2,
      "streamKAtomic": 0, "sourceKernel": false, "workspaceSizePerElemC": 4,
      "workspaceSizePerElemBias": 0, "activationFused": true, "workGroupMappingXCCGroup": -1,
      "globalSplitUCoalesced": false, "globalSplitUWorkGroupMappingRoundRobin": false,
      "PrefetchGlobalRead": 2, "MathClocksUnrolledLoop": 0})");
    sizes.update({{"waveNum", waves()},
                  {"macroTile", {variant.tile_m, variant.tile_n, 1}},
                  {"depthU", variant.depth},
                  {"grvwA", variant.read_width},
                  {"globalSplitU", variant.split},
                  {"globalAccumulation", static_cast<int>(variant.accumulation)},
                  {"streamK", variant.stream_k() ? 3 : 0},
                  {"workGroupMapping", variant.mapping},
                  {"workGroupMappingXCC", variant.xcc},
                  {"CUOccupancy", variant.occupancy},
                  {"nonTemporalA", variant.non_temporal_a},
                  {"nonTemporalB", variant.non_temporal_b},
                  {"CustomKernelName", variant.handwritten ? name : ""},
                  {"synchronizerSizePerWG", kWaveTileArea * Stores(variant) * waves()}});
    return sizes;
  }

  const Family& family_;
  const Value type_;
  const bool since_72_;
};

// Returns a table whose rows name the solutions in turn. A grid has each size twice, and enough
// rows for the order of equal ones to depend on how they are sorted.
Value Matching(const char* distance, const std::vector<int>& extents, int copies, int first,
               int count) {
  Value table = {{"type", "Matching"}, {"distance", distance}};
  for (const char* property : {"FreeSizeA", "FreeSizeB", "BatchSize", "BoundSize"}) {
    table["properties"].push_back({{"type", property}, {"index", 0}});
  }
  int turn = 0;
  for (const int m : extents) {
    for (const int n : extents) {
      for (int row = 0; row < 2 * copies; ++row) {
        const int k = row < copies ? 256 : 8192;
        table["table"].push_back(
            {{"key", {m, n, 1, k}}, {"index", first + turn++ % count}, {"speed", 0.0}});
      }
    }
  }
  return table;
}

absl::Status WritePacked(const std::string& folder, const std::string& stem, const Value& value) {
  std::string bytes;
  Value::to_msgpack(value, bytes);
  return WriteFileAtomically(absl::StrCat(folder, "/", stem, ".dat"), bytes);
}

}  // namespace

absl::Status WriteFixture(const std::string& folder, const std::string& profile) {
  if (profile != "7.1" && profile != "7.2") {
    return absl::InvalidArgumentError("the fixture is written for the profile 7.1 or 7.2");
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return SystemError(folder, error.value());

  std::map<std::string, std::map<std::string, Value>> rows;  // By target and operation.
  // The mapping's keys are the shards' first indices. JSON has no such keys, so it is packed here.
  const std::vector<Family> families = Families();
  constexpr int kSmallMap = 0x80;
  std::string mapping(1, static_cast<char>(kSmallMap + families.size()));
  int index = 1;
  for (const Family& family : families) {
    const int first = index;
    const auto count = static_cast<int>(family.variants.size());
    const std::string stem = absl::StrCat("TensileLibrary_", first, "_", family.target);
    const SolutionWriter writer(family, profile == "7.2");
    Value shard;
    for (const Variant& variant : family.variants)
      shard["solutions"].push_back(writer.Write(variant, index++));
    // A solution belongs to one table, so the exact sizes get one of their own.
    const int exact = index++;
    shard["solutions"].push_back(writer.Write(family.variants.front(), exact));
    shard["library"] =
        Rows("Problem",
             {When({{"type", "EqualityMatching"}}, Matching("Equality", {512, 4096}, 1, exact, 1)),
              When(Always(), Matching("GridBased", {16, 256, 2048, 16384}, 2, first, count))});
    GEMMLOGIC_RETURN_IF_ERROR(WritePacked(folder, stem, shard));
    rows[family.target][Operation(family)].push_back(
        When(Test("And", TypeTests(TypeOf(family))), Test("Placeholder", stem)));
    Value::to_msgpack(first, mapping);
    Value::to_msgpack(stem, mapping);
  }
  for (const auto& [target, operations] : rows) {
    Value map = {{"type", "ProblemMap"}, {"property", {{"type", "OperationIdentifier"}}}};
    for (const auto& [operation, types] : operations) {
      map["map"][operation] =
          Rows("Problem", Value::array({When(Always(), Rows("Problem", types))}));
    }
    const Value library = Rows("Hardware", Value::array({When(OnTarget(target), map)}));
    GEMMLOGIC_RETURN_IF_ERROR(WritePacked(folder, "TensileLibrary_lazy_" + target,
                                          {{"solutions", Value::array()}, {"library", library}}));
  }
  return WriteFileAtomically(folder + "/TensileLiteLibrary_lazy_Mapping.dat", mapping);
}

}  // namespace gemmlogic::conform
