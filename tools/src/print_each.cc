#include "print_each.h"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "command.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"

namespace gemmlogic::tools {
namespace {

constexpr size_t kItemsPerBlock = 512;
// A thread waits for the earlier blocks once this much text is held back for them.
constexpr size_t kMostHeldBytes = size_t{8} << 20;

// Prints the texts of numbered blocks in their order, in whatever order they come.
class OrderedPrinter {
 public:
  // Takes the next part of a block's text, and with `last` the block is done. Returns false once
  // the output has been cut short.
  bool Add(size_t block, std::string text, bool last) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
      return block == next_ || next_ > final_ || (last && held_bytes_ < kMostHeldBytes);
    });
    if (next_ > final_) return false;
    if (!last) {
      Print(text);
      return true;
    }
    held_bytes_ += text.size();
    held_.emplace(block, std::move(text));
    for (; next_ <= final_ && held_.contains(next_); ++next_) {
      const auto ready = held_.extract(next_);
      Print(ready.mapped());
      held_bytes_ -= ready.mapped().size();
    }
    changed_.notify_all();
    return true;
  }

  // Says that nothing after this block is to be printed.
  void EndAt(size_t block) {
    const std::lock_guard lock(mutex_);
    final_ = std::min(final_, block);
  }

  // Prints nothing more, and lets every thread go on.
  void Abandon() {
    const std::lock_guard lock(mutex_);
    final_ = 0;
    ++next_;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<size_t, std::string> held_;
  size_t held_bytes_ = 0;
  size_t next_ = 0;
  size_t final_ = SIZE_MAX;
};

}  // namespace

absl::Status PrintEach(size_t count, int jobs,
                       absl::FunctionRef<absl::Status(size_t, std::string&)> format) {
  OrderedPrinter printer;
  const auto print_block = [&](size_t block) {
    const size_t end = std::min((block + 1) * kItemsPerBlock, count);
    std::string text;
    absl::Status status;
    for (size_t index = block * kItemsPerBlock; index < end && status.ok(); ++index) {
      status = format(index, text);
      if (text.size() < kMostHeldBytes) continue;
      if (!printer.Add(block, std::exchange(text, {}), /*last=*/false))
        return absl::CancelledError();
    }
    if (!status.ok()) printer.EndAt(block);
    if (!printer.Add(block, std::move(text), /*last=*/true)) return absl::CancelledError();
    return status;
  };
  return TryParallelFor(CeilDiv(count, kItemsPerBlock), jobs, [&](size_t block) {
    try {
      return print_block(block);
    } catch (...) {
      printer.Abandon();  // Or else the later blocks would wait for ever.
      throw;
    }
  });
}

}  // namespace gemmlogic::tools
