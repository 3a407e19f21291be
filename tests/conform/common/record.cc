#include "conform/common/record.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "fake_hip/fake_hip.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"

namespace gemmlogic::conform {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, status, indices, workspaces, ranked)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Kernel, name, workgroup_size, work_items, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, index, turned_down, status, workspace, kernels)

namespace {

constexpr int kRecordVersion = 1;

// Returns the members of a shape's object, without the braces.
std::string ShapeMembers(const Shape& shape) {
  return absl::StrCat(R"("device":)", analysis::ToJson(*shape.device).dump(), R"(,"problem":)",
                      analysis::ToJson(shape.problem).dump(), R"(,"alpha":)", shape.alpha,
                      R"(,"beta":)", shape.beta);
}

}  // namespace

Shape WarmUpFor(Shape shape) {
  Problem& problem = shape.problem;
  problem.m = problem.n = problem.k = 1232;
  problem.lda = problem.ldb = problem.ldc = problem.ldd = problem.lde = 0;
  return shape;
}

std::string ShapeLine(const Shape& shape) { return absl::StrCat("{", ShapeMembers(shape), "}"); }

std::string RecordLine(const Record& record) {
  nlohmann::json said = {
      {"version", kRecordVersion}, {"one", record.one}, {"five", record.five}, {"run", record.run}};
  if (record.nanoseconds != 0) said["nanoseconds"] = record.nanoseconds;
  if (!record.crash.empty()) said["crash"] = record.crash;
  return absl::StrCat("{", ShapeMembers(record.shape), R"(,"upstream":)", said.dump(), "}\n");
}

absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view name, absl::string_view text) {
  std::vector<Record> records;
  if (text.empty()) return records;
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, analysis::ReadShapes(name, text));
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  for (const Shape& shape : shapes) {
    const auto bad = [&](absl::string_view why) {
      return absl::InvalidArgumentError(absl::StrCat(name, ":", shape.line, ": ", why));
    };
    if (!shape.device) return bad("the record has no device");
    try {
      const nlohmann::json said = nlohmann::json::parse(lines[shape.line - 1]).at("upstream");
      if (said.at("version") != kRecordVersion) return bad("the record has an unknown version");
      records.push_back({shape, said.at("one").get<Answer>(), said.at("five").get<Answer>(),
                         said.at("run").get<Run>(), said.value("nanoseconds", int64_t{0}),
                         said.value("crash", "")});
    } catch (const nlohmann::json::exception& error) {
      return bad(error.what());
    }
  }
  return records;
}

Operands OperandsOf(const Shape& shape) {
  Operands operands = {.synchronizer = FakeHip::kAllocation,
                       .alpha = shape.alpha,
                       .beta = shape.beta,
                       .activation = {2, 6}};
  DeviceAddress address = 0x7f00'0000'0000;
  for (DeviceAddress* operand :
       {&operands.a, &operands.b, &operands.c, &operands.d, &operands.e, &operands.bias,
        &operands.scale_a, &operands.scale_b, &operands.scale_c, &operands.scale_d,
        &operands.scale_alpha_vector, &operands.amax_d, &operands.workspace}) {
    address += 0x10'0000'1000;
    *operand = address;
  }
  if (shape.problem.workspace == 0) operands.workspace = 0;
  return operands;
}

std::string Hexadecimal(absl::Span<const uint8_t> bytes) {
  return absl::BytesToHexString({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace gemmlogic::conform
