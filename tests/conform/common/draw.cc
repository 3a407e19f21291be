#include "conform/common/draw.h"

#include <algorithm>
#include <initializer_list>
#include <random>
#include <set>

#include "conform/common/api_numbers.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::conform {
namespace {

// A problem type of the library, with its plainest problem and a table that has it.
struct Source {
  Table table;
  ProblemType type;
  Problem plain;
};

// The standard's distributions differ between libraries, so this uses the engine's bits alone.
class Drawer {
 public:
  explicit Drawer(std::seed_seq& seeds) : engine_(seeds) {}

  int64_t Below(uint64_t limit) { return static_cast<int64_t>(engine_() % limit); }

  Shape Draw(const Source& source) {
    Shape shape = {.problem = source.plain};
    Problem& problem = shape.problem;
    DrawSize(source.table, problem);
    DrawEpilogue(source.type, problem);
    if (Percent(25)) DrawLayouts(problem);
    if (problem.a_type == DataType::kF32 && Percent(30)) problem.compute_type = ComputeType::kXf32;
    if (Percent(2)) problem.c_type = problem.d_type = OneOf({DataType::kF32, DataType::kBf16});
    if (Percent(35)) problem.workspace = Percent(25) ? 0 : Spread(10, 31);
    if (Percent(15))
      problem.splitk = static_cast<int32_t>(Percent(75) ? Spread(0, 5) : Spread(5, 16));
    if (Percent(15))
      problem.wgm = static_cast<int32_t>(Spread(0, Percent(60) ? 6 : 15) * OneOf({1, 1, -1}));
    const bool whole = problem.compute_type == ComputeType::kI32;
    shape.alpha = OneOf({1.0, 1.0, 0.0, -2.0, whole ? 3 : 0.125});
    // Only the C++ class that takes splitk and wgm treats an alpha of 0 as a K of 0.
    if (shape.alpha == 0 && (problem.splitk != 0 || problem.wgm != 0)) shape.alpha = 1;
    shape.beta = OneOf({0.0, 0.0, 1.0, whole ? -1 : 0.5});
    return shape;
  }

 private:
  bool Percent(int chance) { return Below(100) < chance; }

  template <typename T>
  T OneOf(std::initializer_list<T> values) {
    return values.begin()[Below(values.size())];
  }

  // Returns a number from 2^low to below 2^high, each power of two being as likely as any other.
  int64_t Spread(int low, int high) {
    const int64_t power = int64_t{1} << (low + Below(high - low));
    return power + Below(power);
  }

  void DrawSize(const Table& table, Problem& problem) {
    const std::array sizes = {&problem.m, &problem.n, &problem.k};
    for (int64_t* size : sizes) *size = Percent(50) ? Spread(0, 14) : 16 * Spread(0, 10);
    problem.batch = Percent(75) ? 1 : Spread(1, 9);
    const int64_t way = Below(100);
    if (way < 35 && table.row_count() > 0) {  // A tuned size, or one beside it.
      const Row row = table.row(static_cast<uint32_t>(Below(table.row_count())));
      const SizeKey& key = Percent(50) ? row.size : row.upper;
      const auto bounded = [](int64_t size) { return std::clamp<int64_t>(size, 1, 1 << 24); };
      problem.m = bounded(key[0]);
      problem.n = bounded(key[1]);
      problem.k = bounded(key[3]);
      if (Percent(80)) problem.batch = bounded(key[2]);
      if (Percent(50)) {
        int64_t& size = *sizes[Below(3)];
        size = bounded(size + OneOf({-8, -1, 1, 8, 64}));
      }
    } else if (way < 50) {  // Few tiles and a deep K, which invite a split.
      problem.m = Spread(3, 10);
      problem.n = Spread(3, 10);
      problem.k = Spread(10, 18);
    } else if (way < 60) {  // One size is tiny, or K is 0.
      *sizes[Below(3)] = Spread(0, 2);
      if (Percent(10)) problem.k = 0;
    } else if (way < 68) {  // Huge, where offsets and counts reach their limits.
      *sizes[Below(3)] = Spread(15, 28);
      if (Percent(40)) *sizes[Below(2)] = Spread(13, 20);
    }
  }

