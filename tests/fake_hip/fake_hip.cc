#include "fake_hip.h"

#include <cstring>
#include <set>

FakeHip& TheFakeHip() {
  static FakeHip hip;
  return hip;
}

namespace {

// The numbers below are part of HIP's binary interface.
enum Error : int { kSuccess = 0, kInvalidValue = 1 };
enum Attribute : int { kCuCount = 63, kWavefrontSize = 87, kPhysicalCuCount = 10015 };
enum LaunchParameter : uintptr_t { kBufferPointer = 1, kBufferSize = 2, kEnd = 3 };
constexpr int kHostToDevice = 1;
constexpr int kRuntimeVersion = 70'000'000;

Error Record(const std::string& call, const std::string& details = "") {
  TheFakeHip().log += call + (details.empty() ? "" : " ") + details + "\n";
  return TheFakeHip().failing == call ? kInvalidValue : kSuccess;
}

std::string Triple(const std::array<uint32_t, 3>& size) {
  return std::to_string(size[0]) + "x" + std::to_string(size[1]) + "x" + std::to_string(size[2]);
}

std::string On(void* stream) { return "on " + std::to_string(reinterpret_cast<uintptr_t>(stream)); }

template <typename T>
Error Give(T* out, T value) {
  *out = value;
  return kSuccess;
}

template <typename T>
void Put(char* properties, size_t offset, const T& value) {
  std::memcpy(properties + offset, &value, sizeof(value));
}

// Clears a hipDeviceProp_t of `bytes`, and fills in the two fields that every caller reads.
void StartProperties(char* properties, size_t bytes, size_t name_offset, size_t cus_offset) {
  constexpr size_t kLongestName = 255;
  std::memset(properties, 0, bytes);
  TheFakeHip().architecture.copy(properties + name_offset, kLongestName);
  Put(properties, cus_offset, TheFakeHip().cu_count);
}

}  // namespace

