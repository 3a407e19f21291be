// Holds yaml-syntax to libyaml, the parser of upstream's build.

#include <yaml.h>

#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/yaml.h"
#include "linter/lint_result.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// Returns whether libyaml reads `text` as exactly one document, which the build's loader asks for.
bool LibyamlReads(const std::string& text) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()),
                               text.size());
  int documents = 0;
  bool ended = false;
  for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event) != 0;
       yaml_event_delete(&event)) {
    documents += event.type == YAML_DOCUMENT_START_EVENT ? 1 : 0;
    ended = event.type == YAML_STREAM_END_EVENT;
  }
  yaml_parser_delete(&parser);
  return ended && documents == 1;
}

constexpr char kListLayout[] = R"(# A licence.
- {MinimumRequiredVersion: 4.33.0}
- gfx942  # tuned
- [Device 0049, Device
    0050]
- Activation: 'no'
  Name: "a b"

- - ISA: [9, 4, 2]
    Params: {A: 1,
      B: true}
- - - [1, 1]
    - [0, 0.0]
- GridBased
)";

constexpr char kMappingLayout[] = R"(---
ScheduleName: gfx942
ProblemType:
  DataType: 4  # half

Solutions:
- DepthU: 32
  WorkGroup:
  - 16
LibraryType: Equality
)";

// A typo adds, replaces or removes a few bytes, and favours the ends of lines.
std::string WithTypo(std::string text, std::mt19937& random) {
  static const std::vector<std::string> slips = {"\t",
                                                 "\t",
                                                 "\t\n",
                                                 " \t",
                                                 "\t# c",
                                                 " ",
                                                 "  ",
                                                 "\n",
                                                 "",
                                                 "",
                                                 "x",
                                                 "oops\n",
                                                 ":",
                                                 ": ",
                                                 "-",
                                                 "- ",
                                                 ",",
                                                 "#",
                                                 " #",
                                                 "[",
                                                 "]",
                                                 "{",
                                                 "}",
                                                 "'",
                                                 "\"",
                                                 "?",
                                                 "? ",
                                                 "&",
                                                 "*",
                                                 "!",
                                                 "|",
                                                 ">",
                                                 "%",
                                                 "@",
                                                 "`",
                                                 "\\",
                                                 "---\n",
                                                 "...\n",
                                                 "\x7f",
                                                 "\x1b",
                                                 "\xe9",
                                                 "\xc3\xa9",
                                                 "\xc2\x9b",
                                                 "\xed\xa0\x80",
                                                 "\xef\xbf\xbf"};
  size_t at = random() % (text.size() + 1);
  if (random() % 3 == 0) at = std::min(text.find('\n', at), text.size() - 1) + random() % 2;
  const size_t removed = random() % 3 == 0 ? 1 : 0;
  return text.replace(at, removed, slips[random() % slips.size()]);
}

TEST(Libyaml, RefusesExactlyWhatLintDoesOfAllThatGemmlogicReads) {
  std::mt19937 random(15);
  const TempDir dir;
  std::vector<std::string> texts;
  for (int round = 0; round < 3000; ++round) {
    std::string text = WithTypo(round % 2 == 0 ? kListLayout : kMappingLayout, random);
    if (round % 5 == 0) text = WithTypo(text, random);
    if (round % 7 == 0) text = absl::StrReplaceAll(text, {{"\n", "\r\n"}});
    if (ParseYaml(text).fault) continue;  // That is a yaml-syntax finding already.
    std::ofstream(dir / absl::StrCat(texts.size(), ".yaml"), std::ios::binary) << text;
    texts.push_back(text);
  }
  std::vector<std::string> reasons(texts.size());
  for (const Hit& hit :
       RunLint({.paths = {dir.path()}, .select = {"yaml-syntax"}}).Of("yaml-syntax")) {
    reasons[std::stoul(hit.file.substr(dir.path().size() + 1))] = hit.message;
  }
  int refused = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    EXPECT_EQ(reasons[i].empty(), LibyamlReads(texts[i])) << absl::CHexEscape(texts[i]) << "\n"
                                                          << reasons[i];
    refused += reasons[i].empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 200) << "of " << texts.size();
}

}  // namespace
}  // namespace gemmlogic::test
