#include "gemmlogic/logic/yaml.h"

#include <atomic>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/internal/file_text.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/source_tree.h"
#include "rapidcheck.h"
#include "support/document_dump.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// Whatever the scanner takes, yaml-cpp must take and read alike.
bool PathsAgree(const std::string& text) {
  const std::optional<Document> scanned = ScanYaml(text);
  if (!scanned) return true;
  const ParsedYaml parsed = ParseWithYamlCpp(text);
  return !parsed.fault && Dump(*scanned) == Dump(parsed.document);
}

std::string Repeat(absl::string_view piece, size_t times) {
  std::string text;
  while (times-- > 0) absl::StrAppend(&text, piece);
  return text;
}

TEST(Yaml, TypesScalarsAsUpstreamsLoaderDoes) {
  const std::pair<const char*, const char*> cases[] = {
      {"true", "true"},
      {"False", "false"},
      {"-12", "-12"},
      {"'4'", "4"},
      {"010", "10"},
      {"1.0", "1.0"},
      {"6.5e-05", "6.5e-05"},
      {".inf", ".inf"},
      {"~", "null"},
      {"''", "''"},
      {"None", "None"},
      {"4.33.0", "4.33.0"},
      {"99999999999999999999", "1e+20"},
      {"[007, 1., 0.1, 6030.33]", "[7, 1.0, 0.1, 6030.33]"},
      {"[9007199254740993, 0.30000000000000004]", "[9007199254740993, 0.30000000000000004]"},
      {"[Device\n  740c]", "[Device 740c]"},
      {"{0: 8, b: [1]}", "{0: 8, b: [1]}"}};
  for (const auto& [written, read] : cases) {
    const std::string text = absl::StrCat("key: ", written, "\n");
    const std::optional<Document> document = ScanYaml(text);
    ASSERT_TRUE(document) << text;
    EXPECT_EQ(document->root()["key"].ToString(), read);
    EXPECT_TRUE(PathsAgree(text)) << text;
  }
}

TEST(Yaml, SharedEntriesKeepTheirOwnPositions) {
  const Document document =
      ParseYaml("- a: 1\n  b: [2,\n    3]\n  c: 4\n# note\n- a: 1\n  b: [2,\n    3]\n  c: 5\n")
          .document;
  const Member first = document.root().item(0).Find("b");
  const Member second = document.root().item(1).Find("b");
  EXPECT_EQ(first.id(), second.id());
  EXPECT_EQ(first.value().item(1).position(), (Position{3, 5}));
  EXPECT_EQ(second.value().item(1).position(), (Position{8, 5}));
}

TEST(Yaml, ReadsWhatTheScannerLeaves) {
  const std::string text = "a: &x [1, 2]\nb: *x\nc: >-\n  folded\n  text\n\"d\":\ne: !!str x\n";
  EXPECT_FALSE(ScanYaml(text));
  const ParsedYaml parsed = ParseYaml(text);
  EXPECT_EQ(parsed.document.root().ToString(),
            "{a: [1, 2], b: [1, 2], c: folded text, d: null, e: x}");
  EXPECT_EQ(parsed.document.aliases(), (std::vector<Position>{{2, 4}}));
}

TEST(Yaml, NamesTheCauseAndLineOfARefusal) {
  std::string bomb = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int i = 1; i < 12; ++i) {
    absl::StrAppend(&bomb, "a", i, ": &a", i, " [", Repeat(absl::StrCat("*a", i - 1, ", "), 8),
                    "0]\n");
  }
  const std::tuple<std::string, uint32_t, const char*> cases[] = {
      {"a: 1\n<<<<<<< HEAD\nb: 2\n", 2, "conflict marker"},
      {"a: 1\nb: [1\n", 3, "end of sequence"},
      {std::string("a: 1\nb: \0 2\n", 12), 2, "binary"},
      {"a: 1\rb: 2\r", 1, "carriage return"},
      {"a: 1\n---\nb: 2\n", 3, "second YAML document"},
      {"a: &x {b: 1}\nc:\n  <<: *x\n", 3, "merge keys"},
      {"a: &x [*x]\n", 1, "finished value"},
      {"? [1]\n: 2\n", 1, "key must be a scalar"},
      {"a: " + Repeat("[", 200) + Repeat("]", 200), 1, "nested deeper"},
      {Repeat("- ", 200) + "1\n", 1, "nested deeper"},
      {"a: 1\nb: " + std::string(limits::kLineBytes, 'x'), 2, "longer than the limit"},
      {bomb, 8, "aliases expand"},
      {"[\n" + Repeat(std::string(1000, 'x') + ",\n", limits::kFlowBytes / 900) + "]", 1,
       "flow collection"}};
  for (const auto& [text, line, cause] : cases) {
    const ParsedYaml parsed = ParseYaml(text);
    ASSERT_TRUE(parsed.fault) << cause;
    EXPECT_TRUE(Contains(parsed.fault->message, cause));
    EXPECT_EQ(parsed.fault->position.line, line) << cause;
  }
}

TEST(Yaml, TheScannerItselfRefusesAListPastTheLimit) {
  const std::string row = "[" + Repeat("1,", 999) + "\n";
  const ParsedYaml parsed = ParseYaml(
      "a: " + row + Repeat(" " + row.substr(1), limits::kCollectionItems / 999) + " 1]\n");
  ASSERT_TRUE(parsed.fault);
  EXPECT_TRUE(Contains(parsed.fault->message, "a collection passes the limit"));
}

