// Clang's offload bundles. All numbers are little-endian.
//
// A bundle is its magic, a 64-bit count, and for each entry a 64-bit offset, size and length of its
// id, followed by the id. A shard's bundle has two entries:
//
//   4096, 0,        30, "host-x86_64-unknown-linux-gnu-"
//   4096, 28615512, 31, "hipv4-amdgcn-amd-amdhsa--gfx90a"
//
// A compressed bundle is "CCOB", a 16-bit version, a 16-bit method, sizes, 8 bytes of the content's
// MD5 digest, and then one zlib or zstd stream. The sizes depend on the version:
//
//   1   32 bits: the content's
//   2   32 bits each: the file's, then the content's   (hipBLASLt 7.1)
//   3   64 bits each: the same                         (hipBLASLt 7.2)
#include <zlib.h>
#include <zstd.h>

#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "code_object/layers.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::code_object {
namespace {

constexpr uint16_t kZlibMethod = 0;
constexpr uint16_t kZstdMethod = 1;
// Neither method makes more bytes than this out of one.
constexpr uint64_t kLargestRatio = 32'768;
constexpr absl::string_view kGpuTriple = "-amdgcn-amd-amdhsa-";
constexpr absl::string_view kHeader = "its header";

absl::StatusOr<uint64_t> TakeSize(absl::string_view bytes, uint64_t& offset, uint16_t version) {
  if (version == 3) return Take<uint64_t>(bytes, offset, kHeader);
  return Take<uint32_t>(bytes, offset, kHeader);
}

// Returns how many bytes the stream gave.
absl::StatusOr<uint64_t> Expand(uint16_t method, absl::string_view stream, char* to, size_t room) {
  const auto failure = [](absl::string_view cause) {
    return absl::DataLossError(absl::StrCat("truncated or damaged: it does not unpack: ", cause));
  };
  if (method == kZstdMethod) {
    const size_t size = ZSTD_decompress(to, room, stream.data(), stream.size());
    if (ZSTD_isError(size) != 0) return failure(ZSTD_getErrorName(size));
    return size;
  }
  uLongf size = room;
  const int result = uncompress(reinterpret_cast<Bytef*>(to), &size,
                                reinterpret_cast<const Bytef*>(stream.data()), stream.size());
  if (result != Z_OK) return failure(zError(result));
  return size;
}

}  // namespace

absl::StatusOr<OwnedBytes> Decompress(absl::string_view compressed) {
  uint64_t offset = kCompressedMagic.size();
  GEMMLOGIC_ASSIGN_OR_RETURN(const uint16_t version, Take<uint16_t>(compressed, offset, kHeader));
  GEMMLOGIC_ASSIGN_OR_RETURN(const uint16_t method, Take<uint16_t>(compressed, offset, kHeader));
  if (version < 1 || version > 3 || (method != kZlibMethod && method != kZstdMethod)) {
    return absl::UnimplementedError(absl::StrCat(
        "damaged, or too new: a compressed bundle of version ", version, " and method ", method));
  }
  if (version > 1) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const uint64_t file_size, TakeSize(compressed, offset, version));
    if (file_size > compressed.size()) {
      return absl::DataLossError(
          absl::StrCat("truncated: it has ", compressed.size(), " of its ", file_size, " bytes"));
    }
    compressed = compressed.substr(0, file_size);
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const uint64_t size, TakeSize(compressed, offset, version));
  GEMMLOGIC_ASSIGN_OR_RETURN(const uint64_t digest, Take<uint64_t>(compressed, offset, kHeader));
  if (size > limits::kCodeObjectBytes || size / kLargestRatio > compressed.size()) {
    return absl::ResourceExhaustedError(
        absl::StrCat("damaged, or too large: it claims to unpack to ", size, " bytes"));
  }

  // The memory is not cleared, so a size that is only claimed takes none.
  const std::shared_ptr<char[]> content(new char[size]);
  GEMMLOGIC_ASSIGN_OR_RETURN(const uint64_t expanded,
                             Expand(method, compressed.substr(offset), content.get(), size));
  const absl::string_view bytes(content.get(), expanded);
  if (expanded != size || ShortMd5(bytes) != digest) {
    return absl::DataLossError("damaged: what it unpacks to does not match its size and checksum");
  }
  return OwnedBytes{bytes, content};
}

absl::StatusOr<std::vector<TargetCode>> ReadBundle(absl::string_view bundle) {
  constexpr absl::string_view kDirectory = "its bundle's directory";
  struct Entry {
    uint64_t offset, size, id_size;
  };
  uint64_t offset = kBundleMagic.size();
  GEMMLOGIC_ASSIGN_OR_RETURN(const uint64_t count, Take<uint64_t>(bundle, offset, kDirectory));
  if (count > limits::kBundleEntries) {
    return absl::ResourceExhaustedError(
        absl::StrCat("damaged, or too large: its bundle claims ", count, " entries"));
  }
  std::vector<TargetCode> targets;
  uint64_t total_size = 0;
  for (uint64_t i = 0; i < count; ++i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Entry entry, Take<Entry>(bundle, offset, kDirectory));
    GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view id,
                               Slice(bundle, offset, entry.id_size, kDirectory));
    offset += id.size();
    GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view elf,
                               Slice(bundle, entry.offset, entry.size, "an entry of its bundle"));
    total_size += elf.size();
    if (total_size > bundle.size()) return absl::DataLossError("damaged: its entries overlap");
    if (!absl::StrContains(id, kGpuTriple)) continue;

    GEMMLOGIC_ASSIGN_OR_RETURN(TargetCode code, ReadElf(elf));
    // The runtime picks an entry by its label, and then judges the ELF file by its own header.
    const size_t label = id.find("gfx");
    if (label == absl::string_view::npos ||
        TargetOf(id.substr(label)) != TargetOf(code.target_id)) {
      return absl::DataLossError(absl::StrCat("damaged: its code for ", code.target_id,
                                              " is labelled ", absl::CHexEscape(id.substr(0, 80))));
    }
    targets.push_back(std::move(code));
  }
  return targets;
}

}  // namespace gemmlogic::code_object
