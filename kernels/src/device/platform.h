// All that differs between AMD, NVIDIA and the host.
//
// A kernel is written in phases: ForEachThread() runs one on every thread of the workgroup and
// ends in a barrier. On a GPU that is the calling thread; on the host it is a loop.
#pragma once

#if defined(__AMDGCN__)
#define GEMMLOGIC_DEVICE __attribute__((device, always_inline)) inline
#elif defined(__CUDACC__)
#define GEMMLOGIC_DEVICE __device__ __forceinline__
#else
#define GEMMLOGIC_HOST_KERNELS
#define GEMMLOGIC_DEVICE inline
#include <atomic>
#include <cmath>
#endif
#include <cstdint>

namespace gemmlogic::kernels {

inline constexpr uint32_t kMaxThreads = 1024;

template <typename To, typename From>
GEMMLOGIC_DEVICE To BitCast(From from) {
  return __builtin_bit_cast(To, from);
}

#if defined(__CUDACC__)
GEMMLOGIC_DEVICE float FromHalf(uint16_t bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}
GEMMLOGIC_DEVICE uint16_t ToHalf(float value) {
  uint16_t bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}
#else
GEMMLOGIC_DEVICE float FromHalf(uint16_t bits) {
  return static_cast<float>(BitCast<_Float16>(bits));
}
GEMMLOGIC_DEVICE uint16_t ToHalf(float value) {
  return BitCast<uint16_t>(static_cast<_Float16>(value));
}
#endif

#if defined(__AMDGCN__)
GEMMLOGIC_DEVICE float Exp2(float value) { return __builtin_amdgcn_exp2f(value); }
GEMMLOGIC_DEVICE void Fence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
GEMMLOGIC_DEVICE void Barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
template <typename T>
GEMMLOGIC_DEVICE T AtomicAdd(T* address, T value) {
  return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}
#elif defined(__CUDACC__)
GEMMLOGIC_DEVICE float Exp2(float value) { return exp2f(value); }
GEMMLOGIC_DEVICE void Fence() { __threadfence(); }
GEMMLOGIC_DEVICE void Barrier() { __syncthreads(); }
template <typename T>
GEMMLOGIC_DEVICE T AtomicAdd(T* address, T value) {
  return atomicAdd(address, value);
}
#else
inline float Exp2(float value) { return std::exp2(value); }
// AtomicAdd() orders the host's memory by itself.
inline void Fence() {}
template <typename T>
T AtomicAdd(T* address, T value) {
  return std::atomic_ref<T>(*address).fetch_add(value);
}
#endif

struct Workgroup {
  uint32_t id[3];
  uint32_t count[3];
  uint32_t threads;

#ifdef GEMMLOGIC_HOST_KERNELS
  // It awaited a flag that no workgroup had raised, for which a GPU would wait for ever.
  bool stuck = false;

  template <typename Phase>
  void ForEachThread(Phase phase) const {
    for (uint32_t thread = 0; thread < threads; ++thread) phase(thread);
  }
  void Await(const uint32_t* flag) { stuck |= *flag == 0; }
#else
  uint32_t thread;

  template <typename Phase>
  GEMMLOGIC_DEVICE void ForEachThread(Phase phase) const {
    phase(thread);
    Barrier();
  }
  GEMMLOGIC_DEVICE void Await(uint32_t* flag) {
    while (thread == 0 && AtomicAdd(flag, 0U) == 0) {
    }
    Barrier();
    Fence();
  }
#endif

  // Runs `action` on one thread, once what all threads wrote is visible to other workgroups.
  template <typename Action>
  GEMMLOGIC_DEVICE void Publish(Action action) const {
    ForEachThread([](uint32_t /*thread*/) { Fence(); });
    ForEachThread([&](uint32_t index) {
      if (index == 0) action();
    });
  }
};

// A variable that lasts from phase to phase.
template <typename T>
class PerThread {
 public:
#ifdef GEMMLOGIC_HOST_KERNELS
  T& operator[](uint32_t thread) { return values_[thread]; }

 private:
  T values_[kMaxThreads];
#else
  GEMMLOGIC_DEVICE T& operator[](uint32_t /*thread*/) { return value_; }

 private:
  T value_;
#endif
};

template <typename T>
GEMMLOGIC_DEVICE T Min(T a, T b) {
  return a < b ? a : b;
}

// How many steps cover `extent`.
GEMMLOGIC_DEVICE uint32_t Steps(uint32_t extent, uint32_t step) {
  return extent == 0 ? 0 : (extent - 1) / step + 1;
}

}  // namespace gemmlogic::kernels
