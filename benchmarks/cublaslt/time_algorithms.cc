// Times cuBLASLt's algorithms for TN bf16 GEMMs of seeded random sizes, and prints a results file.
// The algorithms are all that its heuristic proposes for any of the first IMPORTED sizes. The OTHER
// sizes get these and their own proposals. `rank` is the place among a size's own proposals.
//
//   nvcc -O2 time_algorithms.cc -lcublasLt -o time_algorithms
//   ./time_algorithms IMPORTED OTHER > times.csv
#include <cublasLt.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr size_t kLargest = 8192;
constexpr size_t kWorkspace = 128 << 20;
using Proposal = cublasLtMatmulHeuristicResult_t;
using Algorithms = std::map<std::string, cublasLtMatmulAlgo_t>;

void Must(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call of CUDA or cuBLASLt gave %d\n", status);
  std::exit(1);
}

struct Size {
  int m, n, k;
  cublasLtMatrixLayout_t a, b, d;
};

// Each side is uniform in its logarithm. M and K are multiples of 8, as tensor cores want.
Size Draw(std::mt19937& random) {
  const auto side = [&](double least, int step) {
    return static_cast<int>(least * std::pow(kLargest / least, random() / 0x1p32)) / step * step;
  };
  Size size = {side(64, 8), side(1, 1), side(64, 8)};
  Must(cublasLtMatrixLayoutCreate(&size.a, CUDA_R_16BF, size.k, size.m, size.k));
  Must(cublasLtMatrixLayoutCreate(&size.b, CUDA_R_16BF, size.k, size.n, size.k));
  Must(cublasLtMatrixLayoutCreate(&size.d, CUDA_R_16BF, size.m, size.n, size.m));
  return size;
}

// The name has every attribute of the configuration, in the order of their numbers.
std::string Name(const cublasLtMatmulAlgo_t& algorithm) {
  std::string name = "algo";
  for (int id = 0; id <= CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID; ++id) {
    const auto attribute = static_cast<cublasLtMatmulAlgoConfigAttributes_t>(id);
    size_t bytes = 0;
    int value = 0;
    Must(cublasLtMatmulAlgoConfigGetAttribute(&algorithm, attribute, nullptr, 0, &bytes));
    Must(cublasLtMatmulAlgoConfigGetAttribute(&algorithm, attribute, &value, bytes, &bytes));
    name += "_" + std::to_string(value);
  }
  return name;
}

