// Reads an index. It is a tree whose levels test the hardware, the operation, the performance
// metric and the problem type, and whose leaves name shards. Each way from the root to a leaf is
// one row.
#include <algorithm>
#include <limits>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "gemmlogic/internal/perf_metrics.h"
#include "gemmlogic/internal/stepping.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/logic_writer.h"
#include "readers/installed/packed.h"
#include "readers/installed/stored_predicate.h"
#include "readers/installed/stored_type.h"

namespace gemmlogic {
namespace {

using installed::Conjuncts;
using installed::Packed;
using installed::StoredPredicate;
using installed::Unknown;

// What the predicates on the way down to a row have said.
struct Way {
  IndexRow row;
  absl::string_view operation;
  std::map<absl::string_view, Packed> type_fields;
};

template <typename Number>
bool ReadPositive(Packed value, Number& number) {
  const int64_t stored = value.integer().value_or(0);
  if (stored <= 0 || stored > std::numeric_limits<Number>::max()) return false;
  number = static_cast<Number>(stored);
  return true;
}

bool ReadChipIds(const StoredPredicate& predicate, std::vector<uint16_t>& ids) {
  std::vector<uint16_t> read;
  if (predicate.name == "PciChipId" && !ReadPositive(predicate.value, read.emplace_back())) {
    return false;
  }
  for (const Packed choice : predicate.value) {
    if (choice["type"].text() != "PciChipId") return false;
    if (!ReadPositive(choice["value"], read.emplace_back())) return false;
  }
  if (read.empty() || !ids.empty()) return false;
  ids = std::move(read);
  return true;
}

bool ReadHardware(const StoredPredicate& predicate, LogicHeader& header) {
  if (predicate.name == "Processor") {
    header.architecture = std::string(predicate.value.text());
    return true;
  }
  if (predicate.name == "CUCount") return ReadPositive(predicate.value, header.cu_count);
  return (predicate.name == "PciChipId" || predicate.name == "Or") &&
         ReadChipIds(predicate, header.chip_ids);
}

void FollowHardware(const StoredPredicate& predicate, Way& way) {
  if (ReadHardware(predicate, way.row.header)) {
    way.row.hardware_tests.push_back({std::string(predicate.name), predicate.value.ToString()});
  } else {
    way.row.status.Update(Unknown("hardware predicate", predicate.name));
  }
}

void FollowProblem(const StoredPredicate& predicate, Way& way) {
  const bool tests_type = ForEachTestedField(predicate, [&](absl::string_view field, Packed value) {
    way.type_fields[field] = value;
    way.row.type_tests.push_back({std::string(field), value.ToString()});
  });
  if (tests_type) return;
  if (std::ranges::count(kOtherPerfMetrics, predicate.name) != 0) {
    way.row.perf_metric = std::string(predicate.name);
    return;
  }
  // A fused all-to-all row tests the batch too, and so does each of its solutions.
  if (predicate.name == "BatchSizeEqual" && way.type_fields["fusedGemmA2A"].integer() == 1) return;
  way.row.status.Update(Unknown("predicate", predicate.name));
}

size_t TextBytes(const std::vector<Parameter>& conditions) {
  size_t bytes = 0;
  for (const auto& [name, value] : conditions) bytes += name.size() + value.size();
  return bytes;
}

bool IsFileName(absl::string_view name) {
  return !name.empty() && std::all_of(name.begin(), name.end(),
                                      [](char c) { return absl::ascii_isgraph(c) && c != '/'; });
}

class IndexReader {
 public:
  explicit IndexReader(const ReadOptions& options) : options_(options) {}

  absl::Status Walk(Packed library, const Way& way) {
    if (TextBytes(way.row.hardware_tests) + TextBytes(way.row.type_tests) > limits::kIndexRowBytes)
      return TooLarge();
    const absl::string_view type = library["type"].text();
    if (type == "Placeholder") return AddRow(library["value"].text(), way);
    if (type == "ProblemMap") return WalkOperations(library, way);
    if (type != "Hardware" && type != "Problem") return Unknown("library type", type);
    if (!library["rows"].is_array()) return Unknown("list of rows", "");
    for (const Packed row : library["rows"]) {
      Way next = way;
      for (const StoredPredicate& predicate : Conjuncts(row["predicate"])) {
        (type == "Hardware" ? FollowHardware : FollowProblem)(predicate, next);
      }
      GEMMLOGIC_RETURN_IF_ERROR(Walk(row["library"], next));
    }
    return absl::OkStatus();
  }

