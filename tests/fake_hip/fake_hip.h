// A HIP runtime with one device, which runs nothing and writes down what it is asked. It needs no
// header of HIP's, and serves both gemmlogic's HIP backend and a real libhipblaslt.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

struct FakeHip {
  // One call of hipExtModuleLaunchKernel.
  struct Launch {
    std::string kernel;
    std::array<uint32_t, 3> work_items;
    std::array<uint32_t, 3> workgroup_size;
    std::vector<uint8_t> arguments;
  };

  // Every allocation has this address, behind which there is no memory.
  static constexpr uint64_t kAllocation = 0x70'0000'0000;

  // The device, which is an MI300A until it is changed.
  std::string architecture = "gfx942:sramecc+:xnack-";
  int cu_count = 228;
  int wavefront_size = 64;
  int lds_bytes = 65536;
  int revision = 0;

  std::string log;      // A line for each call that loads, allocates or queues.
  std::string failing;  // The name of a call that is to fail.
  std::vector<Launch> launches;
};

__attribute__((visibility("default"))) FakeHip& TheFakeHip();
