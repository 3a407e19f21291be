#include "plan/argument_writer.h"

#include <array>

#include "absl/strings/str_cat.h"

namespace gemmlogic {

void ArgumentWriter::OtherScalar(const char* name, double value, DataType type) {
  switch (type) {
    case DataType::kF64:
      return Put(name, value);
    case DataType::kF16:
      return Put(name, static_cast<_Float16>(value));
    case DataType::kI32:
      return Put(name, static_cast<int32_t>(value));
    case DataType::kComplexF32:
      return Put(name, std::array<float, 2>{static_cast<float>(value), 0});
    case DataType::kComplexF64:
      return Put(name, std::array<double, 2>{value, 0});
    default:
      return Put(name, static_cast<float>(value));
  }
}

void ArgumentWriter::Zeros(const char* name, uint64_t bytes) {
  if (bytes == 0) return;
  if (size_ + bytes <= KernelLaunch::kMaxArgumentBytes) {
    std::memset(&kernel_.argument_bytes[size_], 0, bytes);
  }
  if (fields_ != nullptr) Record(name, bytes);
  size_ += bytes;
}

void ArgumentWriter::Record(const char* name, uint64_t bytes) {
  fields_->push_back(
      {kernel_index_, name, static_cast<uint32_t>(size_), static_cast<uint32_t>(bytes)});
}

absl::Status ArgumentWriter::Refusal() const {
  if (too_wide_.name != nullptr) {
    return absl::OutOfRangeError(absl::StrCat(too_wide_.name, " is ", too_wide_.value,
                                              ", and its kernel argument holds at most ",
                                              too_wide_.most));
  }
  return absl::UnimplementedError(absl::StrCat("the kernel takes ", size_,
                                               " bytes of arguments, and a plan holds at most ",
                                               KernelLaunch::kMaxArgumentBytes));
}

}  // namespace gemmlogic
