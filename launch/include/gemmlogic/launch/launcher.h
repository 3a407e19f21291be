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

// Runs GEMMs. It caches each kernel's function, and owns a workspace and zeroed flags for callers
// that pass none. It is not thread-safe, so make one for each stream. Once warm it allocates
// nothing.
class Launcher {
 public:
  // Makes a launcher that queues its work on `stream`. `backend` must outlive it.
  Launcher(Selector selector, Backend& backend, Stream stream = nullptr)
      : selector_(std::move(selector)), backend_(backend), stream_(stream) {}
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

  // Waits for the stream if kernels may still use the launcher's memory.
  ~Launcher();

  // Takes Selector::Pick() for `problem`, plans it and queues its kernels. The error is NotFound if
  // no solution accepts the problem.
  absl::Status Gemm(const Problem& problem, const Operands& operands);

  // Fills `plan` as Plan() does, with the launcher's workspace and flags where `operands` has none.
  // Problem::workspace limits that workspace too. The plan stays good for as long as the launcher.
  absl::Status Prepare(const Choice& choice, const Problem& problem, const Operands& operands,
                       LaunchPlan& plan);

  // Queues the kernels of `plan`. If the plan lacks its workspace or a kernel is not found, that is
  // an error and nothing is queued.
  absl::Status Launch(const LaunchPlan& plan);

  // Returns when all that is queued on the launcher's stream is done.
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
