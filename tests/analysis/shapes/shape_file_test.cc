#include "shapes/shape_file.h"

#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/logic/limits.h"
#include "shapes/fields.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

using test::Contains;

// A line for each shape and then one for each remark.
std::string Outline(absl::string_view text) {
  const ShapeFile file = ParseShapes(text);
  std::vector<std::string> lines;
  for (const Shape& shape : file.shapes) {
    std::string& line =
        lines.emplace_back(absl::StrCat(shape.line, ": ", DescribeProblem(shape.problem)));
    if (shape.calls != 1) absl::StrAppend(&line, " calls=", shape.calls);
    if (shape.device) absl::StrAppend(&line, " on ", DeviceName(*shape.device));
  }
  for (const Remark& remark : file.remarks) {
    constexpr const char* kKinds[] = {"warning", "skipped", "error"};
    lines.push_back(absl::StrCat(remark.line, " ", kKinds[static_cast<int>(remark.kind)], ": ",
                                 remark.message));
  }
  return absl::StrJoin(lines, "\n");
}

struct Case {
  absl::string_view text;
  absl::string_view outline;
};

constexpr Case kGood[] = {
    // hipblaslt-bench.
    {"loading\n[rank 0] /opt/bin/hipblaslt-bench --api_method c -m 48 -n 2 -k 64 --lda 64  --alpha "
     "-1.5 --transA T --scaleA s --scaleB 2 --scaleD --bias_vector --bias_type f32_r --a_type f8_r "
     "-r bf16_r --b_type f8_fnuz_r --compute_type f32_r --activation_type gelu --device 3 \ndone\n",
     "2: 48x2x64 TN f8_r*f8_fnuz_r>bf16_r +bias=f32_r +gelu +scaleA +scaleB=v +scaleD"},
    {"hipblaslt-bench --sizem=7 --bias_type bf16_r\n", "1: 7x128x128 NN f16_r"},
    {"hipblaslt-bench --grouped_gemm -m 8 -n 1 -k 32 -m 16 -n 2\n",
     "1: 8x1x32 NN f16_r +grouped_gemm\n1: 16x2x32 NN f16_r +grouped_gemm"},
    {"# hipblaslt-bench -m 1\nhipblaslt-bench -m 2 \\\n  -n \"3\" 2>&1 | tee -a log -k 9\n"
     "hipblaslt-bench --help\nhipblaslt-bench -m 4; echo -n 5\n",
     "2: 2x3x128 NN f16_r\n5: 4x128x128 NN f16_r"},
    {"hipblaslt-bench -m 1 -k 5hipblaslt-bench -m 2\n",
     "1: 2x128x128 NN f16_r\n1 skipped: -k has no value"},
    {"    120 hipblaslt-bench -m 1\n7 hipblaslt-bench -m 1\n",
     "1: 1x128x128 NN f16_r calls=120\n2: 1x128x128 NN f16_r"},
    // rocblas-bench.
    {"./rocblas-bench -f gemm -r d --transposeA C --transposeB T -m 3 -n 4 -k 5\n"
     "./rocblas-bench -f gemv -r s -m 3 -n 4 --incx 1\n"
     "./rocblas-bench -f gemm_strided_batched -m 3 -n 4 -k 5 --batch 6\n"
     "./rocblas-bench -f gemm_batched_ex -m 3 -n 4 -k 5 --a_type h --b_type h --c_type h --d_type "
     "h "
     "--compute_type s --algo 0 --flags 0 --atomics_not_allowed\n"
     "./rocblas-bench -f gemmt -n 4 -k 5\n",
     "1: 3x4x5 CT f64_r compute=f64_r\n3: 3x4x5 batch 6 NN f32_r\n4: 3x4x5 NN f16_r "
     "+pointer_array"},
    // Profiles.
    {"- { function: matmul, M: 9, N: 8, K: 7, transA: T, transB: N, scaleA: 0, scaleB: 0, : , : , "
     "gradient: false, bias_vector: 1, a_type: f32_r, b_type: f32_r, c_type: f32_r, d_type: f32_r, "
     "compute_type: c_xf32_r, algo_method: 2, call_count: 12 }\n",
     "1: 9x8x7 TN f32_r compute=xf32_r +bias calls=12"},
    {"---\n- {K: 3, M: 1,\n  N: 2, transB: T}\n- function: matmul\n  M: 4\n\n  N: 5\n  K: 6\n",
     "2: 1x2x3 NT f16_r\n4: 4x5x6 NN f16_r"},
    {"{ rocblas_function: \"rocblas_hgemm\", transA: \"T\", M: 1, N: 2, K: 3, call_count: 2 }\n"
     "- { rocblas_function: rocblas_strsm, side: L, M: 1, N: 2 }\n",
     "1: 1x2x3 TN f16_r compute=f16_r calls=2"},
    // TunableOp.
    {"Validator,GCN_ARCH_NAME,gfx942:sramecc+:xnack-\n"
     "GemmAndBiasTunableOp_Half_TN,tn_3_2_1_ld_1_1_3,Default,0.01\n"
     "GemmStridedBatchedTunableOp_c10::complex<double>_NT,nt_3_2_1_B_16\n"
     "ScaledGemmTunableOp_Float8_e4m3fnuz_Float8_e5m2fnuz_BFloat16_TN,tn_3_2_1_rw_1_bias_Half\n"
     "GemmTunableOp_tf32_NN,nn_3_2_1,Gemm_Rocblas_-4,0.1,- { M: 3, N: 2 }\n",
     "2: 3x2x1 TN f16_r +bias on mi300x\n3: 3x2x1 batch 16 NT f64_c compute=f64_r on mi300x\n"
     "4: 3x2x1 TN f8_fnuz_r*bf8_fnuz_r>bf16_r +bias=f16_r +scaleA=v +scaleB=v on mi300x\n"
     "5: 3x2x1 NN f32_r compute=xf32_r on mi300x"},
    // Override files and console output.
    {"Git Version: 1f\n[0]:transA,transB,m,n,k,a_type,b_type,c_type,us,gcnArchName,CUs\n"
     "    T,N,3,2,1,f8_r,f8_r,bf16_r,2.5,gfx942:xnack-,228\nWinner, of all, is: kernel 3\n",
     "3: 3x2x1 TN f8_r>bf16_r on mi300a"},
    {"transA,transB,M,N,batch_count,K,input_type,output_type,compute_type,solution_index\n"
     "N,T,3,2,9,1,i8_r,i32_r,i32_r,17\n",
     "2: 3x2x1 batch 9 NT i8_r>i32_r compute=i32_r"},
    // Spreadsheets.
    {"Shapes, by layer\n\nLayer;K;Batch Count;m;N (tokens);DType;Calls\n;;;;;;\nAttention;;;;;;\n"
     "\"q;\"\"k\"\"\nv\";4.096;2;1 024;8,00;BF16;3\nTotal;;;;;;3\n",
     "6: 1024x8x4096 batch 2 NN bf16_r calls=3"},
    {"m,n,k,trans,bias,device\n\"32,000\",16.0,\"1,048,576\",tn,TRUE,MI355X\n",
     "2: 32000x16x1048576 TN f16_r +bias on mi355x"},
    {"M\tN\tK\ttype\n1\t2.000e+00\t3.2E+01\ttorch.int8\n", "2: 1x2x32 NN i8_r compute=i32_r"},
    {"| m | n | k |\n|---|---|---|\n| 1 | 2 | 3 |\n", "3: 1x2x3 NN f16_r"},
    {"m,n,k,convention,trans\n2,48,64,torch,\n2,48,64,Torch,TN\n2,48,64,,NT\n",
     "2: 48x2x64 TN f16_r\n3: 48x2x64 TN f16_r\n4: 2x48x64 NT f16_r"},
    // aiter.
    {"gfx,cu_num,M,N,K,bias,dtype,outdtype,scaleAB,bpreshuffle,libtype,solidx,splitK,us,"
     "kernelName\n"
     "gfx942,228,2,48,64,True,torch.bfloat16,torch.float32,False,True,asm,2,6,9.5,x\n",
     "2: 48x2x64 TN bf16_r>f32_r +bias +swizzleA on mi300a"},
    {R"({"M":2,"N":48,"K":64,"dtype":"torch.float16","scaleAB":false,"splitK":6})"
     "\n",
     "1: 48x2x64 TN f16_r"},
    // Trace lines.
    {"[2026-01-02 03:04:05][HIPBLASLT][77][Api][rocblaslt_matmul] A=0x1 Adesc=0x2\n"
     "[2026-01-02 03:04:05][HIPBLASLT][77][Trace][rocblaslt_matmul] A=0x1 Adesc=[type=R_16BF "
     "rows=64 cols=48 ld=64] B=0x2 Bdesc=[type=R_16BF rows=64 cols=2 ld=64] C=0x3 "
     "Cdesc=[type=R_32F "
     "rows=48 cols=2 ld=48] D=0x3 Ddesc=[type=R_32F rows=48 cols=2 ld=48] "
     "computeDesc=[computeType=COMPUTE_32F scaleType=R_32F transA=OP_T transB=OP_N "
     "epilogue=EPILOGUE_GELU_BIAS biasPointer=0x4 biasType=R_32F] workSpace=0x5 "
     "workSpaceSizeInBytes=1024 alpha=1 beta=0 stream=0\n",
     "2: 48x2x64 TN bf16_r>f32_r +bias=f32_r +gelu"},
    // JSON Lines.
    {R"({"level":"info"})"
     "\n"
     R"({"device":{"arch":"gfx950","cu":128,"chip":"75a8"},"top":[],"problem":{"m":1,"n":2,"k":0}})"
     "\n"
     R"({"M":1,"N":2,"K":3.0,"device":"mi210","bias_vector":true,"lda":null})"
     "\n",
     "2: 1x2x0 NN f16_r on mi350p\n3: 1x2x3 NN f16_r +bias on mi210"},
};

