#include "gemmlogic/kernels/trial.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "device/arguments.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "host/stand_in.h"

namespace gemmlogic::kernels {
namespace {

enum Seed : uint64_t { kSeedA = 1, kSeedB, kSeedC, kSeedBias, kSeedOther };

// All of D starts as this byte, which makes NaN in every type.
constexpr uint8_t kUntouched = 0xFF;
// Elements that are filled and uploaded at a time, and that one thread fills.
constexpr uint64_t kChunk = uint64_t{1} << 24;
constexpr uint64_t kPiece = uint64_t{1} << 16;

// The element at an offset of an operand.
float Value(uint64_t seed, uint64_t offset) {
  uint64_t bits = (offset * 8 + seed) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
  return static_cast<float>(static_cast<int>((bits >> 32) * 17 >> 32) - 8) / 8;
}

uint64_t Offset(const Layout& layout, uint64_t row, uint64_t column, uint64_t batch) {
  return batch * layout.batch_stride + column * layout.leading + row;
}

double Activated(Activation activation, double x, const Operands& operands) {
  switch (activation) {
    case Activation::kNone:
      break;
    case Activation::kRelu:
      return std::max(x, 0.0);
    case Activation::kGelu:
      return x / 2 * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
    case Activation::kSwish:
      return x / (1 + std::exp(-x));
    case Activation::kClamp:
      return std::clamp(x, operands.activation[0], operands.activation[1]);
    case Activation::kSigmoid:
      return 1 / (1 + std::exp(-x));
  }
  return x;
}

// One unit in the last place, relative to the value.
double Precision(Element type) {
  return type == Element::kF32 ? 0x1p-23 : type == Element::kF16 ? 0x1p-10 : 0x1p-7;
}

}  // namespace

Trial::Trial(Backend& backend, const Selector& selector, const Problem& problem, double alpha,
             double beta)
    : backend_(backend),
      problem_(problem),
      query_(problem, selector.device(), selector.behavior()),
      operands_{.alpha = alpha, .beta = beta} {
  if (problem.activation == Activation::kClamp) operands_.activation = {-1, 2};
}

uint64_t Trial::Span(const Layout& layout) const {
  if (layout.rows == 0 || layout.columns == 0 || query_.batch == 0) return 0;
  return Sum(Product(query_.batch - 1, layout.batch_stride),
             Sum(Product(layout.columns - 1, layout.leading), layout.rows));
}

absl::Status Trial::Add(DeviceAddress& address, uint64_t count, DataType type, uint64_t seed) {
  const uint64_t size = Bytes(type);
  GEMMLOGIC_ASSIGN_OR_RETURN(DeviceBuffer buffer,
                             DeviceBuffer::Allocate(backend_, Product(count, size)));
  address = buffer.address();
  buffers_.push_back(std::move(buffer));
  const absl::StatusOr<Element> element = ElementOf(type);
  std::vector<uint8_t> chunk(std::min(count, kChunk) * size, seed == 0 ? kUntouched : 0);
  for (uint64_t first = 0; first < count; first += kChunk) {
    const uint64_t length = std::min(kChunk, count - first);
    ParallelFor(element.ok() && seed != 0 ? CeilDiv(length, kPiece) : 0, 0, [&](size_t piece) {
      for (uint64_t i = piece * kPiece; i < std::min(length, (piece + 1) * kPiece); ++i) {
        Store(*element, chunk.data(), i, Value(seed, first + i));
      }
    });
    GEMMLOGIC_RETURN_IF_ERROR(backend_.Upload(address + first * size, chunk.data(), length * size));
  }
  return absl::OkStatus();
}

absl::Status Trial::Prepare() {
  if (problem_.pointer_array) {
    return absl::UnimplementedError("a trial cannot make batches that are reached by pointer");
  }
  // A scale of any kind: a scalar, a vector, or padded blocks of at least 16 elements.
  const auto scales = [&](ScaleMode mode, uint64_t extent) -> uint64_t {
    if (mode == ScaleMode::kNone) return 0;
    if (mode == ScaleMode::kScalar || mode == ScaleMode::kVector) return extent;
    return Product(extent + 32, query_.k / 16 + 9, query_.batch);
  };
  const auto only_if = [](bool used, uint64_t count) { return used ? count : 0; };
  const uint64_t side = std::max(query_.m, query_.n);
  const DataType compute = query_.needs.compute;
  const struct {
    DeviceAddress& address;
    uint64_t count;
    DataType type;
    uint64_t seed = kSeedOther;
  } operands[] = {
      {operands_.a, Span(query_.a), problem_.a_type, kSeedA},
      {operands_.b, Span(query_.b), problem_.b_type, kSeedB},
      {operands_.c, Span(query_.c), problem_.c_type, kSeedC},
      {operands_.d, Span(query_.d), problem_.d_type, 0},
      {operands_.bias, only_if(problem_.bias_vector, side), query_.bias_type, kSeedBias},
      {operands_.e, only_if(problem_.use_e, Span(query_.e)), query_.needs.e},
      {operands_.scale_a, scales(problem_.scale_a, query_.m), compute},
      {operands_.scale_b, scales(problem_.scale_b, query_.n), compute},
      {operands_.scale_c, only_if(problem_.scale_c, 1), compute},
      {operands_.scale_d, only_if(problem_.scale_d, 1), compute},
      {operands_.scale_alpha_vector, only_if(problem_.scale_alpha_vector, side), compute},
      {operands_.amax_d, only_if(problem_.amax_d, 1), compute},
  };
  for (const auto& operand : operands) {
    GEMMLOGIC_RETURN_IF_ERROR(Add(operand.address, operand.count, operand.type, operand.seed));
  }
  return absl::OkStatus();
}

absl::Status Trial::CanVerify() const {
  const Problem& p = problem_;
  const bool known_types = ElementOf(p.a_type).ok() && ElementOf(p.b_type).ok() &&
                           ElementOf(p.d_type).ok() && query_.needs.compute == DataType::kF32;
  if (known_types && !p.gradient && !p.use_e && !p.amax_d && !p.swizzle_a && !p.swizzle_b &&
      p.scale_a == ScaleMode::kNone && p.scale_b == ScaleMode::kNone && !p.scale_c && !p.scale_d &&
      !p.scale_alpha_vector) {
    return absl::OkStatus();
  }
  return absl::UnimplementedError(
      "only f32, f16 and bf16 products with at most a bias and an activation can be verified");
}

// One batch of A, untransposed and without gaps.
std::vector<float> Trial::PackedA(uint64_t batch) const {
  const bool transposed = problem_.transpose_a != Transpose::kNone;
  std::vector<float> a(query_.m * query_.k);
  for (uint64_t l = 0; l < query_.k; ++l) {
    for (uint64_t i = 0; i < query_.m; ++i) {
      a[l * query_.m + i] =
          Value(kSeedA, Offset(query_.a, transposed ? l : i, transposed ? i : l, batch));
    }
  }
  return a;
}

// Also resets what it has checked, so that only stray writes remain in `d`.
std::string Trial::CheckColumn(const std::vector<float>& a, uint64_t batch, uint64_t column,
                               uint8_t* d) const {
  const uint64_t m = query_.m;
  const bool transposed = problem_.transpose_b != Transpose::kNone;
  std::vector<float> sums(m);
  for (uint64_t l = 0; l < query_.k; ++l) {
    const float b =
        Value(kSeedB, Offset(query_.b, transposed ? column : l, transposed ? l : column, batch));
    for (uint64_t i = 0; i < m; ++i) sums[i] += a[l * m + i] * b;
  }
  const Element type = *ElementOf(problem_.d_type);
  // Parts of a split are scaled before they are added, and activations are approximate.
  const double slack =
      1e-5 * (1 + std::abs(operands_.beta) + std::abs(operands_.alpha) * std::sqrt(query_.k));
  for (uint64_t i = 0; i < m; ++i) {
    double expected = operands_.alpha * sums[i] +
                      operands_.beta * Value(kSeedC, Offset(query_.c, i, column, batch));
    if (problem_.bias_vector) expected += Value(kSeedBias, i);
    expected = Activated(problem_.activation, expected, operands_);
    const double found = Load(type, d, Offset(query_.d, i, column, batch));
    if (!(std::abs(found - expected) <= slack + Precision(type) * std::abs(expected))) {
      return absl::StrCat("D[", i, ", ", column, "] of batch ", batch, " is ", found,
                          " and should be ", expected);
    }
  }
  const uint64_t size = Bytes(problem_.d_type);
  std::memset(d + Offset(query_.d, 0, column, batch) * size, kUntouched, m * size);
  return "";
}

absl::StatusOr<std::string> Trial::Verify() const {
  GEMMLOGIC_RETURN_IF_ERROR(CanVerify());
  const uint64_t size = Bytes(problem_.d_type);
  std::vector<uint8_t> d(Span(query_.d) * size);
  if (d.empty()) return "";
  GEMMLOGIC_RETURN_IF_ERROR(backend_.Download(d.data(), operands_.d, d.size()));
  std::vector<std::string> differences(query_.n);
  for (uint64_t batch = 0; batch < query_.batch; ++batch) {
    const std::vector<float> a = PackedA(batch);
    ParallelFor(query_.n, 0,
                [&](size_t j) { differences[j] = CheckColumn(a, batch, j, d.data()); });
    for (const std::string& difference : differences) {
      if (!difference.empty()) return difference;
    }
  }
  const auto stray = std::find_if(d.begin(), d.end(), [](uint8_t b) { return b != kUntouched; });
  if (stray == d.end()) return "";
  return absl::StrCat("element ", (stray - d.begin()) / size,
                      " lies in a gap of D and was written");
}

}  // namespace gemmlogic::kernels
