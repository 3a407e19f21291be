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
    default:  // Kernels take a scalar of any other type, such as bf16, as an f32.
      return Put(name, static_cast<float>(value));
  }
}

void ArgumentWriter::Zeros(const char* name, uint64_t bytes) {
  if (bytes == 0) return;
  if (fields_ != nullptr) Record(name, bytes);
  std::memset(next_, 0, bytes);
  next_ += bytes;
}

void ArgumentWriter::Record(const char* name, uint64_t bytes) {
  fields_->push_back(
      {kernel_index_, name, static_cast<uint32_t>(size()), static_cast<uint32_t>(bytes)});
}

void ArgumentWriter::Refuse(const char* name, uint64_t value, uint64_t most) {
  status_.Update(absl::OutOfRangeError(
      absl::StrCat(name, " is ", value, ", and its kernel argument holds at most ", most)));
}

}  // namespace gemmlogic