TEST(ShapeFile, ReadsEveryFormat) {
  for (const auto& [text, outline] : kGood) EXPECT_EQ(Outline(text), outline) << text;
}

TEST(ShapeFile, LineEndsAndByteOrderMarksChangeNothing) {
  for (const auto& [text, outline] : kGood) {
    EXPECT_EQ(Outline(absl::StrReplaceAll(text, {{"\n", "\r\n"}})), outline) << text;
    EXPECT_EQ(Outline(absl::StrReplaceAll(text, {{"\n", "\r"}})), outline) << text;
    EXPECT_EQ(Outline(absl::StrCat("\xEF\xBB\xBF", text)), outline) << text;
    EXPECT_EQ(Outline(text.substr(0, text.size() - 1)), outline) << text;
  }
}

TEST(ShapeFile, ReportsWhatLooksLikeAShapeAndIsNone) {
  constexpr Case kBad[] = {
      {"\nhipblaslt-bench -m $M", "2 skipped: m: '$M' is not a whole number"},
      {"hipblaslt-bench -m 1 -n", "1 skipped: -n has no value"},
      {"hipblaslt-bench -m -1", "1 skipped: "},
      {"hipblaslt-bench -m 99999999999999999999", "1 skipped: m: "},
      {"hipblaslt-bench -m 1 -m 2", "1 skipped: m is given more than once"},
      {"hipblaslt-bench -m 1 --transA X", "1 skipped: transA: 'X' is not one of N, T, C"},
      {"hipblaslt-bench -m 1 --novel 3", "1 warning: '--novel' is not known"},
      {"hipblaslt-bench --api_method c -m 51", "1 warning: the line may be cut short"},
      {"- { function: matmul, M: 1, N: 2 }", "1 skipped: k is missing"},
      {"- { function: matmul, M: 1, N: 2, K: 3\n- { M: 1, N: 2, K: 4 }",
       "1x2x4 NN f16_r\n1 skipped"},
      {"- { function: matmul, M: [1, 2], N: 2, K: 3 }", "1 skipped: m: '[1, 2]'"},
      {"GemmTunableOp_Half_TN,tn_1_2", "1 skipped: 'tn_1_2' is not like"},
      {"GemmTunableOp_Quarter_TN,tn_1_2_3", "1 skipped: unknown types"},
      {"GemmTunableOp_Half_TN,tn_1_2_3,Gemm_Hipblaslt_x", "1 skipped: 'x' is not a whole number"},
      {"m,n,k\n1,,3", "2 skipped: n is missing"},
      {"m,n,k\n4,096,2,3", "2 skipped: the row has 4 cells and its header 3"},
      {"m,n,k\n1;2;3", "2 skipped: "},
      {"m,n,k\n1.6E+04,2,3", "2 skipped: m: '1.6E+04' may be rounded"},
      {"name,m,n,k\nTotal,5,6,7", "2 skipped: a total or an average is no shape"},
      {"Gemm Op,tn_1_2_3", "1 skipped: unknown operator 'Gemm Op'"},
      {"m,n,k\n1.5,2,3", "2 skipped: m: '1.5' is not a whole number"},
      {"m;n;k\n16.000;2;3", "2 skipped: m: '16.000' may mean 16 or 16000"},
      {"m,n,k,note\n1,2,3,\"open", "2 skipped: a quote is not closed"},
      {"m,n,k,M\n1,2,3,4", "1 skipped: two columns give m"},
      {"m,n,k,convention,transB\n1,2,3,torch,T", "2 skipped: under the convention torch"},
      {"m,n,k,convention\n1,2,3,jax", "2 skipped: convention: 'jax' is not one of blas, torch"},
      {"M,N,K,q_dtype_w\n1,2,3,torch.int8", "1 error: this is aiter's table of quantised GEMMs"},
      {"gfx,cu_num,B,M,N,K,kernelId,splitK,us", "1 error: this is aiter's table of batched"},
      {"M;N;K;kernelId;splitK;us", "1 error: this is aiter's table of quantised or block-scaled"},
      {"M,N,K,bias,outdtype,splitK,us", "1 error: this is aiter's table of quantised assembly"},
      {"token,model_dim,inter_dim,expert,topk", "1 error: this is aiter's table of fused"},
      {"M,N,K,dtype,outdtype,scaleAB\n2,48,64,torch.float8_e4m3fnuz,torch.bfloat16,True",
       "48x2x64 TN f8_fnuz_r>bf16_r +scaleA=v +scaleB=v\n2 warning: scaleAB does not say"},
      {"m,n,k,trnsA\n1,2,3,T", "1 warning: 'trnsA' is not known"},
      {"m,n,k,dtype\n1,2,3", "2 warning: the row has 3 cells and its header 4"},
      {R"({"problem":{"m":1,"n":2)", "1 error: not JSON"},
      {R"({"problem":{"m":[1],"n":2,"k":3}})", "1 error: m must be a single value"},
      {R"({"problem":{"m":1,"n":2,"k":3},"device":"mi9"})", "1 error: unknown device 'mi9'"},
      {R"({"problem":{"m":1,"n":2,"k":3},"solution":{"position":-1}})", "1 error: solution must"},
      {R"({"problem":{"m":1,"n":2,"k":3},"pointers":{"a":"far"}})", "1 error: pointer 'a'"},
  };
  for (const auto& [text, remark] : kBad) EXPECT_TRUE(Contains(Outline(text), remark)) << text;
  EXPECT_TRUE(
      Contains(Outline(std::string(limits::kLineBytes + 1, 'x')), "1 skipped: the line is"));
}

