// A HIP runtime with one MI300A, which runs nothing and writes down what it is asked.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct FakeHip {
  std::string log;      // A line for each call that loads, allocates or queues.
  std::string failing;  // The name of a call that is to fail.
  std::vector<uint8_t> last_arguments;
};

__attribute__((visibility("default"))) FakeHip& TheFakeHip();
