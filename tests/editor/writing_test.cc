// Whatever happens to the disk or the process, every file stays whole.

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "editor/files.h"
#include "gemmlogic/internal/file_batch.h"

namespace gemmlogic::test {
namespace {

class Writing : public testing::Test {
 protected:
  Writing() {
    for (int kernel = 1; kernel <= 40; ++kernel) large_.kernels.push_back(kernel);
    dir_.Write("a.yaml", small_.ToString());
    dir_.Write("b.yaml", large_.ToString());
  }

  // The limit lets a.yaml be written, and stops b.yaml half way.
  void EditWithLittleRoom(void (*on_full)(int)) const {
    const rlimit room = {2048, 2048};
    ::setrlimit(RLIMIT_FSIZE, &room);
    std::signal(SIGXFSZ, on_full);
    const auto report =
        editor::Edit({.common = {.jobs = 1}, .paths = {dir_.path()}, .to_mapping = true});
    ::_exit(FailsWith(report.status(), "b.yaml: File too large") ? 2 : 0);
  }

  void ExpectUntouched() const {
    EXPECT_EQ(Text(dir_ / "a.yaml"), small_.ToString());
    EXPECT_EQ(Text(dir_ / "b.yaml"), large_.ToString());
  }
  ptrdiff_t FileCount() const {
    return std::distance(std::filesystem::directory_iterator(dir_.path()), {});
  }

  TempDir dir_;
  const Tuning small_ = {{1}, {{64, 0}}};
  Tuning large_;
};

TEST_F(Writing, AFullDiskChangesNoFileAndLeavesNothingBehind) {
  EXPECT_EXIT(EditWithLittleRoom(SIG_IGN), testing::ExitedWithCode(2), "");
  ExpectUntouched();
  EXPECT_EQ(FileCount(), 2);
}

TEST_F(Writing, AKillInTheMiddleOfAWriteLeavesEveryFileWhole) {
  EXPECT_EXIT(EditWithLittleRoom([](int) { ::raise(SIGKILL); }), testing::KilledBySignal(SIGKILL),
              "");
  ExpectUntouched();
  // What it had staged is not taken for logic.
  EXPECT_EQ(Must(editor::Edit({.paths = {dir_.path()}, .to_mapping = true})).files.size(), 2U);
}

TEST_F(Writing, AReadOnlyFileStopsEveryEditAndFix) {
  const std::string blemished = With(small_.ToString(), "SolutionIndex: 0", "SolutionIndex: 7");
  const std::string path = dir_.Write("c.yaml", blemished);
  ASSERT_EQ(::chmod(path.c_str(), 0444), 0);
  for (const ProcessResult& result : {RunGemmlogic({"edit", dir_.path(), "--layout", "mapping"}),
                                      RunGemmlogic({"lint", path, "--fix"})}) {
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_TRUE(Contains(result.err, "c.yaml: left as it is, since it is read-only"));
  }
  ExpectUntouched();
  EXPECT_EQ(Text(path), blemished);
  EXPECT_EQ(FileCount(), 3);
}

TEST_F(Writing, AFileKeepsItsModeItsOwnerAndItsLink) {
  const std::string path = dir_ / "a.yaml";
  const bool may_give_away = ::chown(path.c_str(), 1234, 4321) == 0;
  ASSERT_EQ(::chmod(path.c_str(), 0640), 0);
  std::filesystem::create_symlink("a.yaml", dir_ / "0.yaml");
  EXPECT_EQ(Must(editor::Edit({.paths = {dir_.path()}, .to_mapping = true})).files.size(), 2U);
  struct stat facts = {};
  ASSERT_EQ(::stat(path.c_str(), &facts), 0);
  EXPECT_TRUE(Contains(Text(path), "ExactLogic:"));
  EXPECT_EQ(facts.st_mode & 07777, 0640U);
  EXPECT_EQ(facts.st_uid, may_give_away ? 1234 : ::geteuid());
  EXPECT_TRUE(std::filesystem::is_symlink(dir_ / "0.yaml"));
}

TEST_F(Writing, AFileThatChangedMeanwhileStopsTheWholeBatch) {
  {
    editor::FileBatch batch;
    Must(batch.Add(dir_ / "new/c.yaml", std::nullopt, "c"));
    Must(batch.Add(dir_ / "a.yaml", small_.ToString(), "a"));
    Must(batch.Add(dir_ / "b.yaml", "what b held when it was read", "b"));
    EXPECT_TRUE(FailsWith(batch.Commit(), "b.yaml: left as it is, since another program"));
  }
  ExpectUntouched();
  EXPECT_EQ(FileCount(), 2);
}

}  // namespace
}  // namespace gemmlogic::test
