#include "code_object/code_object.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "code_object/layers.h"
#include "support/forged_code.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

const std::string& TwoKernels() {
  static const std::string elf = ForgedElf(
      "gfx942:xnack-", {{"Main", 144, 256}, {"Helper"}, {.name = "Gone", .has_descriptor = false}});
  return elf;
}

// The same ELF file in each form that a file can have.
std::vector<std::string> EveryForm() {
  const std::string bundle = ForgedBundle({{"gfx942:xnack-", TwoKernels()}});
  std::vector<std::string> forms = {TwoKernels(), bundle};
  for (uint16_t version = 1; version <= 3; ++version) {
    for (const Compression method : {Compression::kZlib, Compression::kZstd}) {
      forms.push_back(CompressedBundle(bundle, version, method));
    }
  }
  return forms;
}

absl::Status FaultOf(const std::string& bytes) { return CodeObject::Parse(bytes).status(); }

TEST(CodeObject, ReadsEveryForm) {
  for (const std::string& form : EveryForm()) {
    const CodeObject object = Must(CodeObject::Parse(form));
    ASSERT_EQ(object.targets().size(), 1);
    const TargetCode& code = object.targets()[0];
    EXPECT_EQ(code.target_id, "gfx942:xnack-");
    EXPECT_EQ(code.elf, TwoKernels());
    EXPECT_EQ(code.kernels.size(), 2);
    EXPECT_EQ(code.Find("Gone"), nullptr);
    EXPECT_EQ(*code.Find("Main"),
              (KernelMetadata{
                  .argument_bytes = 144, .passed_argument_bytes = 144, .max_workgroup_size = 256}));
  }
}

TEST(CodeObject, RefusesEveryFormCutAnywhere) {
  for (const std::string& form : EveryForm()) {
    for (size_t size = 0; size < form.size(); ++size) {
      EXPECT_TRUE(absl::IsDataLoss(FaultOf(form.substr(0, size)))) << size;
    }
  }
  const std::string whole = EveryForm().back();
  EXPECT_TRUE(FailsWith(FaultOf(whole.substr(0, 100)),
                        absl::StrCat("truncated: it has 100 of its ", whole.size(), " bytes")));
}

TEST(CodeObject, AChangedByteNeverCrashesAndNeverPassesInACompressedFile) {
  std::mt19937 random(1);
  for (const std::string& form : EveryForm()) {
    for (size_t at = 0; at < form.size(); ++at) {
      std::string changed = form;
      changed[at] = static_cast<char>(changed[at] ^ (1 + random() % 255));
      const absl::StatusOr<CodeObject> object = CodeObject::Parse(changed);
      // A stream has bits that mean nothing.
      if (object.ok() && form.starts_with("CCOB")) {
        EXPECT_EQ(object->targets()[0].elf, TwoKernels()) << at;
      }
    }
  }
}

TEST(CodeObject, NamesWhatIsWrong) {
  const auto with = [](std::string bytes, size_t at, char value) {
    bytes[at] = value;
    return bytes;
  };
  const std::string compressed = EveryForm().back();
  EXPECT_TRUE(FailsWith(FaultOf("version https"), "neither an ELF file nor a bundle"));
  EXPECT_TRUE(FailsWith(FaultOf(with(compressed, 4, 4)), "of version 4 and method 1"));
  EXPECT_TRUE(FailsWith(FaultOf(with(compressed, 20, 1)), "too large: it claims to unpack to"));
  EXPECT_TRUE(FailsWith(FaultOf(with(TwoKernels(), 8, 1)), "code object version 3"));
  EXPECT_TRUE(FailsWith(FaultOf(ForgedBundle({})), "no AMD GPU's code"));
  EXPECT_TRUE(FailsWith(FaultOf(ForgedBundle({{"gfx90a", TwoKernels()}})),
                        "code for gfx942:xnack- is labelled hipv4-amdgcn-amd-amdhsa--gfx90a"));
  EXPECT_TRUE(FailsWith(CodeObject::Read("/proc/self/exe").status(),
                        "/proc/self/exe: no code object: its ELF file is not for an AMD GPU"));
}