TEST(ShapeFile, KeepsWhatALaunchNeeds) {
  const ShapeFile file = ParseShapes(
      R"({"problem":{"m":1,"n":2,"k":3,"stride_a":0,"ldd":9},"alpha":0.1,"beta":-2,)"
      R"("solution":{"file":"a.yaml","index":5,"position":6},"pointers":{"a":"0x7f00","d":16}})");
  ASSERT_EQ(file.shapes.size(), 1);
  const Shape& shape = file.shapes[0];
  EXPECT_EQ(shape.problem, (Problem{.m = 1, .n = 2, .k = 3, .ldd = 9, .stride_a = 0}));
  EXPECT_EQ(shape.alpha, 0.1);
  EXPECT_EQ(shape.beta, -2);
  EXPECT_EQ(shape.solution->file, "a.yaml");
  EXPECT_EQ(shape.solution->index, 5);
  EXPECT_EQ(shape.solution->position, 6);
  EXPECT_EQ(shape.pointers, (std::map<std::string, uint64_t>{{"a", 0x7f00}, {"d", 16}}));
}

TEST(ShapeFile, SaysWhereWinnersAndVersionsStand) {
  const std::string header = "    m,n,k,soulution_index,solution_name\r\n";
  const std::string text =
      absl::StrCat("\xEF\xBB\xBFGit Version: 1a2b\r\n", header,
                   "    1,2,3,\"77\",Cijk_A\r\n"
                   "Validator,PT_VERSION,2.6.0\r\n"
                   "GemmTunableOp_Half_TN,tn_1_2_3,Gemm_Hipblaslt_TN_88,0.1\r\n"
                   "GemmTunableOp_Half_TN,tn_1_2_4\r\n"
                   "GemmTunableOp_Half_TN,tn_1_2_5,Gemm_Rocblas_99,0.1\r\n");
  const auto at = [&](TextRange range) { return text.substr(range.offset, range.size); };
  const ShapeFile file = ParseShapes(text);
  ASSERT_EQ(file.versions.size(), 2);
  EXPECT_EQ(at(file.versions[0].value_text), "1a2b");
  EXPECT_EQ(at(file.versions[1].value_text), "2.6.0");
  ASSERT_EQ(file.tuned.size(), 3);
  EXPECT_EQ(at(file.tuned[0].index_text), "77");
  EXPECT_EQ(at(*file.tuned[0].solution_name_text), "Cijk_A");
  EXPECT_EQ(at(file.tuned[0].row_text), header + "    1,2,3,\"77\",Cijk_A\r\n");
  EXPECT_EQ(at(file.tuned[1].index_text), "88");
  EXPECT_EQ(file.shapes[file.tuned[1].shape].solution_index, 88);
  EXPECT_EQ(file.tuned[2].winner, TunedRow::Winner::kRocblas);
  EXPECT_EQ(file.shapes[file.tuned[2].shape].line, 7);
  EXPECT_EQ(file.shapes[file.tuned[2].shape].solution_index, std::nullopt);
}

