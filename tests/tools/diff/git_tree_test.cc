#include "gemmlogic/logic/git_tree.h"

#include <unistd.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "repository.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// "path=content " for each file.
std::string Listing(const absl::StatusOr<std::unique_ptr<SourceTree>>& opened) {
  if (!opened.ok()) return std::string(opened.status().message());
  std::string listing;
  for (const SourceFile& file : (*opened)->files()) {
    const std::string content = Must((*opened)->Read(file));
    EXPECT_EQ(Must((*opened)->ReadStart(file, 100)), content);
    absl::StrAppend(&listing, file.path, "=", content, " ");
  }
  return listing;
}

class GitTreeTest : public testing::Test {
 protected:
  GitTreeTest() {
    repository_.Write("logic/a.yaml", "old");
    repository_.Write("logic/sub/b c.yaml", "b");
    repository_.Write("logic/.hidden/c.yaml", "c");
    EXPECT_EQ(symlink("sub/b c.yaml", "logic/link.yaml"), 0);
    Repository::Commit();
    repository_.Write("logic/a.yaml", "new");
    Repository::Commit();
    repository_.Write("logic/a.yaml", "uncommitted");
  }

  static constexpr char kOld[] = "a.yaml=old link.yaml=b sub/b c.yaml=b ";
  Repository repository_;
};

TEST_F(GitTreeTest, ReadsARevisionAndLeavesTheWorkingTree) {
  EXPECT_EQ(Listing(OpenSourceTree("HEAD~:logic")), kOld);
  EXPECT_EQ(Listing(OpenSourceTree("HEAD~:logic/")), kOld);
  EXPECT_EQ(Listing(OpenSourceTree("HEAD:logic")), "a.yaml=new link.yaml=b sub/b c.yaml=b ");
  EXPECT_EQ(Listing(OpenSourceTree("HEAD^{/Change}:logic/a.yaml")), "a.yaml=new ");
  EXPECT_EQ(Listing(OpenSourceTree("logic/a.yaml")), "a.yaml=uncommitted ");
  EXPECT_EQ(Repository::Git({"status", "--porcelain"}), " M logic/a.yaml\n");
}

TEST_F(GitTreeTest, FindsAPathFromTheRootOrTheCurrentFolder) {
  repository_.Enter("logic/sub");
  for (const char* name : {"HEAD~:logic", "HEAD~:..", "HEAD~:../../logic"}) {
    EXPECT_EQ(Listing(OpenSourceTree(name)), kOld) << name;
  }
  for (const char* name : {"HEAD:.", "HEAD:./", "HEAD:b c.yaml"}) {
    EXPECT_EQ(Listing(OpenSourceTree(name)), "b c.yaml=b ") << name;
  }
}

TEST_F(GitTreeTest, FindsThePastOfAPathFromOutsideTheRepository) {
  const Repository elsewhere;
  EXPECT_EQ(Listing(OpenPastCheckout("HEAD~", repository_ / "logic")), kOld);
  EXPECT_EQ(Listing(OpenPastCheckout("HEAD~", repository_ / "logic/a.yaml")), "a.yaml=old ");
}

TEST_F(GitTreeTest, OnlyUnmodifiedFilesOfACheckoutHaveBlobIds) {
  const auto committed = Must(OpenGitTree("HEAD", "logic"));
  const auto checkout = Must(OpenCheckout("logic"));
  EXPECT_EQ(checkout->files().front().content_id, "");
  EXPECT_EQ(checkout->files().back().content_id + "\n",
            Repository::Git({"rev-parse", "HEAD:logic/sub/b c.yaml"}));
  EXPECT_EQ(checkout->files().back().content_id, committed->files().back().content_id);

  Repository::Git({"update-index", "--assume-unchanged", "logic/a.yaml"});
  EXPECT_EQ(Must(OpenCheckout("logic"))->files().front().content_id, "");
}

TEST_F(GitTreeTest, SaysWhatIsMissing) {
  EXPECT_TRUE(absl::IsNotFound(OpenGitTree("HEAD", "nowhere").status()));
  EXPECT_TRUE(
      FailsWith(OpenGitTree("HEAD", "nowhere").status(), "HEAD:nowhere: revision 'HEAD' has no"));
  for (const char* revision : {"nonesuch", "--help", "--output=x", "", "HEAD\nHEAD"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(OpenGitTree(revision, "logic").status())) << revision;
  }

  const auto tree = Must(OpenGitTree("HEAD~", "logic"));
  const std::string& id = tree->files().front().content_id;
  ASSERT_EQ(unlink(absl::StrCat(".git/objects/", id.substr(0, 2), "/", id.substr(2)).c_str()), 0);
  EXPECT_TRUE(FailsWith(tree->Read(tree->files().front()).status(),
                        "HEAD~:logic/a.yaml: this clone lists the file but does not hold"));
}

TEST_F(GitTreeTest, ReadsBareAndPartialClones) {
  Repository::Git({"config", "uploadpack.allowFilter", "true"});
  Repository::Git({"clone", "--quiet", "--bare", "--filter=blob:none",
                   "file://" + repository_.path(), "clone.git"});
  repository_.Enter("clone.git");
  ASSERT_TRUE(Contains(Repository::Git({"rev-list", "--objects", "--missing=print", "HEAD"}), "?"));
  EXPECT_EQ(Listing(OpenSourceTree("HEAD~:logic")), kOld);
  EXPECT_TRUE(absl::IsNotFound(OpenGitTree("HEAD", "nowhere").status()));
}

}  // namespace
}  // namespace gemmlogic::test
