// The lists of `show`, and a logic file as shapes.

#include "absl/strings/str_cat.h"
#include "editor/files.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic::test {
namespace {

class Listings : public testing::Test {
 protected:
  ProcessResult Show(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"show", dir_.Write("a.yaml", text_)});
    return RunGemmlogic(arguments);
  }
  std::string Fingerprint(size_t position) const {
    return FormatFingerprint(ReadLogicFile("", text_, {}).solutions[position].fingerprint);
  }

  TempDir dir_;
  const std::string text_ =
      With(Tuning{{1, 2, 12}, {{128, 1}, {64, 0, 7}, {192, 1}}}.ToString(), "7.0", "32.97");
};

TEST_F(Listings, RowsStandInTheOrderOfTheFile) {
  const auto line = [&](const char* size) { return LineOf(text_, size); };
  EXPECT_EQ(Show({"--rows", "--parameters", "WorkGroupMapping,WorkGroup", "--format", "csv"}).out,
            absl::StrCat("file,line,library_type,m,n,batch,k,speed,position,tile,fingerprint,"
                         "WorkGroupMapping,WorkGroup,kernel\n",
                         "a.yaml,", line("[128,"), ",Equality,128,64,1,64,100,1,32x64x32,",
                         Fingerprint(1), ",8,\"[16, 16, 1]\",K2\n", "a.yaml,", line("[64,"),
                         ",Equality,64,64,1,64,32.97,0,16x64x32,", Fingerprint(0),
                         ",4,\"[16, 16, 1]\",K1\n", "a.yaml,", line("[192,"),
                         ",Equality,192,64,1,64,100,1,32x64x32,", Fingerprint(1),
                         ",8,\"[16, 16, 1]\",K2\n"));
  EXPECT_TRUE(
      Contains(Show({"--rows", "--index", "0", "--format", "json"}).out, R"("speed":32.97,)"));
}

TEST_F(Listings, APatternNarrowsTheSolutions) {
  EXPECT_EQ(
      Show({"--solutions", "--name", "K?2", "--name", "K1?", "--parameters", "DepthU", "--format",
            "json"})
          .out,
      absl::StrCat(R"({"file":"a.yaml","position":2,"index":2,"library_type":"Equality","rows":0,)",
                   R"("tile":"192x64x32","fingerprint":")", Fingerprint(2),
                   R"(","DepthU":32,"kernel":"K12"})", "\n"));
  EXPECT_EQ(Show({"--solutions", "--name", "K3*"}).exit_status, 1);
  EXPECT_TRUE(Contains(Show({"--solutions", "--parameters", "Depth"}).err,
                       "no solution has the parameter 'Depth'"));
}

TEST_F(Listings, ALogicFileGivesAShapeForEachRow) {
  for (const Style& style :
       {Style{}, Style{.mapping = true, .comments = true, .crlf = true, .byte_order_mark = true}}) {
    const std::string text = Tuning{{1}, {{128, 0}, {192, 0}}}.ToString(style);
    const std::vector<analysis::Shape> shapes = Must(analysis::ReadShapes("a.yaml", text));
    ASSERT_EQ(shapes.size(), 2U);
    EXPECT_EQ(analysis::DescribeProblem(shapes[1].problem), "192x64x64 NN f16_r");
    EXPECT_EQ(shapes[1].line, LineOf(text, "[192,"));
    EXPECT_EQ(shapes[1].device, Must(ParseDevice("gfx942")));
  }
  EXPECT_TRUE(
      FailsWith(analysis::ReadShapes("a.yaml", Tuning{{1}}.ToString()).status(), "has no rows"));
}

}  // namespace
}  // namespace gemmlogic::test
