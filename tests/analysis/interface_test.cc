// What a program that calls the library sees, and the command line does not.
#include <cmath>
#include <string>
#include <vector>

#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/analysis/planning.h"
#include "gemmlogic/analysis/selection.h"
#include "json.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

using test::FailsWith;
using test::Must;

Shape On(absl::string_view device, const Problem& problem = {}) {
  return {problem, Must(ParseDevice(device))};
}

TEST(Interface, NotesComeBackOnceAndEvenWithAnError) {
  Notes notes;
  for (int time = 0; time < 2; ++time) {
    EXPECT_TRUE(FailsWith(ReadShapes("a.csv", "m,n,k\n1,x,3\n", &notes).status(), "no shapes"));
  }
  ASSERT_EQ(notes.size(), 1);
  EXPECT_TRUE(test::Contains(notes[0], "a.csv:2: skipped"));
}

TEST(Interface, TypedOptionsReachTheSelectorAndAnAnswerOutlivesItsSource) {
  const SelectOptions options = {
      .library = {.profile = test::Profile2024(), .switches = {{Switch::kMi300aXcc, true}}}};
  const Selection selection =
      Must(Must(ShapeSelector::Open(test::SourcePath("examples/logic"), {On("mi300x")}, options))
               .Select(0));
  EXPECT_EQ(selection.selector.behavior().Name(), "2024 mi300a-xcc=on");
  EXPECT_TRUE(test::Contains(Identity(selection.choices.at(0).solution), "aquavanjaram"));
}

TEST(Interface, FurtherShapesGetTheAnswersThatTheyGetAlone) {
  const std::string logic = test::SourcePath("examples/logic");
  Shape other_type = On("mi300x");
  other_type.problem = Must(MakeShapes({{"transA", "T"}, {"precision", "bf16_r"}})).at(0).problem;
  ShapeSelector selector = Must(ShapeSelector::Open(logic, {On("mi300x")}));
  const auto library_of = [](ShapeSelector& of) {
    return &Must(of.Select(0)).choices.at(0).solution.table().data();
  };
  ShapeSelector again = Must(selector.Next({On("mi300x")}));
  EXPECT_EQ(library_of(again), library_of(selector));
  for (const Shape& shape : {other_type, On("mi300a"), On("mi350x"), On("mi300x")}) {
    selector = Must(selector.Next({shape}));
    const Selection alone = Must(Must(ShapeSelector::Open(logic, {shape})).Select(0));
    EXPECT_FALSE(alone.choices.empty()) << SelectionJson(alone);
    EXPECT_EQ(SelectionJson(Must(selector.Select(0))), SelectionJson(alone));
  }
  EXPECT_TRUE(FailsWith(selector.Next({Shape()}).status(), "no device"));
}

TEST(Interface, JsonThatIsWrittenDirectlyIsWhatTheLibraryWouldWrite) {
  for (const std::string text : {"", "plain", "\"\\/\n\x01\x7f", "\xc3\xa9", "\xff"}) {
    for (const double number : {0.0, -0.0, 3.0, 1.0 / 3, 1e-7, 1e21, HUGE_VAL}) {
      std::string line;
      JsonText json(line);
      json.AddObject([&] {
        json.UsersMember(text).Add(number);
        json.Member("list").AddArray([&] {
          json.Add(text);
          json.AddObject([] {});
          json.Add(std::optional<bool>());
          json.Add(UINT64_MAX);
        });
      });
      EXPECT_EQ(line + "\n",
                JsonLine({{text, number}, {"list", {text, Json::object(), nullptr, UINT64_MAX}}}));
    }
  }
}

TEST(Interface, WrongRequestsAreErrors) {
  const std::string logic = test::SourcePath("examples/logic");
  EXPECT_TRUE(FailsWith(ShapeSelector::Open(logic, {Shape()}).status(), "no device"));
  EXPECT_TRUE(FailsWith(ShapePlanner::Open(logic, {Shape()}).status(), "no device"));
  EXPECT_TRUE(
      FailsWith(ShapeSelector::Open(logic, {On("mi300x")}, {.top = -1}).status(), "top is -1"));
  EXPECT_TRUE(
      FailsWith(Must(ShapeSelector::Open(logic, {On("mi300x")})).Select(1).status(), "no shape 1"));
  EXPECT_TRUE(FailsWith(Must(ShapePlanner::Open(logic, {On("mi300x")})).PlanShape(1).status(),
                        "no shape 1"));
}

TEST(Interface, AShapeIsComparedOnItsOwnDeviceAndOthersOnThatOfTheOptions) {
  const test::TempDir folder;
  for (const char* architecture : {"gfx90a", "gfx942"}) {
    test::LogicText file = {.architecture = architecture};
    folder.Write("old/" + file.architecture + ".yaml", file.ToString());
    file.solutions = {test::Tile(64, 64)};
    folder.Write("new/" + file.architecture + ".yaml", file.ToString());
  }
  const DiffReport report = Must(Diff({.before = {folder / "old"},
                                       .after = {folder / "new"},
                                       .shapes = {On("gfx90a"), Shape()},
                                       .device = Must(ParseDevice("mi300x"))}));
  std::vector<absl::string_view> changed_on;
  for (const Transition& transition : report.transitions) {
    EXPECT_EQ(transition.kind(), ChangeKind::kChanged);
    for (const ChangedProblem& each : report.ProblemsOf(transition))
      changed_on.push_back(each.device.target->name);
  }
  EXPECT_EQ(changed_on, (std::vector<absl::string_view>{"gfx90a", "gfx942"}));
  EXPECT_EQ(report.On(Must(ParseDevice("mi300a"))), nullptr);
}

}  // namespace
}  // namespace gemmlogic::analysis
