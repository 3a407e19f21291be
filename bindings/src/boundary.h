// What every C call does at the boundary: errors, null pointers and size-prefixed structs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <exception>
#include <initializer_list>
#include <new>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/gemmlogic.h"

namespace gemmlogic::bindings {

// These write the message to `error`, unless that is null, and return the C status. They allocate
// nothing.
gemmlogic_status Report(gemmlogic_status code, absl::string_view message, gemmlogic_error* error);
gemmlogic_status Report(const absl::Status& status, gemmlogic_error* error);

// An argument that may not be null, whatever it points to.
struct Required {
  template <typename T>
  Required(T* pointer) : missing(pointer == nullptr) {}
  bool missing;
};

// Runs `call`, which returns an absl::Status, unless one of `required` is null.
template <typename Call>
gemmlogic_status Guarded(std::initializer_list<Required> required, gemmlogic_error* error,
                         const Call& call) noexcept {
  if (std::ranges::any_of(required, &Required::missing)) {
    return Report(GEMMLOGIC_INVALID_ARGUMENT, "a required argument is null", error);
  }
  try {
    const absl::Status status = call();
    return status.ok() ? GEMMLOGIC_OK : Report(status, error);
  } catch (const std::bad_alloc&) {
    return Report(GEMMLOGIC_OUT_OF_MEMORY, "out of memory", error);
  } catch (const std::exception& exception) {
    return Report(GEMMLOGIC_INTERNAL, exception.what(), error);
  } catch (...) {
    return Report(GEMMLOGIC_INTERNAL, "unknown exception", error);
  }
}

// A struct's size in the first release, the least that a caller can have. When a struct grows,
// specialise this with the offset of its first new field.
template <typename Struct>
inline constexpr size_t kFirstSize = sizeof(Struct);
template <>
inline constexpr size_t kFirstSize<gemmlogic_bind_options> =
    offsetof(gemmlogic_bind_options, environment);

// Refuses a struct_size that is below `least`, or so large that it cannot have been set.
absl::Status CheckStructSize(size_t given, size_t least);
// Refuses fields from a later release unless they are zero.
absl::Status CheckUnknownFields(const void* given, size_t given_size, size_t known_size);

// Copies the caller's struct. `known` must start as zeros, which the fields that the caller's
// release lacks then keep.
template <typename Struct>
absl::Status CopyIn(const Struct* given, Struct& known) {
  const size_t size = given->struct_size;
  if (size == sizeof(Struct)) {
    known = *given;
    return absl::OkStatus();
  }
  if (absl::Status status = CheckStructSize(size, kFirstSize<Struct>); !status.ok()) return status;
  std::memcpy(&known, given, std::min(size, sizeof(Struct)));
  return CheckUnknownFields(given, size, sizeof(Struct));
}

// Fills the caller's struct. Its fields from a later release become zero.
template <typename Struct>
absl::Status CopyOut(Struct known, Struct* given) {
  const size_t size = known.struct_size = given->struct_size;
  if (size == sizeof(Struct)) {
    *given = known;
    return absl::OkStatus();
  }
  if (absl::Status status = CheckStructSize(size, kFirstSize<Struct>); !status.ok()) return status;
  std::memset(given, 0, size);
  std::memcpy(given, &known, std::min(size, sizeof(Struct)));
  return absl::OkStatus();
}

}  // namespace gemmlogic::bindings
