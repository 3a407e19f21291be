// An installed hipBLASLt to the model. Part of gemmlogic::readers. All of it is thread-safe.
//
// Each architecture has an index, whose rows send a device and a problem type to a shard. A shard
// holds the solutions and their tables. Both are MessagePack, maybe inside a zlib stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic {

// Where the index of one architecture is.
struct InstalledIndex {
  // That of the index's name, or of its folder if that is for a stepping such as gfx1250v0.
  std::string architecture;
  // The folder that holds its shards and code objects.
  std::string folder;
  // The index file itself.
  std::string path;
};

// Returns whether `path` is meant to be an installed library, sound or not: one of its files, its
// folder, the folder above those of its architectures, or a prefix such as /opt/rocm.
bool IsInstalledLibrary(const std::string& path);

// Returns the indexes of the installed library at `path`, sorted by architecture. It is an error if
// there is none.
absl::StatusOr<std::vector<InstalledIndex>> FindInstalledIndexes(const std::string& path);

// The release of hipBLASLt that an installed library's files point to.
struct InstalledRelease {
  // The behaviour of the nearest profile.
  Behavior behavior;
  // Why the library may be of another release than that. It is empty if nothing suggests so.
  std::string doubt;
  // "rocBLAS" or "hipSPARSELt" if the files are that library's, which has the same layout.
  absl::string_view other_product;
  // Whether the release fails without a mapping file: see ShardMapping.
  bool needs_mapping = false;
};

// Tells the release of the installed library at `path` from one solution of each architecture.
// Files that cannot be read are passed over, and without any the result is the default behaviour
// with a doubt. The errors are those of FindInstalledIndexes().
absl::StatusOr<InstalledRelease> TellRelease(const std::string& path);

// One row of an index: the tests on the device and the problem type that lead to a shard.
struct IndexRow {
  size_t order = 0;  // Its place in the index, which is the order of the search.
  // The devices and problems that the row serves. The problem type has only what the row tests, and
  // is empty if that is not understood.
  LogicHeader header;
  // The PerfMetric that the row is for, or empty if the index names none.
  std::string perf_metric;
  // These hold the row's tests on the device and on the problem type, as they are stored.
  std::vector<Parameter> hardware_tests;
  std::vector<Parameter> type_tests;
  // An error that names what is not understood of the row, or OK. Such a row matches at most what
  // `header` does.
  absl::Status status;
  // Whether the row tests for a data type that is not known. It then matches no problem at all.
  bool unknown_data_type = false;
};

// One file of solutions and tables, with the rows of the index that lead to it.
struct Shard {
  std::string name;  // The name of its file, without an extension.
  std::vector<IndexRow> rows;
};

// Returns the name of the shard's file in the folder of `index`, or an error if it is not there.
absl::StatusOr<std::string> FindShardFile(const InstalledIndex& index, const Shard& shard);

// Returns the MessagePack in `content`, inflating it if `path` names a compressed file. It is an
// error if that is damaged or passes limits::kDecompressedBytes.
absl::StatusOr<std::string> Unpacked(absl::string_view path, std::string content);

// Returns the MessagePack in the file at `path`, as Unpacked() does. An error names the file.
absl::StatusOr<std::string> ReadInstalledFile(const std::string& path);

// Returns the path of the mapping file that hipBLASLt reads with `index`: the architecture's own,
// or else the one that all share. The result is empty if there is neither.
std::optional<std::string> FindMappingFile(const InstalledIndex& index);

// The content of a mapping file, which tells hipBLASLt where to look for a solution's index.
class ShardMapping {
 public:
  // Reads the file at `path`, and names it in any error.
  static absl::StatusOr<ShardMapping> Read(const std::string& path);

  // Returns the name of the shard that `index` leads to, or an empty string if it leads to none.
  absl::string_view ShardOf(int64_t index) const;

 private:
  std::map<int64_t, std::string> shards_;
};

// Returns the shards that an index names. An error does not name the file.
absl::StatusOr<std::vector<Shard>> ReadShardIndex(absl::string_view msgpack,
                                                  const ReadOptions& options);

// Does the same for the content of `index`, whose rows serve a stepping if its folder is for one.
absl::StatusOr<std::vector<Shard>> ReadShardIndex(const InstalledIndex& index,
                                                  absl::string_view msgpack,
                                                  const ReadOptions& options);

// Reads a shard, and calls `take` for each run of solutions that have one problem type and one
// table. The run comes as a file without faults called `file_name`, which does not outlive the
// call, beside the row that leads to it. Its solutions have their global indices, and as settings
// all that is known of them.
//
// The first error of `take` ends the reading and is returned. A predicate or library type that the
// model cannot stand for is an error that names it, but not the file.
absl::Status ReadShard(const Shard& shard, const std::string& file_name, absl::string_view msgpack,
                       const ReadOptions& options,
                       absl::FunctionRef<absl::Status(const IndexRow&, const LogicFile&)> take);

}  // namespace gemmlogic
