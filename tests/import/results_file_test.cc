// A results file gives the same logic however it was saved, or a message with the line.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "import/imported.h"

namespace gemmlogic::test {
namespace {

constexpr char kPlainResults[] =
    "kernel,m,n,k,time,multiple_m,param_fused\n"
    "small,64,64,64,1.25,1,true\n"
    "large,64,64,64,987,8,\n"
    "small,4096,4096,64,12500.5,1,true\n"
    "large,4096,4096,64,1250,8,\n";

absl::Status Refusal(absl::string_view results, absl::string_view device = "generic") {
  return analysis::Import("r.csv", results, {Must(ParseDevice(device))}).status();
}

TEST(ResultsFile, GivesTheSameLogicAsASpreadsheetSavesIt) {
  const auto expected = Imported(kPlainResults).Files();
  for (const char* saved : {
           "\xEF\xBB\xBFTimings;;;;;;\r\n"
           "Kernel;M;N;K;Time (\xC2\xB5s);Multiple M;Param fused\r\n"
           "small;64;64;64;1,25;1;TRUE\r\n"
           "large;64;64;64;987;8;\r\n"
           ";;;;;;\r\n"
           "small;4 096;4096;64;12.500,5;1;TRUE\r\n"
           "large;4.096;4096;64;1.250;8;\r\n"
           "Total;8320;8320;256;14.738,75;;\r\n",
           "\"time\",\"kernel\",\"k\",\"n\",\"m\",\"param_fused\",\"multiple_m\",\"who\"\n"
           "\"1,250\",\"large\",64,\"4,096\",\"4,096\",,8.0,a\n"
           "\"12,500.50\",small,64,4096,4096,True,,b\n"
           "9.87E+02,large,64,64,64,,,c\n"
           "1250 ns,small,64,64,64,,1,d",
           "kernel\tm\tn\tk\tms\tmultiple_m\tparam_fused\r"
           "small\t64\t64\t64\t0.00125\t1\ttrue\rlarge\t64\t64\t64\t0.987\t8\t\r"
           "small\t4096\t4096\t64\t12.5005\t1\ttrue\rlarge\t4096\t4096\t64\t1.250\t8\t\r",
       }) {
    EXPECT_EQ(Imported(saved).Files(), expected) << saved;
  }
}

TEST(ResultsFile, TakesARateInPlaceOfATime) {
  const Imported rates("kernel,m,n,k,gflops\nslow,1000,1000,1000,500\nfast,1000,1000,1000,2000\n");
  EXPECT_EQ(
      rates.Files(),
      Imported("kernel,m,n,k,time\nslow,1000,1000,1000,4000\nfast,1000,1000,1000,1000\n").Files());
  EXPECT_TRUE(Contains(rates.Files().begin()->second, "- [0, 2000.000]"));
}

TEST(ResultsFile, NamesTheLineOfEachBadRow) {
  const std::pair<const char*, const char*> cases[] = {
      {"small,8,8,8,,1,true", "the time or rate is missing"},
      {"small,8,8,8", "the time or rate is missing"},
      {"small,8,8,8,0,1,true", "time: '0' is not positive"},
      {"small,8,8,8,-2.5,1,true", "time: '-2.5' is not positive"},
      {"small,8,8,8,#N/A,1,true", "time: '#N/A' is not a number"},
      {"small,8,8,8,nan,1,true", "time: 'nan' is not a number"},
      {"small,8,8,8,1.2.3,1,true", "time: '1.2.3' is not a number"},
      {"small,8,8,8,1e999,1,true", "time: '1e999' is out of range"},
      {",8,8,8,1,1,true", "the kernel's name is missing"},
      {"sm\x01ll,8,8,8,1,1,true", "the kernel's name is not one line"},
      {"small,8,,8,1,1,true", "n is missing"},
      {"small,8,0,8,1,1,true", "a size is zero"},
      {"small,8,8,8,1,0,true", "multiple_m: '0' is not a whole number from 1"},
      {"small,8,8,8,1,2,true", "the kernel 'small' has multiple_m '2' here, but '1' on line 2"},
      {"small,8,8,8,1,1,no", "the kernel 'small' has param_fused 'no' here, but 'true' on line 2"},
      {"large,9,8,8,1,,", "the kernel 'large' has a time for 9x8x8, which lacks the multiples"}};
  for (const auto& [row, message] : cases) {
    EXPECT_TRUE(FailsWith(Refusal(absl::StrCat(kPlainResults, row, "\n")),
                          absl::StrCat("r.csv:6: ", message)));
  }
}

TEST(ResultsFile, RefusesWhatItWouldHaveToGuess) {
  EXPECT_TRUE(FailsWith(Refusal(""), "r.csv: expected rows below a header"));
  EXPECT_TRUE(FailsWith(Refusal("m,n,k,time\n1,1,1,1\n"), "no column is called kernel"));
  EXPECT_TRUE(FailsWith(Refusal("kernel,m,n,k\na,1,1,1\n"), "no column is called time or gflops"));
  EXPECT_TRUE(FailsWith(Refusal("kernel,m,n,k,us,ms\na,1,1,1,1,2\n"), ":2: both 'us' and 'ms'"));
  EXPECT_TRUE(FailsWith(Refusal("kernel;m;n;k;time\na;1;1;1;987\nb;1;1;1;1.250\n"),
                        ":3: time: '1.250' may have a decimal or a thousands mark"));
  EXPECT_TRUE(FailsWith(Refusal("kernel,m,n,k,time,tile,tile_n\na,1,1,1,1,8x4,8\n"),
                        ":2: the kernel 'a' has tile_n '8'"));
  EXPECT_TRUE(FailsWith(Refusal("kernel,m,n,k,time,c_type,d_type\na,1,1,1,1,f32,f16\n"),
                        ":2: no logic can serve"));
  EXPECT_TRUE(FailsWith(Refusal("kernel,m,n,k,time,needs_lds\na,1,1,1,1,99\n", "generic,lds=98"),
                        ":2: the kernel 'a' needs 99 bytes of LDS"));
}

TEST(ResultsFile, SaysWhatItLeavesOut) {
  const Imported imported(
      "kernel,m,n,k,time,device,lda,stddev\n"
      "a,8,8,8,2,mi300x,8,1\na,8,8,8,2,mi300x,16,1\nb,8,8,8,1,mi300a,8,1\n",
      "mi300x");
  EXPECT_EQ(imported.Kernel({8, 8, 8}), "a");
  const std::string notes = absl::StrJoin(imported.notes, "\n");
  EXPECT_TRUE(Contains(notes, "the column 'stddev' is ignored"));
  EXPECT_TRUE(Contains(notes, "rows that name another device are left out: 1"));
  EXPECT_TRUE(Contains(notes, "count as repeats"));
}

TEST(ResultsFile, KeepsAnyNameAsText) {
  for (const std::string name : {"true", "12", "=x", "007", "null", "1e3", "- a: [b] #c",
                                 "gemm<8, 4>", "*x", "\xC3\xA9\\"}) {
    const Imported imported(
        absl::StrCat("m,n,k,time,kernel,param_a: b\n8,8,8,1,\"", name, "\",{x\n"));
    EXPECT_EQ(imported.Kernel({9, 9, 9}), name);
  }
}

}  // namespace
}  // namespace gemmlogic::test