extern "C" {

const char* hipGetErrorName(Error /*error*/) { return "hipErrorInvalidValue"; }
const char* hipGetErrorString(Error /*error*/) { return "invalid argument"; }
Error hipGetLastError() { return kSuccess; }
Error hipRuntimeGetVersion(int* version) { return Give(version, kRuntimeVersion); }
Error hipGetDeviceCount(int* count) { return Give(count, 1); }
Error hipGetDevice(int* ordinal) { return Give(ordinal, 0); }

// This has the layout of HIP 5, and the next one that of HIP 6 and later.
Error hipGetDeviceProperties(char* properties, int /*ordinal*/) {
  StartProperties(properties, /*bytes=*/792, /*name_offset=*/396, /*cus_offset=*/336);
  return kSuccess;
}
Error hipGetDevicePropertiesR0600(char* properties, int /*ordinal*/) {
  const FakeHip& hip = TheFakeHip();
  const size_t lds = hip.lds_bytes;
  StartProperties(properties, /*bytes=*/1472, /*name_offset=*/1160, /*cus_offset=*/388);
  Put(properties, 288, size_t{64} << 30);                     // totalGlobalMem
  Put(properties, 296, lds);                                  // sharedMemPerBlock
  Put(properties, 308, hip.wavefront_size);                   // warpSize
  Put(properties, 320, 1024);                                 // maxThreadsPerBlock
  Put(properties, 324, std::array{1024, 1024, 1024});         // maxThreadsDim
  Put(properties, 336, std::array{INT32_MAX, 65536, 65536});  // maxGridSize
  Put(properties, 348, 2'100'000);                            // clockRate
  Put(properties, 608, 1'300'000);                            // memoryClockRate
  Put(properties, 616, 4 << 20);                              // l2CacheSize
  Put(properties, 640, lds);                                  // sharedMemPerMultiprocessor
  Put(properties, 1416, lds);                                 // maxSharedMemoryPerMultiProcessor
  Put(properties, 1468, hip.revision);                        // asicRevision
  return kSuccess;
}
Error hipDeviceGetAttribute(int* value, Attribute name, int /*ordinal*/) {
  if (name == kCuCount || name == kPhysicalCuCount) return Give(value, TheFakeHip().cu_count);
  return name == kWavefrontSize ? Give(value, TheFakeHip().wavefront_size) : kInvalidValue;
}

// A module has every kernel, and the log has the first bytes of its code. A function is its name.
Error hipModuleLoadData(const char** module, const char* code) {
  *module = code;
  return Record("hipModuleLoadData", std::string(code, 4));
}
Error hipModuleLoad(const char** module, const char* path) {
  *module = path;
  return Record("hipModuleLoad", path);
}
Error hipModuleUnload(const char* /*module*/) { return Record("hipModuleUnload"); }
Error hipModuleGetFunction(const char** function, const char* /*module*/, const char* name) {
  static std::set<std::string> names;
  *function = names.emplace(name).first->c_str();
  return Record("hipModuleGetFunction", name);
}

// A library with device code of its own calls these when it is loaded and unloaded.
void* __hipRegisterFatBinary(void* binary) { return binary; }
void __hipUnregisterFatBinary() {}
void __hipRegisterFunction() {}
void __hipRegisterVar() {}

Error hipMalloc(uint64_t* memory, size_t bytes) {
  *memory = FakeHip::kAllocation;
  return Record("hipMalloc", std::to_string(bytes));
}
Error hipFree(void* /*memory*/) { return Record("hipFree"); }
Error hipMemcpy(void* /*to*/, const void* /*from*/, size_t bytes, int kind) {
  return Record("hipMemcpy", std::to_string(bytes) + (kind == kHostToDevice ? " up" : " down"));
}
Error hipMemset(void* /*to*/, int value, size_t bytes) {
  return Record("hipMemset", std::to_string(bytes) + " to " + std::to_string(value));
}
Error hipMemsetAsync(void* /*to*/, int value, size_t bytes, void* stream) {
  return Record("hipMemsetAsync",
                std::to_string(bytes) + " to " + std::to_string(value) + " " + On(stream));
}
Error hipStreamSynchronize(void* stream) { return Record("hipStreamSynchronize", On(stream)); }
Error hipDeviceSynchronize() { return Record("hipDeviceSynchronize"); }

Error hipExtModuleLaunchKernel(const char* function, uint32_t global_x, uint32_t global_y,
                               uint32_t global_z, uint32_t local_x, uint32_t local_y,
                               uint32_t local_z, size_t lds, void* stream, void** parameters,
                               void** extra, void* /*start*/, void* /*stop*/, uint32_t /*flags*/) {
  const auto key = [extra](int index) { return reinterpret_cast<uintptr_t>(extra[index]); };
  if (lds != 0 || parameters != nullptr || key(0) != kBufferPointer || key(2) != kBufferSize ||
      key(4) != kEnd) {
    return kInvalidValue;
  }
  FakeHip& hip = TheFakeHip();
  const auto* bytes = static_cast<const uint8_t*>(extra[1]);
  const size_t size = *static_cast<const size_t*>(extra[3]);
  hip.launches.push_back({function,
                          {global_x, global_y, global_z},
                          {local_x, local_y, local_z},
                          {bytes, bytes + size}});
  const FakeHip::Launch& launch = hip.launches.back();
  return Record("hipExtModuleLaunchKernel", launch.kernel + " " + Triple(launch.work_items) +
                                                " in " + Triple(launch.workgroup_size) + " " +
                                                On(stream));
}

Error hipDrvLaunchKernelEx() { return Record("hipDrvLaunchKernelEx"); }

// A libhipblaslt does not load without these, but selecting and launching one GEMM never call them.
Error hipEventRecord() { return kInvalidValue; }
Error hipHostMalloc() { return kInvalidValue; }
Error hipMemcpyAsync() { return kInvalidValue; }

}  // extern "C"
