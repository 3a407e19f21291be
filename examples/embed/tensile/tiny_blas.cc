// A BLAS front end with kernels of its own. It takes the best solution whose tile it has a kernel
// for, from a library that gemmlogic_compile() linked into the program.
//
//   tiny_blas_cxx mi300x 8192 8192 8192
#include <array>
#include <cstdio>
#include <cstdlib>

#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/library.h"
#include "tuned_logic.h"

namespace {

// Stands for the launch of a kernel that is compiled for one tile.
template <int kTileM, int kTileN>
void Launch(const gemmlogic::Solution& tuned) {
  std::printf("own %dx%d kernel with a depth of %d, after %s\n", kTileM, kTileN,
              tuned.spec().depth_u, tuned.kernel_name().data());
}

struct Kernel {
  int tile_m;
  int tile_n;
  void (*launch)(const gemmlogic::Solution&);
};

constexpr Kernel kKernels[] = {
    {64, 64, Launch<64, 64>}, {128, 128, Launch<128, 128>}, {256, 256, Launch<256, 256>}};

absl::Status Hgemm(const gemmlogic::Selector& selector, int64_t m, int64_t n, int64_t k) {
  std::array<gemmlogic::Choice, 5> ranked;
  GEMMLOGIC_ASSIGN_OR_RETURN(const size_t count,
                             selector.Top({.m = m, .n = n, .k = k}, absl::MakeSpan(ranked)));
  for (const gemmlogic::Choice& choice : absl::MakeSpan(ranked).first(count)) {
    const gemmlogic::KernelSpec& spec = choice.solution.spec();
    for (const Kernel& kernel : kKernels) {
      if (kernel.tile_m != spec.macro_tile_m || kernel.tile_n != spec.macro_tile_n) continue;
      kernel.launch(choice.solution);
      return absl::OkStatus();
    }
  }
  return absl::NotFoundError("no kernel for this problem");
}

absl::Status Run(const char* device_name, int64_t m, int64_t n, int64_t k) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const gemmlogic::Library library,
                             gemmlogic::Library::FromBuffer({tuned_logic, tuned_logic_size}));
  GEMMLOGIC_ASSIGN_OR_RETURN(const gemmlogic::Device device, gemmlogic::ParseDevice(device_name));
  GEMMLOGIC_ASSIGN_OR_RETURN(const gemmlogic::Selector selector, library.Bind(device));
  return Hgemm(selector, m, n, k);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fprintf(stderr, "usage: %s DEVICE M N K\n", argv[0]);
    return 2;
  }
  const absl::Status status =
      Run(argv[1], std::atoll(argv[2]), std::atoll(argv[3]), std::atoll(argv[4]));
  if (!status.ok()) std::fprintf(stderr, "%s\n", status.ToString().c_str());
  return status.ok() ? 0 : 1;
}
