// The part of hipBLASLt's binary interface that the probe calls. It is declared here, and looked up
// at run time, so that neither hipBLASLt's headers nor HIP's are needed.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace gemmlogic::conform {

// A hipblasLtMatmulHeuristicResult_t, which starts with its hipblasLtMatmulAlgo_t.
struct HeuristicResult {
  std::array<int32_t, 4> algorithm;  // The first word is the solution's global index.
  size_t workspace_offered;
  size_t workspace_needed;
  std::array<int32_t, 6> rest;
};

// Values of hipblasLtMatmulDescAttributes_t.
enum class MatmulAttribute : int {
  kTransposeA = 0,
  kTransposeB = 1,
  kEpilogue = 2,
  kBias = 3,
  kBiasType = 4,
  kScaleA = 5,
  kScaleB = 6,
  kScaleC = 7,
  kScaleD = 8,
  kAux = 10,
  kAuxLeading = 11,
  kAuxStride = 12,
  kPointerMode = 13,
  kAmaxD = 14,
  kAuxType = 22,
  kScaleModeA = 31,
  kScaleModeB = 32,
  kInputTypeA = 100,
  kInputTypeB = 101,
  kActivationValue0 = 102,
  kActivationValue1 = 103,
};

// Values of its other enumerations.
inline constexpr int kLayoutBatchCount = 0;
inline constexpr int kLayoutBatchStride = 1;
inline constexpr int kPreferenceWorkspace = 1;
inline constexpr int kOperationNone = 111;  // T and C follow, as in Transpose.
inline constexpr int kScaleModeVector = 3;
inline constexpr int kPointerModeAlphaVector = 4;

// The symbols of the C++ classes hipblaslt_ext::GemmTuning, GemmPreference and Gemm, which alone
// take splitk and wgm. A member function is called with its object as the first argument.
inline constexpr char kTuningConstruct[] = "_ZN13hipblaslt_ext10GemmTuningC1Ev";
inline constexpr char kTuningDestroy[] = "_ZN13hipblaslt_ext10GemmTuningD1Ev";
inline constexpr char kTuningSetSplit[] = "_ZN13hipblaslt_ext10GemmTuning9setSplitKEt";
inline constexpr char kTuningSetMapping[] = "_ZN13hipblaslt_ext10GemmTuning6setWgmEs";
inline constexpr char kPreferenceConstruct[] = "_ZN13hipblaslt_ext14GemmPreferenceC1Ev";
inline constexpr char kPreferenceDestroy[] = "_ZN13hipblaslt_ext14GemmPreferenceD1Ev";
inline constexpr char kPreferenceSetWorkspace[] =
    "_ZN13hipblaslt_ext14GemmPreference20setMaxWorkspaceBytesEm";
inline constexpr char kGemmConstruct[] =
    "_ZN13hipblaslt_ext4GemmC1EPvP27hipblasLtMatmulDescOpaque_tPKvS5_"
    "P29hipblasLtMatrixLayoutOpaque_tS5_S7_S5_S5_S7_S1_S7_";
inline constexpr char kGemmDestroy[] = "_ZN13hipblaslt_ext12GemmInstanceD2Ev";
inline constexpr char kGemmSetWorkspace[] =
    "_ZN13hipblaslt_ext12GemmInstance20setMaxWorkspaceBytesEm";
inline constexpr char kGemmSelect[] =
    "_ZN13hipblaslt_ext12GemmInstance16algoGetHeuristicEiRKNS_14GemmPreferenceERSt6vectorI33_"
    "hipblasLtMatmulHeuristicResult_tSaIS5_EE";
inline constexpr char kGemmIsSupported[] =
    "_ZN13hipblaslt_ext12GemmInstance15isAlgoSupportedER22_hipblasLtMatmulAlgo_tRNS_"
    "10GemmTuningERm";
inline constexpr char kGemmInitialize[] =
    "_ZN13hipblaslt_ext12GemmInstance10initializeERK22_hipblasLtMatmulAlgo_tRNS_"
    "10GemmTuningEPvbP12ihipStream_t";
inline constexpr char kGemmRun[] =
    "_ZN13hipblaslt_ext12GemmInstance3runEP12ihipStream_tP11ihipEvent_tS4_";

// Room for an object of such a class, which has under 100 bytes.
struct alignas(std::max_align_t) OpaqueObject {
  std::array<char, 1024> bytes;
};

// A libhipblaslt in this process. Whatever goes wrong with it is thrown as a std::runtime_error.
class HipBlasLt {
 public:
  explicit HipBlasLt(const char* path) : library_(dlopen(path, RTLD_LAZY)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
  }

  // Returns the address of a function, to be called with exactly these arguments.
  template <typename Result, typename... Arguments>
  auto Find(const char* name) const {
    void* function = dlsym(library_, name);
    if (function == nullptr) throw std::runtime_error(dlerror());
    return reinterpret_cast<Result (*)(Arguments...)>(function);
  }

  // Calls a function, whose parameters must be as wide as the arguments.
  template <typename Result = int, typename... Arguments>
  Result Call(const char* name, Arguments... arguments) const {
    return Find<Result, Arguments...>(name)(arguments...);
  }

  // Calls a function that has to succeed.
  template <typename... Arguments>
  void Require(const char* name, Arguments... arguments) const {
    if (const int status = Call(name, arguments...); status != 0) {
      throw std::runtime_error(std::string(name) + " returned " + std::to_string(status));
    }
  }

 private:
  void* library_;
};

}  // namespace gemmlogic::conform
