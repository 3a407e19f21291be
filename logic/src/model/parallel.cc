#include "gemmlogic/logic/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace gemmlogic {
namespace {

// Containers often allow far fewer cores than the machine has.
size_t UsableCores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

void ParallelFor(size_t count, int jobs, absl::FunctionRef<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    const size_t threads = std::min(count, jobs > 0 ? static_cast<size_t>(jobs) : UsableCores());
    for (size_t i = 1; i < threads; ++i) others.emplace_back(drain);
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

absl::Status TryParallelFor(size_t count, int jobs, absl::FunctionRef<absl::Status(size_t)> work) {
  std::vector<absl::Status> statuses(count);
  std::atomic<size_t> failed = count;
  ParallelFor(count, jobs, [&](size_t index) {
    if (index > failed) return;
    statuses[index] = work(index);
    if (!statuses[index].ok()) failed = index;
  });
  const auto first = std::ranges::find_if_not(statuses, &absl::Status::ok);
  return first == statuses.end() ? absl::OkStatus() : *first;
}

}  // namespace gemmlogic
