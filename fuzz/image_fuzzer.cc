// No bytes, even with the right checksums, make a query or a plan read out of bounds or loop.

#include <cstdint>
#include <string>

#include "support/forged_image.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gemmlogic::test::ExerciseImage(
      gemmlogic::test::Reseal({reinterpret_cast<const char*>(data), size}));
  return 0;
}
