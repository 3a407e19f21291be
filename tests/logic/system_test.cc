// What the project asks of the system: files, folders, processes and threads.

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/source_tree.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

TEST(Files, ReplacingKeepsPermissionsAndLinks) {
  const TempDir folder;
  const std::string real = folder.Write("real", "old");
  ASSERT_EQ(::chmod(real.c_str(), 0640), 0);
  ASSERT_EQ(::symlink("real", (folder / "link").c_str()), 0);
  Must(WriteFileAtomically(folder / "link", "new"));
  EXPECT_EQ(Must(ReadFile(real)), "new");
  struct stat facts = {};
  ASSERT_EQ(::stat(real.c_str(), &facts), 0);
  EXPECT_EQ(facts.st_mode & 0777, 0640);
  EXPECT_EQ(Must(OpenFolder(folder.path()))->files().size(), 2);
}

TEST(Files, ErrorsNameThePathAndCause) {
  const TempDir folder;
  EXPECT_TRUE(FailsWith(ReadFile(folder / "none").status(), "none: No such file"));
  EXPECT_TRUE(FailsWith(ReadFile(folder.path()).status(), "Is a directory"));
  EXPECT_TRUE(FailsWith(WriteFileAtomically(folder / "no/file", "x"), "no/file: No such file"));
  const std::string huge = folder.Write("huge", "");
  ASSERT_EQ(::truncate(huge.c_str(), limits::kFileBytes + 1), 0);
  EXPECT_TRUE(FailsWith(ReadFile(huge).status(), "larger than the limit"));
}

TEST(Folder, EndsAtLinkLoopsAndPassesOverPipes) {
  const TempDir folder;
  folder.Write("b/x.yaml", "");
  folder.Write(".git/y.yaml", "");
  ASSERT_EQ(::symlink("..", (folder / "b/up").c_str()), 0);
  ASSERT_EQ(::symlink("b", (folder / "a").c_str()), 0);
  ASSERT_EQ(::symlink("self.yaml", (folder / "self.yaml").c_str()), 0);
  ASSERT_EQ(::mkfifo((folder / "pipe.yaml").c_str(), 0600), 0);
  const std::unique_ptr<SourceTree> tree = Must(OpenFolder(folder.path()));
  ASSERT_EQ(tree->files().size(), 2);
  EXPECT_EQ(tree->files()[0].path, "b/x.yaml");
  EXPECT_TRUE(FailsWith(tree->Read(tree->files()[1]).status(), "self.yaml: Too many levels"));
}

TEST(Process, GivesItsOutputsAndHowItEnded) {
  const ProcessResult failed = Must(RunProcess({"sh", "-c", "cat; echo wrong >&2; exit 3"}, "in"));
  EXPECT_EQ(failed.out, "in");
  EXPECT_EQ(failed.err, "wrong\n");
  EXPECT_EQ(failed.exit_status, 3);
  EXPECT_EQ(Must(RunProcess({"sh", "-c", "kill -TERM $$"})).exit_status, 128 + SIGTERM);
  EXPECT_TRUE(FailsWith(RunProcess({"no-such-program"}).status(), "no-such-program: No such file"));
  EXPECT_TRUE(FailsWith(RunProcess({}).status(), "no program"));
}

TEST(ParallelFor, HandsAnExceptionToTheCaller) {
  const auto work = [](size_t i) {
    if (i == 50) throw std::length_error("full");
  };
  EXPECT_THROW(ParallelFor(100, 4, work), std::length_error);
}

}  // namespace
}  // namespace gemmlogic::test
