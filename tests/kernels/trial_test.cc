// The check behind --verify, against products that the test writes into D itself.
#include "gemmlogic/kernels/trial.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "gemmlogic/kernels/backends.h"
#include "host/number_format.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using kernels::NumberFormat;

Selector AnySelector(const char* device = "gfx950", Behavior behavior = {}) {
  return Must(
      BuildFrom({{.solutions = {Tile(64, 32, 16)}}}, behavior).Bind(Must(ParseDevice(device))));
}

NumberFormat FormatOf(DataType type, const Selector& selector = AnySelector()) {
  return *NumberFormat::Of(type, selector.QueryFor({}));
}

TEST(NumberFormat, KnowsEachTypesCodes) {
  using enum DataType;
  const struct {
    DataType type;
    uint64_t code;
    double value;
  } known[] = {{kF64, std::bit_cast<uint64_t>(-0.375), -0.375},
               {kF32, std::bit_cast<uint32_t>(0.875F), 0.875},
               {kF16, 0x7BFF, 65504},
               {kBf16, 0xBFC0, -1.5},
               {kF8, 0x7E, 448},
               {kF8, 0xB8, -1},
               {kBf8, 0x7B, 57344},
               {kBf8, 0x3B, 0.875},
               {kF8Fnuz, 0xFF, -240},
               {kF8Fnuz, 0x40, 1},
               {kBf8Fnuz, 0x7F, 57344},
               {kI8, 0x7F, 127},
               {kI32, UINT64_MAX, -1}};
  for (const auto& [type, code, value] : known) {
    EXPECT_EQ(FormatOf(type).Decode(code), value) << Info(type).letters;
    EXPECT_EQ(FormatOf(type).Encode(value), code) << Info(type).letters;
  }
  EXPECT_EQ(FormatOf(kF8).Decode(1), 0x1p-9);
  EXPECT_EQ(FormatOf(kBf8).Decode(0xFC), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(FormatOf(kF8).Decode(0xFF)));
  EXPECT_TRUE(std::isnan(FormatOf(kF8Fnuz).Decode(0x80)));
  EXPECT_EQ(FormatOf(kF8, AnySelector("gfx942", Profile2024())).largest, 240);
}

