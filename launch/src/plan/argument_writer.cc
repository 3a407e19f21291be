#include "plan/argument_writer.h"

#include <array>

namespace gemmlogic {

uint64_t ArgumentWriter::Encode(double value, DataType type, uint8_t* to) {
  const auto put = [to](auto encoded) {
    std::memcpy(to, &encoded, sizeof(encoded));
    return sizeof(encoded);
  };
  switch (type) {
    case DataType::kF64:
      return put(value);
    case DataType::kF16:
      return put(static_cast<_Float16>(value));
    case DataType::kI32:
      return put(static_cast<int32_t>(value));
    case DataType::kComplexF32:
      return put(std::array<float, 2>{static_cast<float>(value), 0});
    case DataType::kComplexF64:
      return put(std::array<double, 2>{value, 0});
    default:  // Kernels take a scalar of any other type, such as bf16, as an f32.
      return put(static_cast<float>(value));
  }
}

void ArgumentWriter::Record(FieldLog log, const char* name, uint64_t offset, uint64_t bytes) {
  log.fields->push_back(
      {log.kernel, name, static_cast<uint32_t>(offset), static_cast<uint32_t>(bytes)});
}

}  // namespace gemmlogic
