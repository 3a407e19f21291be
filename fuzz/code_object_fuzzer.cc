// Takes any bytes as a file of GPU code.

#include "code_object/code_object.h"
#include "fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using gemmlogic::CodeObject;
  using gemmlogic::fuzz::Require;
  const auto unlinked = static_cast<gemmlogic::Unlinked>(size % 2);
  const auto object = CodeObject::Parse(std::string(gemmlogic::fuzz::TextOf(data, size)), unlinked);
  if (!object.ok()) return 0;
  for (const gemmlogic::TargetCode& code : object->targets()) {
    // The ELF file that the runtime would be given says the same when it stands alone.
    const auto alone = CodeObject::Parse(std::string(code.elf), unlinked);
    Require(alone.ok() && alone->targets()[0].kernels == code.kernels);
    Require(object->For(code.target_id).ok());
  }
  return 0;
}