TEST(ShapeFile, DamagedTextGivesOnlyValidShapesAndRanges) {
  constexpr absl::string_view kDamage = "\"\n\r,;{}:-_ 09\\";
  std::mt19937 random(1);
  size_t shapes = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text(kGood[random() % std::size(kGood)].text);
    for (int edit = 0; edit < 3; ++edit) {
      text.replace(random() % text.size(), random() % 4, 1, kDamage[random() % kDamage.size()]);
    }
    const ShapeFile file = ParseShapes(text);
    shapes += file.shapes.size();
    for (const Shape& shape : file.shapes) ASSERT_TRUE(Validate(shape.problem).ok()) << text;
    for (const TunedRow& row : file.tuned) {
      ASSERT_LE(row.row_text.offset + row.row_text.size, text.size()) << text;
    }
  }
  EXPECT_GT(shapes, 1000);
}

TEST(ShapeList, KeepsTheUsersCellsAndEveryRowInItsPlace) {
  const ShapeList list = test::Must(ReadShapeList(
      "f", "Layer,m,n,k,Calls,Layer\nAttention,,,,,\n\"q,\"\"k\"\"\",1,2,3,4,x\nup,1,?,3,5,\n"));
  EXPECT_EQ(list.user_columns, (std::vector<std::string>{"Layer", "Calls", "Layer (column 6)"}));
  ASSERT_EQ(list.shapes.size(), 1);
  EXPECT_EQ(
      list.shapes[0].user_cells,
      (std::vector<UserCell>{{"Layer", "q,\"k\""}, {"Calls", "4"}, {"Layer (column 6)", "x"}}));
  ASSERT_EQ(list.unread.size(), 2);
  EXPECT_EQ(list.unread[0].place, 0);
  EXPECT_FALSE(list.unread[0].looks_like_shape);
  EXPECT_EQ(list.unread[1].place, 1);
  EXPECT_EQ(UserText(list.unread[1].user_cells, "Layer"), "up");
  ASSERT_EQ(DescribeUnread("f", list).size(), 1);
  EXPECT_TRUE(Contains(DescribeUnread("f", list)[0], "f:4 (n: '?'"));
}