  std::vector<Shard> shards() && { return std::move(shards_); }

 private:
  static absl::Status TooLarge() {
    return absl::ResourceExhaustedError("damaged, or too large: it has too many rows or tests");
  }

  absl::Status WalkOperations(Packed library, const Way& way) {
    const absl::string_view property = library["property"]["type"].text();
    if (property != "OperationIdentifier") return Unknown("property", property);
    if (!library["map"].is_map()) return Unknown("map of operations", "");
    absl::Status status;
    library["map"].ForEachMember([&](absl::string_view operation, Packed below) {
      if (!status.ok()) return;
      Way next = way;
      next.operation = operation;
      next.row.type_tests.push_back(
          {std::string(installed::kOperationField), std::string(operation)});
      status = Walk(below, next);
    });
    return status;
  }

  absl::Status AddRow(absl::string_view shard, Way way) {
    if (!IsFileName(shard)) return Unknown("shard name", shard);
    if (row_count_ == limits::kIndexRows) return TooLarge();
    way.row.order = row_count_++;
    const absl::Status interpreted = Interpret(way);
    for (const absl::string_view operand : {"aType", "bType", "dType"}) {
      const absl::string_view type = way.type_fields[operand].text();
      if (!type.empty() && !ParseTensileType(type)) way.row.unknown_data_type = true;
    }
    if (way.row.status.ok() || way.row.unknown_data_type) way.row.status = interpreted;
    const auto [place, is_new] = places_.try_emplace(shard, shards_.size());
    if (is_new) shards_.push_back({std::string(shard), {}});
    shards_[place->second].rows.push_back(std::move(way.row));
    return absl::OkStatus();
  }

  absl::Status Interpret(Way& way) const {
    LogicHeader& header = way.row.header;
    header.target = FindTarget(header.architecture);
    installed::LogicWriter writer;
    GEMMLOGIC_ASSIGN_OR_RETURN(
        const installed::LogicWriter::Slot type,
        WriteProblemType(
            way.operation, [&](absl::string_view field) { return way.type_fields[field]; },
            writer));
    const size_t stored_ids = header.chip_ids.size();
    header = std::move(writer).Interpret("", header, {type}, options_).header;
    if (!header.problem_type) return absl::DataLossError("damaged: a row has no valid type");
    if (options_.behavior.has(Switch::kChipIds) && header.chip_ids.size() != stored_ids) {
      return absl::UnimplementedError("predicate 'PciChipId' names a chip that is not known");
    }
    return absl::OkStatus();
  }

  const ReadOptions& options_;
  std::vector<Shard> shards_;
  absl::flat_hash_map<absl::string_view, size_t> places_;
  size_t row_count_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<Shard>> ReadShardIndex(absl::string_view msgpack,
                                                  const ReadOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto tree, installed::PackedTree::Parse(msgpack));
  Way top;
  top.row.header.architecture = std::string(kAnyArchitecture);
  IndexReader reader(options);
  GEMMLOGIC_RETURN_IF_ERROR(reader.Walk(tree.root()["library"], top));
  return std::move(reader).shards();
}

absl::StatusOr<std::vector<Shard>> ReadShardIndex(const InstalledIndex& index,
                                                  absl::string_view msgpack,
                                                  const ReadOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shard> shards, ReadShardIndex(msgpack, options));
  for (Shard& shard : shards) {
    for (IndexRow& row : shard.rows) {
      if (const Target* stepping = FindStepping(row.header.architecture, index.architecture)) {
        row.header.target = stepping;
        row.header.architecture = index.architecture;
      }
    }
  }
  return shards;
}

}  // namespace gemmlogic
