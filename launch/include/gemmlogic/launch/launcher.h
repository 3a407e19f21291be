// Launches GEMMs on one stream of a backend.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gemmlogic/launch/backend.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic {

// Caches each kernel's function, and owns a workspace and zeroed flags for callers that pass
// none. Not thread-safe: make one for each stream. Once warm it allocates nothing.
class Launcher {
 public:
  // `backend` must outlive it.
  Launcher(Selector selector, Backend& backend, Stream stream = nullptr)
      : selector_(std::move(selector)), backend_(backend), stream_(stream) {}
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  // Waits for the stream if kernels may still use the launcher's memory.
  ~Launcher();

  // Selects, plans and launches. NotFound if no solution serves the problem.
  absl::Status Gemm(const Problem& problem, const Operands& operands);

  // Plan(), with the launcher's workspace and flags where `operands` has none. Problem::workspace
  // limits that workspace too. The plan stays good for as long as the launcher.
  absl::Status Prepare(const Choice& choice, const Problem& problem, const Operands& operands,
                       LaunchPlan& plan);
  // Queues nothing unless the plan has its workspace and every kernel was found.
  absl::Status Launch(const LaunchPlan& plan);
  absl::Status Wait() { return backend_.Wait(stream_); }

 private:
  struct Loaded {
    std::string helper_name;  // Empty for the main kernel.
    Function function;
  };
  struct Hash {
    size_t operator()(const Solution& solution) const;
  };

  absl::StatusOr<Function> Find(const KernelLaunch& kernel);
  absl::Status Reserve(DeviceBuffer& buffer, uint64_t bytes);

  Selector selector_;
  Backend& backend_;
  Stream stream_;
  std::unordered_map<Solution, std::vector<Loaded>, Hash> functions_;
  DeviceBuffer workspace_;
  DeviceBuffer flags_;
  std::vector<DeviceBuffer> outgrown_;  // Earlier plans and queued kernels still point into these.
};

}  // namespace gemmlogic
