// The readers of each layer of a code object. Their errors are those of CodeObject::Parse().
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "code_object/code_object.h"

namespace gemmlogic::code_object {

inline constexpr absl::string_view kElfMagic = "\177ELF";
inline constexpr absl::string_view kBundleMagic = "__CLANG_OFFLOAD_BUNDLE__";
inline constexpr absl::string_view kCompressedMagic = "CCOB";

// Returns `size` bytes at `offset`. If they pass the end of `bytes`, the error calls them `what`.
inline absl::StatusOr<absl::string_view> Slice(absl::string_view bytes, uint64_t offset,
                                               uint64_t size, absl::string_view what) {
  if (offset <= bytes.size() && size <= bytes.size() - offset) return bytes.substr(offset, size);
  return absl::DataLossError(absl::StrCat("truncated or damaged: ", what, " takes ", size,
                                          " bytes from byte ", offset, ", and there are ",
                                          bytes.size(), " in all"));
}

// Returns the record at `offset` and moves `offset` past it, or returns the error of Slice().
template <typename Record>
absl::StatusOr<Record> Take(absl::string_view bytes, uint64_t& offset, absl::string_view what) {
  const absl::StatusOr<absl::string_view> slice = Slice(bytes, offset, sizeof(Record), what);
  if (!slice.ok()) return slice.status();
  Record record;
  std::memcpy(&record, slice->data(), sizeof(Record));
  offset += sizeof(Record);
  return record;
}

// Bytes, and what keeps them alive.
struct OwnedBytes {
  absl::string_view bytes;
  std::shared_ptr<const void> owner;
};

// Returns the content of a compressed bundle, once its size and checksum are found right.
absl::StatusOr<OwnedBytes> Decompress(absl::string_view compressed);

// Returns the code of each AMD GPU in an offload bundle, which may be none.
absl::StatusOr<std::vector<TargetCode>> ReadBundle(absl::string_view bundle);

// Returns the target and the kernels of an ELF file.
absl::StatusOr<TargetCode> ReadElf(absl::string_view elf);

// One kernel of a metadata note. The views point into the note.
struct NotedKernel {
  absl::string_view name;
  absl::string_view descriptor;  // The symbol of its descriptor: "name.kd".
  KernelMetadata metadata;
};

// Returns the kernels that the MessagePack of a metadata note lists.
absl::StatusOr<std::vector<NotedKernel>> ReadMetadata(absl::string_view note);

// Returns the first 8 bytes of the MD5 digest of `bytes`, read as a little-endian number.
uint64_t ShortMd5(absl::string_view bytes);

}  // namespace gemmlogic::code_object
