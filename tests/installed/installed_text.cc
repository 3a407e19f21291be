#include "installed/installed_text.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "nlohmann/json.hpp"

namespace gemmlogic::test {
namespace {

using Json = nlohmann::ordered_json;

constexpr absl::string_view kOperation = "Contraction_l_Ailk_Bljk_Cijk_Dijk";

constexpr absl::string_view kSolution = R"({
  "index": $index, "name": "$kernel_SU0_WGM8", "kernelName": "$kernel",
  "problemType": {
    "operationIdentifier": "$operation", $inputs, "aType": "Half", "bType": "Half",
    "cType": "Half", "dType": "Half", "eType": "Half", "computeType": "Float", "useBeta": true,
    "useBias": 0, "biasSrcWhiteList": [3], "highPrecisionAccumulate": true,
    "activationType": "Hipblaslt_all", "activationComputeDataType": "Float",
    "outputAmaxD": $amax},
  "hardwarePredicate": $hardware,
  "problemPredicate": {"type": "And", "value": [$more $types,
    {"type": "AmaxDCheck", "value": $amax},
    {"type": "ActivationEnumWhiteList", "value": ["None", "Gelu", "Relu"]},
    {"type": "LeadingFree0SizesGreaterOrEqual", "value": 4},
    {"type": "BufferLoadOffsetLimitCheck",
     "value": {"ShiftPtrElemA": 4, "ShiftPtrElemB": 0, "DUorMT0": 32, "DUorMT1": 128}},
    {"type": "GlobalSplitUCheckMinK", "value": [32, 1]},
    {"type": "WorkgroupMappingXCCCheck", "value": [1, -1]}]},
  $task
  "sizeMapping": {
    "waveNum": 4, "workGroup": [32, 8, 1], "macroTile": [$tile, 128, 1], "depthU": 32,
    "matrixInstruction": [16, 16, 16, 1], "grvwA": 4, "grvwB": 8, "staggerU": 0,
    "staggerStrideShift": 0, "globalSplitU": 1, "workGroupMapping": 8, "globalAccumulation": 2,
    "workspaceSizePerElemC": 4, "workspaceSizePerElemBias": 0, $schedule},
  "internalArgsSupport": {
    "version": 2, "gsu": true, "wgm": true, "staggerU": true, "useUniversalArgs": true}})";

constexpr absl::string_view kIndex = R"({"solutions": [], "library": {"type": "Hardware", "rows": [
  {"predicate": $hardware, "library": {
    "type": "ProblemMap", "property": {"type": "OperationIdentifier"}, "map": {"$operation": {
      "type": "Problem", "rows": [{"predicate": {"type": "TruePred"}, "library": {
        "type": "Problem", "rows": [{"predicate": {"type": "And", "value": [$types]},
                                     "library": {"type": "Placeholder", "value": "$shard"}}]}}]}}}}]}})";

std::string Stem(const InstalledText& library) {
  return absl::StrCat("TensileLibrary_HH_HH_HA_", library.architecture);
}

std::string Filled(absl::string_view text, const InstalledText& library, const Edits& edits) {
  const bool recent = library.recent;
  std::string filled = absl::StrReplaceAll(
      text,
      {{"$operation", kOperation},
       {"$shard", Stem(library)},
       {"$hardware", absl::StrCat(R"({"type": "AMDGPU", "value": {"type": "Processor", "value": ")",
                                  library.architecture, "\"}}")},
       {"$types",
        absl::StrCat(R"({"type": "TypesEqual", "value": ["Half", "Half", "Half", "Half", )",
                     recent ? R"("Half", "Half"]},)" : R"("Half"]},)",
                     R"({"type": "HighPrecisionAccumulate", "value": true},
                                  {"type": "Activation", "value": "Hipblaslt_all"},
                                  {"type": "ActivationComputeType", "value": "Float"})")},
       {"$inputs", recent ? R"("computeInputTypeA": "Half", "computeInputTypeB": "Half")"
                          : R"("computeInputType": "Half")"},
       {"$task",
        recent ? R"("taskPredicate": {"type": "WorkspaceCheck"}, "customKernel": {},)" : ""},
       {"$schedule", recent ? R"("tileProcessingStrategy": "None", "workAssignment": "StaticGrid")"
                            : R"("streamK": 0, "CustomKernelName": "")"}});
  for (const auto& [from, to] : edits) {
    EXPECT_NE(absl::StrReplaceAll({{from, to}}, &filled), 0) << from;
  }
  return filled;
}