// A file of this size is mapped and trimmed on the way.
TEST(Yaml, ALargeFileIsReadLikeASmallOne) {
  const std::string name(500'000, 'x');
  std::string text;
  for (int i = 0; i < 40; ++i) absl::StrAppend(&text, "- DepthU: 32\n  BaseName: n", i, name, "\n");
  const TempDir folder;
  const auto tree = Must(OpenFolder(folder.Write("large.yaml", text)));
  const FileText file = Must(FileText::Read(*tree, tree->files().front()));
  const ParsedText parsed = ParseText(file);
  EXPECT_TRUE(parsed.regular && !parsed.may_have_comments);
  EXPECT_TRUE(file.view() == text);
  for (uint32_t i = 0; i < 40; ++i) {
    const Node value = parsed.yaml.document.root().item(i)["BaseName"];
    EXPECT_TRUE(value.text() == absl::StrCat("n", i, name)) << i;
    EXPECT_EQ(value.position().line, 2 * i + 2);
  }
}

int Below(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

const char* OneOf(std::initializer_list<const char*> choices) {
  return choices.begin()[Below(static_cast<int>(choices.size()))];
}

// The alphabets are small, so that entries repeat and the scanner's caches are at work.
std::string InlineValue(const std::string& indent, int depth) {
  if (depth <= 0 || Below(3) != 0) {
    return OneOf({"1", "1", "-1", "16", "true", "null", "0.5", "''", "\"a b\"", "Device 74a1",
                  "x_y=", "71.3", "1234567.8901234"});
  }
  const bool is_mapping = Below(2) == 0;
  std::string text = is_mapping ? "{" : "[";
  for (int i = 0, count = Below(4); i < count; ++i) {
    if (i != 0) text += Below(4) == 0 ? ",\n  " + indent : ", ";
    absl::StrAppend(&text, is_mapping ? OneOf({"0: ", "key: "}) : "",
                    InlineValue(indent, depth - 1));
  }
  return text + (is_mapping ? "}" : "]");
}

// Starts in the middle of a line, at the column of `indent`.
std::string BlockValue(const std::string& indent, int depth, bool is_mapping) {
  std::string text;
  for (int i = 0, count = 1 + Below(4); i < count; ++i) {
    if (i != 0) absl::StrAppend(&text, OneOf({"", "", "", "", "\n", " # note\n"}), indent);
    // Only known keys are cached, and some of these are the start of others.
    constexpr const char* kKeys[] = {
        "LdsPad:", "LdsPadA:", "LdsPadB:", "StaggerU:", "StaggerUMapping:"};
    text += is_mapping ? kKeys[i + Below(2)] : "-";
    const std::string deeper = indent + "  ";
    if (depth <= 0 || Below(2) == 0) {
      absl::StrAppend(&text, " ", InlineValue(indent, 2), OneOf({"", "", "", " ", "  # why"}),
                      "\n");
    } else if (!is_mapping) {
      absl::StrAppend(&text, " ", BlockValue(deeper, depth - 1, Below(4) != 0));
    } else if (Below(3) == 0) {
      absl::StrAppend(&text, "\n", indent, BlockValue(indent, depth - 1, false));
    } else {
      absl::StrAppend(&text, "\n", deeper, BlockValue(deeper, depth - 1, Below(2) == 0));
    }
  }
  return text;
}

std::string GeneratedDocument() {
  const std::string item = "- " + BlockValue("  ", 2, true);
  const std::string text =
      absl::StrCat(OneOf({"", "", "---\n", "\xef\xbb\xbf"}), item, BlockValue("", 3, false), item,
                   item, OneOf({"", "", "...\n"}));
  return Below(4) == 0 ? absl::StrReplaceAll(text, {{"\n", "\r\n"}}) : text;
}

TEST(Yaml, BothPathsAgreeOnGeneratedDocuments) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = GeneratedDocument();
    RC_LOG(text);
    RC_ASSERT(ScanYaml(text).has_value());
    RC_ASSERT(PathsAgree(text));
    for (int i = 0; i < 20; ++i) {
      std::string damaged = text;
      damaged.replace(
          Below(static_cast<int>(text.size())), Below(3),
          OneOf({"", " ", "\n", "-", "- ", ":", ": ", "#", ",", "[", "]", "'", "\t", "a"}));
      if (!PathsAgree(damaged)) RC_FAIL(damaged);
    }
  }));
}

// yaml-cpp takes minutes over all of it: GEMMLOGIC_WHOLE_CORPUS asks for that.
TEST(Yaml, BothPathsAgreeOnRealFiles) {
  GEMMLOGIC_NEEDS_DATA();
  const bool whole = std::getenv("GEMMLOGIC_WHOLE_CORPUS") != nullptr;
  for (const auto& [folder, stride] :
       {std::pair("logic-2024", 97), {"logic-2026", 1}, {"incidents", 7}}) {
    const std::unique_ptr<SourceTree> tree = Must(OpenFolder(DataPath(folder)));
    const bool all_regular = folder[0] == 'l';
    const size_t step = whole ? 1 : stride;
    std::atomic<size_t> compared = 0;
    ParallelFor(tree->files().size(), 0, [&](size_t i) {
      const SourceFile& file = tree->files()[i];
      if (!IsLogicPath(file.path)) return;
      const std::string text = Must(tree->Read(file));
      EXPECT_TRUE(!all_regular || ScanYaml(text)) << file.path << " needs the slow path";
      if (i % step != 0) return;
      EXPECT_TRUE(PathsAgree(text)) << file.path;
      ++compared;
    });
    EXPECT_GE(compared, 5) << folder;
    RecordProperty(folder, static_cast<int>(compared));
  }
}

}  // namespace
}  // namespace gemmlogic::test
