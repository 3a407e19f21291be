#include "support/forged_image.h"

#include <cstring>

#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/trace.h"
#include "image/format.h"
#include "image/image.h"

namespace gemmlogic::test {
namespace {

void ResealDirectory(std::string& image) {
  Preamble preamble;
  if (image.size() < sizeof(preamble)) return;
  std::memcpy(&preamble, image.data(), sizeof(preamble));
  preamble.file_bytes = image.size();
  preamble.directory_checksum =
      StableHash(absl::string_view(image).substr(sizeof(preamble), preamble.directory_bytes));
  std::memcpy(image.data(), &preamble, sizeof(preamble));
}

// Returns the length of all that was read, which keeps the reads from being optimised away.
size_t Exercise(const Selector& selector, const Problem& problem) {
  Choice choices[5];
  Trace trace;
  size_t read = selector.All(problem).value_or(std::vector<Choice>()).size();
  const size_t count = selector.Top(problem, absl::MakeSpan(choices), &trace).value_or(0);
  for (const Choice& choice : absl::MakeSpan(choices, count)) {
    const Solution& solution = choice.solution;
    read += solution.file().size() + solution.kernel_name().size() + solution.name().size() +
            solution.parameters().size() + WhyCannotLaunch(selector, choice, problem).size();
  }
  for (const Trace::RowVisit& row : trace.rows) {
    read +=
        Summary(*row.type).size() + Describe(row.hardware).size() + Describe(row.rejection).size();
    for (const Trace::TableVisit& table : row.tables) {
      for (uint32_t i = 0; i < table.table.row_count(); ++i) read += table.table.row(i).line;
      for (const Trace::Candidate& candidate : table.candidates)
        read += Describe(candidate.rejection).size();
    }
  }
  return read;
}

}  // namespace

std::string Reseal(std::string image) {
  ResealDirectory(image);
  const auto opened = Image::Open("", image, nullptr);
  if (!opened.ok()) return image;
  Preamble preamble;
  std::memcpy(&preamble, image.data(), sizeof(preamble));
  const size_t body = AlignSection(sizeof(preamble) + preamble.directory_bytes);
  for (const SectionRecord& section : (*opened)->sections()) {
    const_cast<SectionRecord&>(section).checksum =
        StableHash(absl::string_view(image).substr(body + section.offset, section.bytes));
  }
  ResealDirectory(image);
  return image;
}

bool ExerciseImage(std::string image) {
  const absl::StatusOr<Library> library = Library::FromBytes(std::move(image));
  if (!library.ok()) return false;
  size_t read = 1;
  for (const char* device : {"mi300a", "mi350x"}) {
    for (const GridSearch grid : {GridSearch::kBinary, GridSearch::kKdTree}) {
      const Selector selector = *library->Bind(*ParseDevice(device), {grid});
      for (const Problem& problem :
           {Problem(), Problem{4096, 4096, 32768}, Problem{1, 1 << 20, 0, 70}}) {
        read += Exercise(selector, problem);
      }
    }
  }
  return library->FindByFingerprint(read).ok();
}

}  // namespace gemmlogic::test
