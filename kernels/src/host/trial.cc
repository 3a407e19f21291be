#include "gemmlogic/kernels/trial.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "host/number_format.h"
#include "host/reference.h"

namespace gemmlogic::kernels {
namespace {

// An output starts as this byte, which makes NaN in most types.
constexpr uint8_t kUntouched = 0xFF;
// Elements that are filled and uploaded at a time, and that one thread fills.
constexpr uint64_t kChunk = uint64_t{1} << 24;
constexpr uint64_t kPiece = uint64_t{1} << 16;

// What is known of an element of D's buffer. An element in a gap has none of these.
enum Finding : uint8_t { kInBatch = 1, kInSeveralBatches = 2, kRight = 4 };

// Returns the code of each level of the pattern, or zeros for a type that has no format.
std::vector<uint64_t> CodesOf(const Pattern& pattern, const std::optional<NumberFormat>& format) {
  std::vector<uint64_t> codes;
  codes.reserve(pattern.levels.size());
  for (const float level : pattern.levels) codes.push_back(format ? format->Encode(level) : 0);
  return codes;
}

double ElementAt(const NumberFormat& format, const std::vector<uint8_t>& bytes, uint64_t offset) {
  uint64_t code = 0;
  std::memcpy(&code, &bytes[offset * format.bytes], format.bytes);
  return format.Decode(code);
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

absl::Status Trial::Add(DeviceAddress& address, uint64_t count, DataType type,
                        std::optional<Input> input) {
  const uint64_t size = Bytes(type);
  GEMMLOGIC_ASSIGN_OR_RETURN(DeviceBuffer buffer,
                             DeviceBuffer::Allocate(backend_, Product(count, size)));
  address = buffer.address();
  buffers_.push_back(std::move(buffer));
  const Pattern pattern = input ? Pattern::Of(*input, type, problem_) : Pattern();
  const std::vector<uint64_t> codes = CodesOf(pattern, NumberFormat::Of(type, query_));
  const size_t code_size = std::min(size, sizeof(codes[0]));
  std::vector<uint8_t> chunk(std::min(count, kChunk) * size, input ? 0 : kUntouched);
  for (uint64_t first = 0; first < count; first += kChunk) {
    const uint64_t length = std::min(kChunk, count - first);
    ParallelFor(input ? CeilDiv(length, kPiece) : 0, 0, [&](size_t piece) {
      for (uint64_t i = piece * kPiece; i < std::min(length, (piece + 1) * kPiece); ++i) {
        std::memcpy(&chunk[i * size], &codes[pattern.LevelAt(first + i)], code_size);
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
    std::optional<Input> input;
  } operands[] = {
      {operands_.a, Span(query_.a), problem_.a_type, Input::kA},
      {operands_.b, Span(query_.b), problem_.b_type, Input::kB},
      {operands_.c, Span(query_.c), problem_.c_type, Input::kC},
      {operands_.d, Span(query_.d), problem_.d_type},
      {operands_.bias, only_if(problem_.bias_vector, side), query_.bias_type, Input::kBias},
      {operands_.e, only_if(problem_.use_e, Span(query_.e)), query_.needs.e, Input::kE},
      {operands_.scale_a, scales(problem_.scale_a, query_.m), compute, Input::kScaleA},
      {operands_.scale_b, scales(problem_.scale_b, query_.n), compute, Input::kScaleB},
      {operands_.scale_c, only_if(problem_.scale_c, 1), compute, Input::kScaleC},
      {operands_.scale_d, only_if(problem_.scale_d, 1), compute, Input::kScaleD},
      {operands_.scale_alpha_vector, only_if(problem_.scale_alpha_vector, side), compute,
       Input::kAlphas},
      {operands_.amax_d, only_if(problem_.amax_d, 1), compute},
  };
  for (const auto& operand : operands) {
    GEMMLOGIC_RETURN_IF_ERROR(Add(operand.address, operand.count, operand.type, operand.input));
  }
  return absl::OkStatus();
}

absl::Status Trial::CanVerify() const {
  const Problem& p = problem_;
  const auto cannot = [](const auto&... what) {
    return absl::UnimplementedError(
        absl::StrCat("a product with ", what..., " cannot be verified"));
  };
  for (const DataType type : {p.a_type, p.b_type, p.c_type, p.d_type}) {
    if (!NumberFormat::Of(type, query_)) return cannot("a matrix of ", Info(type).bench_name);
  }
  if (query_.needs.compute == DataType::kF16) return cannot("sums in f16");
  if (p.gradient) return cannot("a gradient");
  if (p.use_e || p.amax_d) return cannot("a second output");
  if (p.swizzle_a || p.swizzle_b) return cannot("a swizzled matrix");
  for (const ScaleMode mode : {p.scale_a, p.scale_b}) {
    if (mode != ScaleMode::kNone && mode != ScaleMode::kScalar && mode != ScaleMode::kVector) {
      return cannot("block scales");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Trial::Verify() const {
  GEMMLOGIC_RETURN_IF_ERROR(CanVerify());
  const NumberFormat format = *NumberFormat::Of(problem_.d_type, query_);
  std::vector<uint8_t> findings(Span(query_.d));
  std::vector<uint8_t> d(findings.size() * format.bytes);
  if (d.empty()) return "";
  GEMMLOGIC_RETURN_IF_ERROR(backend_.Download(d.data(), operands_.d, d.size()));

  for (uint64_t batch = 0; batch < query_.batch; ++batch) {
    const Reference reference(problem_, query_, operands_, batch);
    ParallelFor(query_.n, 0, [&](size_t column) {
      uint64_t offset = OffsetIn(query_.d, 0, column, batch);
      for (const auto& [exact, error] : reference.Column(column)) {
        findings[offset] |= findings[offset] == 0 ? kInBatch : kInSeveralBatches;
        if (format.IsRoundingOf(ElementAt(format, d, offset), exact, error)) {
          findings[offset] |= kRight;
        }
        ++offset;
      }
    });
  }

  if (const auto wrong = std::ranges::find(findings, kInBatch); wrong != findings.end()) {
    const uint64_t offset = wrong - findings.begin();
    return Difference(offset, ElementAt(format, d, offset));
  }
  for (uint64_t byte = 0; byte < d.size(); ++byte) {
    if (d[byte] != kUntouched && findings[byte / format.bytes] == 0) {
      return absl::StrCat("element ", byte / format.bytes, " lies in a gap of D and was written");
    }
  }
  if (std::ranges::count(findings, kInBatch | kInSeveralBatches) != 0) {
    return absl::FailedPreconditionError(
        "D cannot be verified: its batches overlap, and hold the product of none of them there");
  }
  return "";
}

std::string Trial::Difference(uint64_t offset, double found) const {
  const Layout& d = query_.d;
  // The element is in exactly one batch, so the first that has it is that one.
  for (uint64_t batch = 0;; ++batch) {
    const uint64_t row = (offset - batch * d.batch_stride) % d.leading;
    const uint64_t column = (offset - batch * d.batch_stride) / d.leading;
    if (row >= d.rows || column >= d.columns) continue;
    return absl::StrCat("D[", row, ", ", column, "] of batch ", batch, " is ", found,
                        " and should be ",
                        Reference(problem_, query_, operands_, batch).Column(column)[row].exact);
  }
}

}  // namespace gemmlogic::kernels
