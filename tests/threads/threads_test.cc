// Queries are thread-safe from the first, and allocate nothing once warm.

#include <barrier>
#include <cstdlib>
#include <new>
#include <thread>
#include <vector>

#include "gemmlogic/selector/library.h"
#include "gtest/gtest.h"

namespace {
thread_local size_t allocations = 0;
}  // namespace

void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes == 0 ? 1 : bytes);
}
void* operator new(size_t bytes) {
  if (void* memory = operator new(bytes, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace gemmlogic {
namespace {

// Asks every kind of table in both searches, and returns the answers as one number.
uint64_t AskEverything(const std::vector<Selector>& selectors) {
  uint64_t digest = 0;
  for (const Selector& selector : selectors) {
    for (const Problem& problem : {Problem(), Problem{4096, 4096, 4096}, Problem{1024, 8, 512},
                                   Problem{64, 64, 64, 9}, Problem{.a_type = DataType::kF32}}) {
      Choice choices[5];
      for (const Choice& choice :
           absl::MakeSpan(choices, selector.Top(problem, absl::MakeSpan(choices)).value())) {
        digest = digest * 31 + choice.solution.fingerprint() + choice.solution.kernel_name().back();
      }
      digest += selector.Best(problem).value().has_value() ? 1 : 0;
    }
  }
  return digest;
}

std::vector<Selector> Bind(const Library& library) {
  std::vector<Selector> selectors;
  for (const char* device : {"mi300x", "mi300a", "mi350x", "mi350p"}) {
    for (const GridSearch grid : {GridSearch::kBinary, GridSearch::kKdTree}) {
      selectors.push_back(library.Bind(ParseDevice(device).value(), {grid}).value());
    }
  }
  return selectors;
}

TEST(Queries, AllocateNothingOnceWarm) {
  const std::vector<Selector> selectors = Bind(Library::Open(GEMMLOGIC_LIBRARY).value());
  const size_t cold = allocations;
  const uint64_t first = AskEverything(selectors);
  const size_t warm = allocations;
  const uint64_t second = AskEverything(selectors);
  const size_t after = allocations;
  EXPECT_GT(warm, cold);
  EXPECT_EQ(after, warm);
  EXPECT_EQ(second, first);
}

TEST(Queries, AgreeOnManyThreadsOverAFreshLibrary) {
  constexpr int kThreads = 16;
  const uint64_t expected = AskEverything(Bind(Library::Open(GEMMLOGIC_LIBRARY).value()));
  for (int round = 0; round < 20; ++round) {
    const Library library = Library::Open(GEMMLOGIC_LIBRARY).value();
    const std::vector<Selector> shared = Bind(library);
    std::barrier start(kThreads);
    std::vector<std::jthread> threads(kThreads);
    for (int i = 0; i < kThreads; ++i) {
      threads[i] = std::jthread([&, i] {
        start.arrive_and_wait();
        EXPECT_EQ(AskEverything(i % 2 == 0 ? shared : Bind(library)), expected);
        EXPECT_TRUE(library.FindByFingerprint(0).value().empty());
      });
    }
  }
}

}  // namespace
}  // namespace gemmlogic
