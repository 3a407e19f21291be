// Holds gemmlogic to what real libraries answered on the fixture. `./dev conform --golden` records
// the files, whose names are a profile and then, each after a plus sign, variables or a label.

#include <filesystem>
#include <functional>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "conform/common/comparison.h"
#include "conform/common/fixture.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/logic/file_io.h"
#include "support/support.h"

namespace gemmlogic::conform {
namespace {

using test::Must;

std::vector<Record> Golden(const std::string& name) {
  const std::string path = test::SourcePath("tests/conform/golden/" + name + ".jsonl");
  return Must(ReadRecords(path, Must(ReadFile(path))));
}

// Compares records under the profile and variables in `name`, with one switch turned over if given.
Tally Compared(const std::string& name, absl::Span<const Record> records,
               std::optional<Switch> turned = {}) {
  const std::vector<std::string> words = absl::StrSplit(name, '+');
  static std::map<std::string, Library> libraries;
  if (!libraries.contains(words[0])) {
    const test::TempDir folder;
    Must(WriteFixture(folder.path(), words[0]));
    libraries.emplace(words[0], Must(analysis::OpenLibrary(folder.path())));
  }
  const Library& library = libraries.at(words[0]);
  EXPECT_EQ(library.behavior().Name(), words[0]);
  BindOptions options;
  if (turned) options.behavior = library.behavior().With(*turned, !library.behavior().has(*turned));
  for (const std::string& word : words) {
    if (absl::StrContains(word, '=')) Must(options.environment.Set(word));
  }
  Tally tally;
  for (const Record& record : records) {
    Must(Compare(Must(library.Bind(*record.shape.device, options)), {record}, tally));
  }
  return tally;
}

TEST(Golden, EveryRecordedAnswerHolds) {
  size_t files = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::SourcePath("tests/conform/golden"))) {
    const std::string name = file.path().stem();
    Tally tally = Compared(name, Golden(name));
    EXPECT_TRUE(tally.differences.empty()) << name << "\n" << Report(tally);
    EXPECT_GT(tally.agreement["launches"].same, tally.problems / 8) << name << "\n"
                                                                    << Report(tally);
    ++files;
  }
  EXPECT_GE(files, 2);
}

TEST(Golden, TellsTheReleasesSwitchesApart) {
  using enum Switch;
  const std::pair<std::string, std::vector<Switch>> decided[] = {
      {"7.1", {kAutomaticXcc, kEagerReduction, kCuFallback}},
      {"7.2",
       {kAutomaticXcc, kEagerReduction, kCuFallback, kFlatGrid, kShortSchedule, kReluGradient}},
      {"7.1+edges", {kWorkItemLimit, kWideOverrides}},
      {"7.2+edges", {kWorkItemLimit, kWideOverrides}}};
  for (const auto& [name, switches] : decided) {
    const std::vector<Record> records = Golden(name);
    for (const Switch id : switches) {
      EXPECT_FALSE(Compared(name, records, id).differences.empty())
          << name << " " << Switches()[static_cast<int>(id)].name;
    }
  }
}

TEST(Comparison, NamesEachKindOfDifference) {
  const std::vector<Record> records = Golden("7.2+edges");
  const std::pair<const char*, std::function<void(Record&)>> damages[] = {
      {"ranked answers for 1: other solutions", [](Record& record) { record.one.indices[0] += 1; }},
      {"ranked answers for 1: another length", [](Record& record) { record.one.ranked = 0; }},
      {"scans for 1: the pool has more than upstream found",
       [](Record& record) { record.one = {}; }},
      {"scans for 1: upstream's pick is not in the pool",
       [](Record& record) { record.one = {0, {1}, {0}, 0}; }},
      {"required workspaces: another size", [](Record& record) { record.five.workspaces[0] += 4; }},
      {"launches: number of kernels", [](Record& record) { record.run.kernels.clear(); }},
      {"launches: main kernel's work-items",
       [](Record& record) { record.run.kernels[0].work_items[1] += 1; }},
      {"launches: main kernel's internalArgs",
       [](Record& record) { record.run.kernels[0].bytes[8] = 'x'; }},
      {"launches that fail upstream: gemmlogic plans it",
       [](Record& record) { record.run.status = 6; }}};
  for (const auto& [kind, damage] : damages) {
    Record record = records.front();
    damage(record);
    const Tally tally = Compared("7.2", {record});
    EXPECT_TRUE(tally.differences.contains(kind)) << kind << "\n" << Report(tally);
  }
}

TEST(Records, BadLineIsNamed) {
  const std::string shape_alone = ShapeLine(Golden("7.2+edges").front().shape);
  EXPECT_TRUE(test::FailsWith(ReadRecords("file", shape_alone).status(), "file:1: "));
}

}  // namespace
}  // namespace gemmlogic::conform