class Gpu {
 public:
  Gpu() {
    const cublasOperation_t transposed = CUBLAS_OP_T;
    Must(cublasLtCreate(&lt_));
    Must(cublasLtMatmulDescCreate(&gemm_, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    Must(cublasLtMatmulDescSetAttribute(gemm_, CUBLASLT_MATMUL_DESC_TRANSA, &transposed,
                                        sizeof(transposed)));
    Must(cublasLtMatmulPreferenceCreate(&wishes_));
    Must(cublasLtMatmulPreferenceSetAttribute(wishes_, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                              &kWorkspace, sizeof(kWorkspace)));
    // These are bf16 numbers of either sign from 0.5 to 2. Zeros would run faster.
    std::vector<uint16_t> values(kLargest * kLargest);
    std::mt19937 random;
    for (uint16_t& value : values) value = 0x3f00 | (random() & 0x80ff);
    for (void** matrix : {&a_, &b_, &d_}) {
      Must(cudaMalloc(matrix, 2 * values.size()));
      Must(cudaMemcpy(*matrix, values.data(), 2 * values.size(), cudaMemcpyDefault));
    }
    Must(cudaMalloc(&workspace_, kWorkspace));
    Must(cudaStreamCreate(&stream_));
    Must(cudaEventCreate(&start_));
    Must(cudaEventCreate(&stop_));
  }

  std::vector<Proposal> Propose(const Size& s, int count) const {
    std::vector<Proposal> all(count);
    Must(cublasLtMatmulAlgoGetHeuristic(lt_, gemm_, s.a, s.b, s.d, s.d, wishes_, count, all.data(),
                                        &count));
    all.resize(count);
    return all;
  }

  // Returns the microseconds of one call, or 0 if the algorithm does not take the size. The calls
  // are replayed as a graph, which keeps the processor out of the time.
  float Time(const Size& s, const cublasLtMatmulAlgo_t& algorithm) const {
    constexpr int kCalls = 8;
    Proposal check;
    if (cublasLtMatmulAlgoCheck(lt_, gemm_, s.a, s.b, s.d, s.d, &algorithm, &check) != 0 ||
        check.workspaceSize > kWorkspace) {
      return 0;
    }
    const float alpha = 1;
    const float beta = 0;
    int refused = 0;
    cudaGraph_t graph;
    Must(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeRelaxed));
    for (int call = 0; call < kCalls; ++call) {
      refused |= cublasLtMatmul(lt_, gemm_, &alpha, a_, s.a, b_, s.b, &beta, d_, s.d, d_, s.d,
                                &algorithm, workspace_, kWorkspace, stream_);
    }
    Must(cudaStreamEndCapture(stream_, &graph));
    const float microseconds = refused != 0 ? 0 : Replay(graph) / kCalls;
    Must(cudaGraphDestroy(graph));
    return microseconds;
  }

 private:
  // Returns the median of three runs after a first one.
  float Replay(cudaGraph_t graph) const {
    cudaGraphExec_t replay;
    Must(cudaGraphInstantiate(&replay, graph));
    float times[4];
    for (float& milliseconds : times) {
      Must(cudaEventRecord(start_, stream_));
      Must(cudaGraphLaunch(replay, stream_));
      Must(cudaEventRecord(stop_, stream_));
      Must(cudaEventSynchronize(stop_));
      Must(cudaEventElapsedTime(&milliseconds, start_, stop_));
    }
    Must(cudaGraphExecDestroy(replay));
    std::sort(times + 1, times + 4);
    return 1000 * times[2];
  }

  cublasLtHandle_t lt_;
  cublasLtMatmulDesc_t gemm_;
  cublasLtMatmulPreference_t wishes_;
  cudaStream_t stream_;
  cudaEvent_t start_, stop_;
  void *a_, *b_, *d_, *workspace_;
};

// Returns the median microseconds that cuBLASLt takes to give its first choice for a size.
double HeuristicCost(const Gpu& gpu, const std::vector<Size>& sizes) {
  std::vector<std::chrono::duration<double, std::micro>> times;
  for (const Size& size : sizes) {
    const auto start = std::chrono::steady_clock::now();
    gpu.Propose(size, 1);
    times.emplace_back(std::chrono::steady_clock::now() - start);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2].count();
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int kMostProposals = 64;
  if (argc != 3) return std::fputs("usage: time_algorithms IMPORTED OTHER\n", stderr), 2;
  const size_t imported = std::stoul(argv[1]);
  const Gpu gpu;
  std::mt19937 random(1);
  std::vector<Size> sizes(imported + std::stoul(argv[2]));
  for (Size& size : sizes) size = Draw(random);
  for (const char* pass : {"a new size", "a cached size"}) {
    std::fprintf(stderr, "cuBLASLt %zu selects for %s in %.2f us\n", cublasLtGetVersion(), pass,
                 HeuristicCost(gpu, sizes));
  }
  Algorithms pool;
  for (size_t i = 0; i < imported; ++i) {
    for (const Proposal& each : gpu.Propose(sizes[i], kMostProposals)) {
      pool.emplace(Name(each.algo), each.algo);
    }
  }
  std::fprintf(stderr, "%zu algorithms\n", pool.size());
  std::puts("set,rank,kernel,m,n,k,us");
  for (size_t i = 0; i < sizes.size(); ++i) {
    const Size& size = sizes[i];
    Algorithms algorithms = pool;
    std::map<std::string, std::string> ranks;
    for (const int count : {1, kMostProposals}) {
      for (const Proposal& each : gpu.Propose(size, count)) {
        algorithms[Name(each.algo)] = each.algo;
        ranks.emplace(Name(each.algo), std::to_string(ranks.size()));
      }
    }
    for (const auto& [name, algorithm] : algorithms) {
      const float microseconds = gpu.Time(size, algorithm);
      if (microseconds == 0) continue;
      std::printf("%s,%s,%s,%d,%d,%d,%.3f\n", i < imported ? "imported" : "other",
                  ranks[name].c_str(), name.c_str(), size.m, size.n, size.k, microseconds);
    }
  }
}
