// Devices, behaviours, files and folders.

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/source_tree.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

TEST(Device, ReadsProductsTargetsAndSettings) {
  const std::pair<const char*, const char*> cases[] = {
      {"MI300A", "mi300a"},
      {"gfx942:sramecc+:xnack-", "mi300x"},
      {"gfx950", "mi350x"},
      {"gfx942,cu=228", "mi300a"},
      {"gfx950,cu=128,chip=75a8", "mi350p"},
      {"mi355x, cu=128", "mi355x-dpx"},
      {"gfx942,cu=64", "gfx942,cu=64"},
      {"gfx1250-strict", "gfx1250-strict"},
      {"gfx950,xcd=3,chip=0x75b8", "gfx950,chip=75b8,xcd=3"}};
  for (const auto& [text, name] : cases) {
    const Device device = Must(ParseDevice(text));
    EXPECT_EQ(DeviceName(device), name);
    EXPECT_EQ(Must(ParseDevice(name)), device);
  }
}

TEST(Device, AWrongOneIsAnsweredWithTheRightOnes) {
  EXPECT_TRUE(FailsWith(ParseDevice("mi999").status(), "mi300a"));
  EXPECT_TRUE(FailsWith(ParseDevice("").status(), "gfx950"));
  EXPECT_TRUE(FailsWith(ParseDevice("gfx942:fast").status(), "xnack+"));
  for (const char* text :
       {"gfx942,cu=0", "gfx942,cu=12x", "gfx942,cus=3", "gfx942,cu=99999999999"}) {
    EXPECT_TRUE(FailsWith(ParseDevice(text).status(), "cu=COUNT"));
  }
}

TEST(Behavior, IsNamedByTheNearestProfile) {
  EXPECT_EQ(Behavior().Name(), "2026");
  EXPECT_EQ(Must(Behavior().With("mi300a-xcc=off")).Name(), "2026 mi300a-xcc=off");
  EXPECT_EQ(Must(Must(Behavior::Profile("2024")).With("chip-ids=on")).Name(), "2024 chip-ids=on");
  EXPECT_TRUE(FailsWith(Behavior().With("mi300a-xcc").status(), "batched-grid"));
  for (size_t i = 0; i < Switches().size(); ++i)
    EXPECT_EQ(static_cast<size_t>(Switches()[i].id), i);
}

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