  // Asks mostly for what the type has, and now and then for what it lacks.
  void DrawEpilogue(const ProblemType& type, Problem& problem) {
    using enum Activation;
    const auto wants = [this](bool has) { return Percent(has ? 40 : 2); };
    problem.bias_vector = wants(type.bias != 0);
    if (type.gradient && !type.use_e) {
      problem.bias_vector = true;
      problem.bias_source = OneOf({BiasSource::kA, BiasSource::kB});
    } else if (type.gradient) {
      problem.activation = kGelu;
    } else if (type.use_e || wants(type.activation != ActivationSet::kNone)) {
      problem.activation =
          OneOf({kRelu, kRelu, kGelu, kGelu, kSwish, kSwish, kClamp, kClamp, kSigmoid});
    }
    if (problem.bias_vector && Percent(50)) {
      problem.bias_type = OneOf({DataType::kF32, DataType::kF16, DataType::kBf16, problem.d_type});
    }
    if (Percent(type.scale_ab != ScaleAB::kNone ? 70 : 1)) {
      problem.scale_a = problem.scale_b =
          type.scale_ab == ScaleAB::kVector ? ScaleMode::kVector : ScaleMode::kScalar;
      if (type.scale_ab == ScaleAB::kScalar && Percent(20)) {
        *OneOf({&problem.scale_a, &problem.scale_b}) = ScaleMode::kNone;
      }
    }
    problem.scale_c = wants(type.scale_cd);
    problem.scale_d = wants(type.scale_cd);
    problem.scale_alpha_vector = wants(type.scale_alpha_vec != 0) && Percent(50);
  }

  void DrawLayouts(Problem& problem) {
    const Query packed(problem, Device(), Behavior());
    const auto pad = [this](const Layout& layout, int64_t& leading,
                            std::optional<int64_t>& stride) {
      if (Percent(40)) return;
      leading = static_cast<int64_t>(layout.rows) + (Percent(85) ? Spread(0, 8) : Spread(16, 27));
      if (Percent(30)) stride = leading * static_cast<int64_t>(layout.columns) + Spread(0, 10);
    };
    pad(packed.a, problem.lda, problem.stride_a);
    pad(packed.b, problem.ldb, problem.stride_b);
    pad(packed.d, problem.ldd, problem.stride_d);
    problem.ldc = problem.ldd;
    problem.stride_c = problem.stride_d;
    if (Percent(30)) {
      problem.stride_c.reset();
      pad(packed.c, problem.ldc, problem.stride_c);
    }
    if (problem.use_e) pad(packed.e, problem.lde, problem.stride_e);
    if (Percent(10)) *OneOf({&problem.stride_a, &problem.stride_b}) = 0;
  }

  std::mt19937_64 engine_;
};

}  // namespace

absl::StatusOr<std::vector<Shape>> DrawShapes(const Selector& selector, size_t count,
                                              uint64_t seed) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
  std::vector<Source> sources;
  for (const Table& table : tables) {
    for (const ProblemType& type : table.problem_types()) {
      std::optional<Problem> plain = PlainProblem(type);
      if (!plain) continue;
      // A gradient or an E is only complete with the epilogue that is drawn.
      Problem bare = *plain;
      bare.gradient = bare.use_e = false;
      if (CanAsk(bare)) sources.push_back({table, type, *plain});
    }
  }
  // A release that has no sigmoid takes its number for no activation.
  const bool has_sigmoid = std::ranges::any_of(sources, [](const Source& source) {
    return source.type.activation != ActivationSet::kNone && source.table.solution_count() > 0 &&
           (source.table.solution(0).spec().missing_activations & kLacksSigmoid) == 0;
  });
  const Device& device = selector.device();
  const auto& isa = device.target->isa;
  std::seed_seq seeds = {static_cast<int>(seed),
                         static_cast<int>(seed >> 32),
                         device.cu_count,
                         isa[0],
                         isa[1],
                         isa[2]};
  Drawer drawer(seeds);
  std::set<std::array<int64_t, 4>> sizes;
  std::vector<Shape> shapes;
  while (shapes.size() < count && !sources.empty()) {
    Shape shape = drawer.Draw(sources[drawer.Below(sources.size())]);
    shape.device = device;
    if (shape.problem.activation == Activation::kSigmoid && !has_sigmoid) continue;
    if (Validate(shape.problem).ok() && CanAsk(shape.problem) &&
        sizes.insert(SizeOf(shape)).second) {
      shapes.push_back(shape);
    }
  }
  return shapes;
}

}  // namespace gemmlogic::conform
