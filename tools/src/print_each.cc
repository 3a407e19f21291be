#include "print_each.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "command.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"

namespace gemmlogic::tools {
namespace {

constexpr size_t kItemsPerBlock = 512;
// A block with more text than this waits for its turn before it goes on.
constexpr size_t kMostHeldBytes = size_t{1} << 20;

// Lets blocks print one after another.
class PrintingTurns {
 public:
  // Waits until the blocks before this one are done. Returns false if one of them has failed.
  bool Await(size_t block) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return next_ == block || failed_; });
    return !failed_;
  }

  void Pass(bool failed) {
    const std::lock_guard lock(mutex_);
    ++next_;
    failed_ = failed_ || failed;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t next_ = 0;
  bool failed_ = false;
};

}  // namespace

absl::Status PrintEach(size_t count, int jobs,
                       absl::FunctionRef<absl::Status(size_t, std::string&)> format) {
  PrintingTurns turns;
  const auto print_block = [&](size_t block) {
    const size_t end = std::min((block + 1) * kItemsPerBlock, count);
    std::string text;
    absl::Status status;
    for (size_t index = block * kItemsPerBlock; index < end && status.ok(); ++index) {
      status = format(index, text);
      if (status.ok() && index + 1 < end && text.size() < kMostHeldBytes) continue;
      if (!turns.Await(block)) return absl::CancelledError();
      Print(text);
      text.clear();
    }
    turns.Pass(!status.ok());
    return status;
  };
  return TryParallelFor(CeilDiv(count, kItemsPerBlock), jobs, [&](size_t block) {
    try {
      return print_block(block);
    } catch (...) {
      turns.Pass(/*failed=*/true);  // Or else the later blocks would wait for ever.
      throw;
    }
  });
}

}  // namespace gemmlogic::tools