TEST(ShapeList, TheConventionHoldsForRowsThatAreNotBlassAlready) {
  const ShapeOptions torch = {.settings = {{"convention", "torch"}}};
  Notes notes;
  const ShapeList list = test::Must(
      ReadShapeList("f",
                    "m,n,k,convention\n1,2,3,\n1,2,3,blas\n{\"m\":1,\"n\":2,\"k\":3}\n"
                    "hipblaslt-bench -m 1 -n 2 -k 3\ntransA,m,n,k,solution_index\nT,1,2,3,7\n",
                    torch, &notes));
  std::vector<std::string> read;
  read.reserve(list.shapes.size());
  for (const Shape& shape : list.shapes) read.push_back(DescribeProblem(shape.problem));
  EXPECT_EQ(absl::StrJoin(read, ", "),
            "2x1x3 TN f16_r, 1x2x3 NN f16_r, 2x1x3 TN f16_r, 1x2x3 NN f16_r, 1x2x3 TN f16_r");
  ASSERT_EQ(notes.size(), 1);
  EXPECT_TRUE(Contains(notes[0], "f:5: --convention is not applied to logs"));
}

TEST(ShapeList, AitersTablesOfSizesAloneAreKnownByTheirNames) {
  constexpr absl::string_view kName = "configs/a8w8_blockscale_untuned_gemm.csv";
  EXPECT_TRUE(test::FailsWith(ReadShapeList(kName, "M,N,K\n1,2,3").status(), "by its name"));
  EXPECT_TRUE(ReadShapeList(kName, "M,N,K\n1,2,3", {.settings = {{"convention", "torch"}}}).ok());
  EXPECT_TRUE(ReadShapeList("untuned_gemm/mine.csv", "M,N,K\n1,2,3").ok());
}

