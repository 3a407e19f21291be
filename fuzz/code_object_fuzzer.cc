// Takes any bytes as a file of GPU code.
#include <cstddef>
#include <cstdint>
#include <string>

#include "code_object/code_object.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using gemmlogic::CodeObject;
  const auto object = CodeObject::Parse(std::string(reinterpret_cast<const char*>(data), size));
  if (!object.ok()) return 0;
  for (const gemmlogic::TargetCode& code : object->targets()) {
    // The ELF file that the runtime would be given says the same when it stands alone.
    const auto alone = CodeObject::Parse(std::string(code.elf));
    if (!alone.ok() || alone->targets()[0].kernels != code.kernels) __builtin_trap();
    if (!object->For(code.target_id).ok()) __builtin_trap();
  }
  return 0;
}
