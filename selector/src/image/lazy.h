#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace gemmlogic {

// A value that is made once, by whichever thread needs it first. After that, reading it is one
// atomic load.
template <typename T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  // `make` returns a std::unique_ptr<T>.
  template <typename Make>
  const T& Get(Make make) const {
    const T* value = value_.load(std::memory_order_acquire);
    if (value == nullptr) [[unlikely]] {
      const std::lock_guard lock(mutex_);
      value = value_.load(std::memory_order_relaxed);
      if (value == nullptr) value = make().release();
      value_.store(value, std::memory_order_release);
    }
    return *value;
  }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
  mutable std::mutex mutex_;
};

}  // namespace gemmlogic