TEST(Shapes, EqualProblemsMergeIntoAWeight) {
  const std::vector<Shape> merged = MergeEqual(
      ParseShapes("m,n,k,calls,device\n1,2,3,4,mi300x\n1,2,3,1,mi300a\n1,2,3,5,gfx942\n").shapes);
  ASSERT_EQ(merged.size(), 2);
  EXPECT_EQ(merged[0].calls, 9);
  EXPECT_EQ(merged[1].calls, 1);
}

TEST(Shapes, AreMadeFromSettingsByName) {
  const std::vector<Shape> shapes = test::Must(MakeShapes({{"m", "48"}, {"a_type", "bf16_r"}}));
  ASSERT_EQ(shapes.size(), 1);
  EXPECT_EQ(shapes[0].problem, (Problem{.m = 48, .a_type = DataType::kBf16}));
  EXPECT_TRUE(test::FailsWith(MakeShapes({{"colour", "red"}}).status(), "'colour' is no field"));
  EXPECT_TRUE(test::FailsWith(CheckSetting({"m", "1.5"}), "whole number"));
}

TEST(Shapes, NoNameOfAFieldIsTakenForAnother) {
  for (const Field& field : ShapeFields()) {
    for (const absl::string_view names : {field.name, field.options, field.aliases}) {
      for (const absl::string_view name : absl::StrSplit(names, ',', absl::SkipEmpty())) {
        EXPECT_EQ(FindField(name), &field) << name;
        // A header is looked for only in lines that have this letter.
        EXPECT_TRUE(field.name != "k" || name.find('k') != absl::string_view::npos) << name;
      }
    }
  }
}

TEST(Shapes, DTypeIsTheTypeOfDAndDtypeThatOfEveryMatrix) {
  EXPECT_EQ(Outline("hipblaslt-bench -m 1 -r f32_r --c_type bf16_r --d_type bf16_r"),
            "1: 1x128x128 NN f32_r>bf16_r");
  EXPECT_EQ(Outline("m,n,k,a_type,D type\n1,2,3,f8_r,bf16_r"), "2: 1x2x3 NN f8_r>bf16_r");
  EXPECT_EQ(Outline("m,n,k,DType\n1,2,3,bf16_r"), "2: 1x2x3 NN bf16_r");
}

}  // namespace
}  // namespace gemmlogic::analysis