std::string SolutionJson(const InstalledText::Solution& solution) {
  return absl::StrReplaceAll(kSolution,
                             {{"$index", absl::StrCat(solution.index)},
                              {"$kernel", absl::StrCat("Cijk_Ailk_Bljk_HHS_BH_MT", solution.tile_m,
                                                       "x128x32_MI16x16x1_SN_", solution.tokens)},
                              {"$tile", absl::StrCat(solution.tile_m)},
                              {"$amax", solution.amax ? "true" : "false"},
                              {"$more", solution.more_predicates}});
}

Json TableJson(const InstalledText& library) {
  Json table = {{"type", library.library_type}, {"table", Json::array()}};
  if (library.library_type == "Prediction" || library.library_type == "FreeSize") {
    for (const InstalledText::Solution& solution : library.solutions) {
      const Json index = solution.index;
      table["table"].push_back(library.library_type == "FreeSize" ? Json{{"index", index}} : index);
    }
    return table;
  }
  table["type"] = "Matching";
  table["distance"] = library.library_type;
  for (const char* property : {"FreeSizeA", "FreeSizeB", "BatchSize", "BoundSize"}) {
    for (int bounds = library.library_type == "Range" ? 2 : 1; bounds > 0; --bounds) {
      table["properties"].push_back({{"type", property}, {"index", 0}});
    }
  }
  for (const InstalledText::Row& row : library.rows) {
    table["table"].push_back({{"key", row.size}, {"index", row.index}});
  }
  return table;
}

void MoveSolutionsToBlob(Json& shard) {
  std::vector<uint8_t> blob;
  for (const Json& solution : shard["solutions"]) {
    const size_t offset = blob.size();
    Json::to_msgpack(solution, blob);
    for (const Json& number : {solution["index"], Json(offset), Json(blob.size() - offset)}) {
      shard["solutions_index"].push_back(number);
    }
  }
  shard.erase("solutions");
  shard["solutions_blob"] = Json::binary(blob);
}

std::string Packed(const Json& value, bool compressed) {
  std::string bytes;
  Json::to_msgpack(value, bytes);
  return compressed ? Compress(bytes) : bytes;
}

}  // namespace

std::string InstalledText::ShardName() const {
  return absl::StrCat(Stem(*this), compressed ? ".dat.zlib" : ".dat");
}

std::string InstalledText::IndexName() const {
  return absl::StrCat("TensileLibrary_lazy_", architecture, compressed ? ".dat.zlib" : ".dat");
}

std::string InstalledText::Shard() const {
  const std::string text = absl::StrCat(
      blob ? R"({"format_version": 2, "solutions_index": [], )" : "{", R"("solutions": [)",
      absl::StrJoin(solutions, ",",
                    [](std::string* out, const Solution& one) { *out += SolutionJson(one); }),
      R"(], "library": {"type": "Problem", "rows": [{"predicate": {"type": "TruePred"}, "library": )",
      TableJson(*this).dump(), "}]}}");
  Json shard = Json::parse(Filled(text, *this, shard_edits));
  if (blob) MoveSolutionsToBlob(shard);
  return Packed(shard, compressed);
}

std::string InstalledText::Index() const {
  return Packed(Json::parse(Filled(kIndex, *this, index_edits)), compressed);
}

std::string InstalledText::Install(const TempDir& root, absl::string_view folder) const {
  root.Write(absl::StrCat(folder, "/", IndexName()), Index());
  root.Write(absl::StrCat(folder, "/", ShardName()), Shard());
  return root / folder;
}

std::string Compress(absl::string_view bytes, size_t times) {
  z_stream stream = {};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
  std::string compressed;
  std::array<char, 4096> buffer;
  for (size_t round = 1; round <= times; ++round) {
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    do {
      stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream.avail_out = buffer.size();
      deflate(&stream, round == times ? Z_FINISH : Z_NO_FLUSH);
      compressed.append(buffer.data(), buffer.size() - stream.avail_out);
    } while (stream.avail_out == 0);
  }
  deflateEnd(&stream);
  return compressed;
}

}  // namespace gemmlogic::test