TEST(CodeObject, PicksTheCodeThatRunsOnAGpu) {
  const CodeObject object = Must(CodeObject::Parse(ForgedBundle(
      {{"gfx90a:xnack+", ForgedElf("gfx90a:xnack+", {})}, {"gfx942:xnack-", TwoKernels()}})));
  EXPECT_EQ(Must(object.For("gfx942:sramecc+:xnack-"))->target_id, "gfx942:xnack-");
  EXPECT_EQ(Must(object.For("gfx90a"))->target_id, "gfx90a:xnack+");
  EXPECT_TRUE(FailsWith(object.For("gfx90a:xnack-").status(),
                        "built for gfx90a:xnack+ and gfx942:xnack-, and the GPU is gfx90a:xnack-"));
  EXPECT_TRUE(RunsOn("gfx12-generic", "gfx1201"));
  EXPECT_FALSE(RunsOn("gfx12-generic", "gfx1250"));
}

TEST(CodeObject, SaysWhatALaunchDoesNotFit) {
  const KernelLaunch launch = {.workgroup_size = {64, 4, 1}, .argument_size = 140};
  EXPECT_TRUE(CheckFit({.passed_argument_bytes = 140, .max_workgroup_size = 256}, launch).ok());
  EXPECT_TRUE(FailsWith(CheckFit({.max_workgroup_size = 128}, launch),
                        "at most 128 threads, and the plan has 256"));
  EXPECT_TRUE(FailsWith(CheckFit({.required_workgroup_size = {256, 1, 1}}, launch),
                        "only workgroups of 256x1x1 threads, and the plan has 64x4x1"));
  EXPECT_TRUE(FailsWith(CheckFit({.passed_argument_bytes = 144, .max_workgroup_size = 256}, launch),
                        "144 bytes of arguments, and the plan has 140"));
}

// The digests are those of RFC 1321's test suite.
TEST(CodeObject, ComputesMd5) {
  const auto md5 = [](absl::string_view text) {
    return __builtin_bswap64(code_object::ShortMd5(text));
  };
  EXPECT_EQ(md5(""), 0xd41d8cd98f00b204);
  EXPECT_EQ(md5("abc"), 0x900150983cd24fb0);
  EXPECT_EQ(md5("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"),
            0xd174ab98d277d9f5);
  std::string digits;
  for (int i = 0; i < 8; ++i) digits += "1234567890";
  EXPECT_EQ(md5(digits), 0x57edf4a22be3c955);
}

TEST(CodeObject, ReadsWhatClangCompiles) {
  if (!RunProcess({"clang-19", "--version"}).ok()) GTEST_SKIP() << "clang-19 is not installed";
  // Asking for the workgroup's size makes the compiler add hidden arguments.
  constexpr absl::string_view kSource =
      "kernel __attribute__((reqd_work_group_size(64, 2, 1))) void Gemm(global long* d, int n) {"
      "  d[n] = (long)__builtin_amdgcn_implicitarg_ptr(); }";
  for (const std::string target : {"gfx90a:sramecc+:xnack-", "gfx942", "gfx1036", "gfx1201"}) {
    const ProcessResult compiled =
        Must(RunProcess({"clang-19", "-x", "cl", "--target=amdgcn-amd-amdhsa", "-mcpu=" + target,
                         "-nogpulib", "-cl-no-stdinc", "-o", "-", "-"},
                        kSource));
    ASSERT_EQ(compiled.exit_status, 0) << compiled.err;
    const CodeObject object = Must(CodeObject::Parse(compiled.out));
    EXPECT_EQ(object.targets()[0].target_id, target);
    EXPECT_EQ(object.targets()[0].kernels.at("Gemm"),
              (KernelMetadata{.argument_bytes = 272,
                              .passed_argument_bytes = 12,
                              .max_workgroup_size = 128,
                              .required_workgroup_size = {64, 2, 1}}));
  }
}

}  // namespace
}  // namespace gemmlogic::test
