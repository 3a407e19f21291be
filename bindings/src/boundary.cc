#include "boundary.h"

#include "absl/strings/str_cat.h"

namespace gemmlogic::bindings {
namespace {

// No struct will grow past this, so a larger size is one that was never set.
constexpr size_t kLargestStruct = 4096;

gemmlogic_status ToC(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kNotFound:
      return GEMMLOGIC_NOT_FOUND;
    case absl::StatusCode::kInvalidArgument:
      return GEMMLOGIC_INVALID_ARGUMENT;
    case absl::StatusCode::kDataLoss:
      return GEMMLOGIC_BAD_LIBRARY;
    case absl::StatusCode::kFailedPrecondition:
    case absl::StatusCode::kOutOfRange:
      return GEMMLOGIC_REFUSED;
    case absl::StatusCode::kUnimplemented:
      return GEMMLOGIC_UNSUPPORTED;
    default:
      return GEMMLOGIC_INTERNAL;
  }
}

}  // namespace

gemmlogic_status Report(gemmlogic_status code, absl::string_view message, gemmlogic_error* error) {
  if (error != nullptr)
    error->message[message.copy(error->message, sizeof(error->message) - 1)] = 0;
  return code;
}

gemmlogic_status Report(const absl::Status& status, gemmlogic_error* error) {
  return Report(ToC(status.code()), status.message(), error);
}

absl::Status CheckStructSize(size_t given, size_t least) {
  if (least <= given && given <= kLargestStruct) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("struct_size is ", given, "; set it to the size of the struct"));
}

absl::Status CheckUnknownFields(const void* given, size_t given_size, size_t known_size) {
  const absl::string_view bytes(static_cast<const char*>(given), given_size);
  if (bytes.find_first_not_of('\0', known_size) == absl::string_view::npos) return absl::OkStatus();
  return absl::UnimplementedError("a field is set that gemmlogic " GEMMLOGIC_VERSION " lacks");
}

}  // namespace gemmlogic::bindings
