#define ZLIB_CONST
#include <zlib.h>

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/lfs_pointer.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "readers/installed/file_names.h"

namespace gemmlogic {
namespace {

// Runs through the stream without keeping it, so that a bomb or a damaged one takes no memory.
absl::StatusOr<size_t> InflatedSize(absl::string_view compressed) {
  z_stream stream = {};
  stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
  stream.avail_in = static_cast<uInt>(compressed.size());
  std::array<Bytef, size_t{1} << 16> scratch;
  int result = inflateInit(&stream);
  while (result == Z_OK && stream.total_out <= limits::kDecompressedBytes) {
    stream.next_out = scratch.data();
    stream.avail_out = scratch.size();
    result = inflate(&stream, Z_NO_FLUSH);
  }
  const std::string cause = stream.msg != nullptr ? stream.msg : zError(result);
  inflateEnd(&stream);

  if (stream.total_out > limits::kDecompressedBytes) {
    return absl::ResourceExhaustedError(absl::StrCat("damaged, or too large: it unpacks to over ",
                                                     limits::kDecompressedBytes >> 20, " MiB"));
  }
  if (result == Z_BUF_ERROR) return absl::DataLossError("truncated: its zlib stream has no end");
  if (result != Z_STREAM_END) {
    return absl::DataLossError(absl::StrCat("damaged, or not a zlib stream: ", cause));
  }
  return stream.total_out;
}

}  // namespace

absl::StatusOr<std::string> Unpacked(absl::string_view path, std::string content) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckNotLfsPointer(content));
  if (!absl::EndsWith(path, installed::kCompressedExtension)) return content;
  GEMMLOGIC_ASSIGN_OR_RETURN(uLongf size, InflatedSize(content));
  std::string bytes(size, '\0');
  const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                reinterpret_cast<const Bytef*>(content.data()), content.size());
  if (result != Z_OK) return absl::DataLossError(zError(result));
  return bytes;
}

absl::StatusOr<std::string> ReadInstalledFile(const std::string& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string content, ReadFile(path));
  absl::StatusOr<std::string> bytes = Unpacked(path, std::move(content));
  GEMMLOGIC_RETURN_IF_ERROR(Annotate(path, bytes.status()));
  return bytes;
}

}  // namespace gemmlogic
