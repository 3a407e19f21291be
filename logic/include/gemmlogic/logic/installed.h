// An installed hipBLASLt to the model. Part of gemmlogic::readers. All of it is thread-safe.
//
// Each architecture has an index, whose rows send a device and a problem type to a shard. A shard
// holds the solutions and their tables. Both are MessagePack, maybe inside a zlib stream.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic {

struct InstalledIndex {
  std::string architecture;
  std::string folder;  // Its shards and code objects are here.
  std::string path;
};

// Whether `path` is meant to be an installed library, sound or not: one of its files, its folder,
// the folder above those of its architectures, or a prefix such as /opt/rocm.
bool IsInstalledLibrary(const std::string& path);
// At least one, by architecture.
absl::StatusOr<std::vector<InstalledIndex>> FindInstalledIndexes(const std::string& path);

struct IndexRow {
  size_t order = 0;  // Its place in the index, which is the order of the search.
  // Its problem type has only what the row tests, and is empty if that is not understood.
  LogicHeader header;
  std::string perf_metric;
  // What it tests, as stored.
  std::vector<Parameter> hardware_tests;
  std::vector<Parameter> type_tests;
  // Names what is not understood of it. Such a row matches at most what `header` does.
  absl::Status status;
  bool unknown_data_type = false;  // Then it matches no problem at all.
};

struct Shard {
  std::string name;  // Without an extension.
  std::vector<IndexRow> rows;
};

// The name of the shard's file beside the index. An error if there is none.
absl::StatusOr<std::string> FindShardFile(const InstalledIndex& index, const Shard& shard);

// The MessagePack in the content of a file called `path`, within limits::kDecompressedBytes.
absl::StatusOr<std::string> Unpacked(absl::string_view path, std::string content);

// The errors of these two do not name the file.
absl::StatusOr<std::vector<Shard>> ReadShardIndex(absl::string_view msgpack,
                                                  const ReadOptions& options);

// Hands `take` each run of solutions that have one problem type and one table, as a file without
// faults called `file_name`, with the row that leads to it. Its solutions have their global
// indices, and as settings all that is known of them. It does not outlive the call. A predicate
// or library type that the model cannot stand for is an error that names it.
absl::Status ReadShard(const Shard& shard, const std::string& file_name, absl::string_view msgpack,
                       const ReadOptions& options,
                       absl::FunctionRef<absl::Status(const IndexRow&, const LogicFile&)> take);

}  // namespace gemmlogic
