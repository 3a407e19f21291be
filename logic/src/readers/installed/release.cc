// Tells which release of hipBLASLt wrote an installed library.
//
// No file holds a version, but each release serialises a solution with a fixed set of keys. So one
// solution of each architecture's smallest shard is looked at, whatever the caller goes on to ask.
// The newest marker that it has names the release. Its other keys then have to fit that release.
//
// For example, a solution with a taskPredicate and with useSFC among its internalArgsSupport is of
// 7.2. If its sizeMapping also has DirectToVgprA, which 7.2 never writes, then 7.2 is only the
// nearest release, and the result has a doubt that names the key.
#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/shard_layout.h"
#include "readers/installed/stored_predicate.h"

namespace gemmlogic {
namespace {

using installed::Packed;

// The lists of keys are separated by spaces, and name what a release adds to the one before it.
struct Release {
  absl::string_view profile;
  bool (*marks)(Packed solution);
  absl::string_view size_keys;
  absl::string_view support_keys;
  absl::string_view type_keys;
  // Whether every solution has all the keys of the size mapping so far.
  bool writes_every_size_key = true;
};

constexpr Release kReleases[] = {
    {.profile = "2024",
     .marks = [](Packed /*solution*/) { return true; },
     .size_keys =
         "CustomKernelName activationFused depthU globalAccumulation globalSplitU "
         "globalSplitUCoalesced globalSplitUPGR globalSplitUWorkGroupMappingRoundRobin grvwA grvwB "
         "gwvwC gwvwD macroTile magicDivAlg matrixInstruction packBatchDims sourceKernel "
         "staggerStrideShift staggerU staggerUMapping streamK streamKAtomic threadTile waveNum "
         "workGroup workGroupMapping workGroupMappingXCC workGroupMappingXCCGroup "
         "workspaceSizePerElemBias workspaceSizePerElemC",
     .support_keys = "gsu staggerU useUniversalArgs version wgm",
     .type_keys =
         "aType activationArgLength activationComputeDataType activationNoGuard activationType "
         "bType biasDataTypeWhiteList biasSrcWhiteList cType computeInputType computeType dType "
         "eType f32XdlMathOp groupedGemm highPrecisionAccumulate operationIdentifier outputAmaxD "
         "sparse stridedBatched supportDeviceUserArguments transA transB useBeta useBias useE "
         "useGradient useInitialStridesAB useInitialStridesCD useScaleAB useScaleAlphaVec "
         "useScaleCD"},
    {.profile = "6.4",
     .marks = [](Packed solution) { return solution["problemType"]["swizzleTensorA"].present(); },
     .type_keys = "swizzleTensorA swizzleTensorB"},
    {.profile = "7.1",
     .marks = [](Packed solution) { return solution["taskPredicate"].present(); },
     .size_keys = "CUOccupancy MathClocksUnrolledLoop PrefetchGlobalRead nonTemporalA nonTemporalB "
                  "synchronizerSizePerWG"},
    {.profile = "7.2",
     .marks = [](Packed solution) { return solution["internalArgsSupport"]["useSFC"].present(); },
     .support_keys = "useSFC"},
    {.profile = "2026",
     .marks = [](Packed solution) { return solution["customKernel"].present(); },
     .size_keys =
         "DirectToLdsA DirectToLdsB DirectToVgprA DirectToVgprB ExpertSchedulingMode LocalSplitU "
         "NonTemporalD NumLoadsCoalescedA NumLoadsCoalescedB SourceSwap "
         "UnrollLoopSwapGlobalReadOrder VectorWidthA VectorWidthB WaveGroup "
         "WaveSeparateGlobalReadA WaveSeparateGlobalReadB WavefrontSize adaptiveGemmGSUA "
         "adaptiveGemmNTAB clusterDim customMainLoopScheduling hasTemporalHint packSummationDims "
         "persistentKernel persistentKernelAlongBatch prefetchAcrossPersistent streamKForceDPOnly "
         "temporalHintA temporalHintB tileProcessingStrategy useSubtileImpl workAssignment",
     .support_keys = "perTileExtraIters persistentLoopArgsVersion",
     .type_keys = "computeInputTypeA computeInputTypeB fusedGemmA2A gateResidualDataTypeWhiteList "
                  "metadataLayout mxBlockA mxBlockB mxScaleFormat mxTypeA mxTypeB useGateResidual",
     .writes_every_size_key = false},
};

// This is the only release whose shards may have a format_version.
constexpr const Release* kVersioned = &kReleases[4];
constexpr const Release* kFirstWithMapping = &kReleases[2];

struct Block {
  absl::string_view name;
  absl::string_view Release::* keys;
};

constexpr Block kSizes = {"sizeMapping", &Release::size_keys};
constexpr Block kBlocks[] = {
    kSizes, {"internalArgsSupport", &Release::support_keys}, {"problemType", &Release::type_keys}};

// So many of an architecture's smallest shards are tried for one that can be read.
constexpr size_t kShardsTried = 8;

std::set<absl::string_view> KeysOf(const Release* release, const Block& block) {
  std::set<absl::string_view> keys;
  for (const Release* each = kReleases; each <= release; ++each) {
    for (absl::string_view key : absl::StrSplit(each->*block.keys, ' ', absl::SkipEmpty())) {
      keys.insert(key);
    }
  }
  return keys;
}

// Returns what speaks against `release` in the solution, or an empty string if nothing does.
std::string Misfit(Packed solution, const Release* release) {
  for (const Block& block : kBlocks) {
    const std::set<absl::string_view> known = KeysOf(release, block);
    std::optional<absl::string_view> extra;
    solution[block.name].ForEachMember([&](absl::string_view key, Packed /*value*/) {
      if (!extra && !known.contains(key)) extra = key;
    });
    if (extra) {
      return absl::StrCat("its ", block.name, " has the key ", Quoted(*extra), ", which that of ",
                          release->profile, " lacks");
    }
  }
  if (!release->writes_every_size_key) return "";
  for (const absl::string_view key : KeysOf(release, kSizes)) {
    if (solution[kSizes.name][key].present()) continue;
    return absl::StrCat("its ", kSizes.name, " lacks the key ", Quoted(key), ", which that of ",
                        release->profile, " has");
  }
  return "";
}

// What one architecture's files say.
struct Evidence {
  std::string architecture;
  const Release* release;
  std::string misfit;
  absl::string_view other_product;
};

// rocBLAS's generator tests for stochastic rounding in every solution, and hipBLASLt's in none.
absl::string_view OtherProductOf(Packed solution) {
  for (const auto& predicate : installed::Conjuncts(solution["problemPredicate"])) {
    if (predicate.name == "StochasticRounding") return "rocBLAS";
  }
  return solution["problemType"]["sparse"].integer().value_or(0) != 0 ? "hipSPARSELt" : "";
}

// This asks far less of an index than ReadShardIndex() does, and is quicker by as much.
void CollectShardNames(Packed value, std::set<absl::string_view>& names) {
  if (value["type"].text() == "Placeholder") names.insert(value["value"].text());
  for (const Packed item : value) CollectShardNames(item, names);
  value.ForEachMember([&](absl::string_view key, Packed member) {
    if (key != "predicate") CollectShardNames(member, names);
  });
}

// Returns the sizes and paths of the shards that are there. Files that the index does not name may
// be left over from another release.
absl::StatusOr<std::set<std::pair<uintmax_t, std::string>>> ShardsBySize(
    const InstalledIndex& index) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string bytes, ReadInstalledFile(index.path));
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto tree, installed::PackedTree::Parse(bytes));
  std::set<absl::string_view> names;
  CollectShardNames(tree.root(), names);
  std::set<std::pair<uintmax_t, std::string>> shards;
  for (const absl::string_view name : names) {
    if (name.find('/') != absl::string_view::npos) continue;
    const absl::StatusOr<std::string> file = FindShardFile(index, {std::string(name)});
    if (!file.ok()) continue;
    const std::string path = absl::StrCat(index.folder, "/", *file);
    std::error_code error;
    if (const uintmax_t size = std::filesystem::file_size(path, error); !error) {
      shards.emplace(size, path);
    }
  }
  return shards;
}