TEST(NumberFormat, TakesOnlyARightOverflow) {
  const NumberFormat half = FormatOf(DataType::kF16);
  EXPECT_TRUE(half.IsRoundingOf(-HUGE_VAL, -70'000, 0));
  EXPECT_FALSE(half.IsRoundingOf(HUGE_VAL, -70'000, 0));
  EXPECT_FALSE(half.IsRoundingOf(HUGE_VAL, 60'000, 0));
  EXPECT_FALSE(half.IsRoundingOf(65'504, 70'000, 0));
  EXPECT_FALSE(half.IsRoundingOf(NAN, 70'000, 0));
  EXPECT_TRUE(FormatOf(DataType::kF8).IsRoundingOf(448, 1000, 0));
  EXPECT_FALSE(FormatOf(DataType::kF8).IsRoundingOf(448, 300, 0));
  EXPECT_TRUE(FormatOf(DataType::kI8).IsRoundingOf(-128, -1000, 0));
  EXPECT_FALSE(FormatOf(DataType::kI8).IsRoundingOf(5, 6, 0.01));
}

// Computes an NN product with f32 results from the bytes of the trial's operands, as if it had been
// asked for `computed`, and returns the trial's verdict.
absl::StatusOr<std::string> VerdictOn(const Problem& asked, const Problem& computed) {
  const Selector selector = AnySelector();
  const Query query = selector.QueryFor(asked);
  const std::unique_ptr<Backend> backend = kernels::OpenCpuBackend();
  kernels::Trial trial(*backend, selector, asked, -2, 3);
  Must(trial.Prepare());
  const Operands& o = trial.operands();
  const auto read = [&](DeviceAddress address, DataType type, uint64_t offset) {
    uint64_t code = 0;
    Must(backend->Download(&code, address + offset * Bytes(type), Bytes(type)));
    return FormatOf(type, selector).Decode(code);
  };
  const auto scale = [&](bool used, DeviceAddress address, uint64_t offset = 0) {
    return used ? read(address, query.needs.compute, offset) : 1;
  };
  const Problem& p = computed;
  const bool vectors = p.scale_a == ScaleMode::kVector;
  for (uint64_t at = 0; at < query.m * query.n * query.batch; ++at) {
    const uint64_t i = at % query.m;
    const uint64_t j = at / query.m % query.n;
    const uint64_t batch = at / query.m / query.n;
    double x = 0;
    for (uint64_t l = 0; l < query.k; ++l) {
      x += read(o.a, p.a_type, (batch * query.k + l) * query.m + i) *
           read(o.b, p.b_type, (batch * query.n + j) * query.k + l);
    }
    x *= (p.scale_alpha_vector ? scale(true, o.scale_alpha_vector, i) : o.alpha) *
         scale(p.scale_a != ScaleMode::kNone, o.scale_a, vectors ? i : 0) *
         scale(p.scale_b != ScaleMode::kNone, o.scale_b, vectors ? j : 0);
    x += o.beta * scale(p.scale_c, o.scale_c) * read(o.c, p.c_type, at);
    if (p.activation == Activation::kClamp) x = std::clamp(x, o.activation[0], o.activation[1]);
    if (p.activation == Activation::kSwish) x /= 1 + std::exp(-x);
    const uint64_t code = FormatOf(p.d_type, selector).Encode(x * scale(p.scale_d, o.scale_d));
    Must(backend->Upload(o.d + 4 * (batch * query.d.batch_stride + j * query.m + i), &code, 4));
  }
  return trial.Verify();
}

constexpr Problem kEightBit = {.m = 5,
                               .n = 4,
                               .k = 7,
                               .batch = 2,
                               .a_type = DataType::kF8,
                               .b_type = DataType::kBf8,
                               .c_type = DataType::kF32,
                               .d_type = DataType::kF32};

TEST(Trial, NoticesEachPartOfTheEpilogueThatIsLeftOut) {
  using Change = void (*)(Problem&);
  for (const Change add : std::initializer_list<Change>{
           [](Problem& p) { p.scale_a = p.scale_b = ScaleMode::kScalar; },
           [](Problem& p) { p.scale_a = p.scale_b = ScaleMode::kVector; },
           [](Problem& p) { p.scale_c = true; }, [](Problem& p) { p.scale_d = true; },
           [](Problem& p) { p.scale_alpha_vector = true; },
           [](Problem& p) { p.activation = Activation::kSwish; },
           [](Problem& p) { p.activation = Activation::kClamp; }}) {
    Problem problem = kEightBit;
    add(problem);
    EXPECT_EQ(Must(VerdictOn(problem, problem)), "");
    EXPECT_TRUE(Contains(Must(VerdictOn(problem, kEightBit)), "should be"));
  }
}

TEST(Trial, TellsIntegersAndTheTwoFamiliesOf8BitFloatsApart) {
  Problem fnuz = kEightBit;
  fnuz.a_type = DataType::kF8Fnuz;
  EXPECT_TRUE(Contains(Must(VerdictOn(kEightBit, fnuz)), "should be"));
  Problem integers = kEightBit;
  integers.a_type = integers.b_type = DataType::kI8;
  integers.c_type = integers.d_type = DataType::kI32;
  integers.compute_type = ComputeType::kI32;
  EXPECT_EQ(Must(VerdictOn(integers, integers)), "");
}

TEST(Trial, TakesAnyBatchWhereTheyOverlap) {
  for (const int64_t stride : {0, 7}) {
    Problem problem = kEightBit;
    problem.stride_d = stride;
    EXPECT_EQ(Must(VerdictOn(problem, problem)), "");
    Problem clamped = problem;
    clamped.activation = Activation::kClamp;
    const absl::StatusOr<std::string> verdict = VerdictOn(problem, clamped);
    EXPECT_TRUE(stride == 0 ? FailsWith(verdict.status(), "its batches overlap")
                            : Contains(verdict.value_or(""), "should be"));
  }
}

}  // namespace
}  // namespace gemmlogic::test