absl::StatusOr<Evidence> ExamineShard(const InstalledIndex& index, const std::string& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string bytes, ReadInstalledFile(path));
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto layout, installed::ShardLayout::Read(bytes));
  if (layout.runs().empty()) return absl::NotFoundError("it has no solution");
  const Packed solution = layout.runs().front().solutions.front();
  const Release* newest = kReleases;
  for (const Release& release : kReleases) {
    if (release.marks(solution) || (&release == kVersioned && layout.versioned())) {
      newest = &release;
    }
  }
  return Evidence{index.architecture, newest, Misfit(solution, newest), OtherProductOf(solution)};
}

std::optional<Evidence> Examine(const InstalledIndex& index) {
  const auto shards = ShardsBySize(index);
  if (!shards.ok()) return std::nullopt;
  size_t tried = 0;
  for (const auto& [size, path] : *shards) {
    absl::StatusOr<Evidence> evidence = ExamineShard(index, path);
    if (evidence.ok()) return *std::move(evidence);
    if (++tried == kShardsTried) break;
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<InstalledRelease> TellRelease(const std::string& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<InstalledIndex> indexes, FindInstalledIndexes(path));
  std::vector<Evidence> found;
  for (const InstalledIndex& index : indexes) {
    if (std::optional<Evidence> evidence = Examine(index)) found.push_back(*std::move(evidence));
  }
  if (found.empty()) return InstalledRelease{.doubt = "none of its small shards can be read"};

  // Where architectures disagree, the commonest release is taken, and of those the newest.
  const Evidence& chosen = *std::ranges::max_element(found, {}, [&](const Evidence& each) {
    return std::pair(std::ranges::count(found, each.release, &Evidence::release), each.release);
  });
  InstalledRelease result = {.other_product = chosen.other_product,
                             .needs_mapping = chosen.release >= kFirstWithMapping};
  GEMMLOGIC_ASSIGN_OR_RETURN(result.behavior, Behavior::Profile(chosen.release->profile));
  for (const Evidence& each : found) {
    result.doubt = each.release == chosen.release
                       ? each.misfit
                       : absl::StrCat("its files for ", chosen.architecture, " look like ",
                                      chosen.release->profile, ", and those for ",
                                      each.architecture, " like ", each.release->profile);
    if (!result.doubt.empty()) break;
  }
  return result;
}

}  // namespace gemmlogic
