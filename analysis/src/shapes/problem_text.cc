#include "shapes/problem_text.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/shapes.h"
#include "shapes/field_values.h"
#include "shapes/fields.h"

namespace gemmlogic::analysis {
namespace {

std::string DescribeScale(absl::string_view matrix, ScaleMode mode) {
  if (mode == ScaleMode::kNone) return "";
  if (mode == ScaleMode::kScalar) return absl::StrCat(" +scale", matrix);
  return absl::StrCat(" +scale", matrix, "=", BenchName(mode));
}

}  // namespace

std::string DescribeTypes(const Problem& problem) {
  std::string text(BenchName(problem.a_type));
  if (problem.b_type != problem.a_type) absl::StrAppend(&text, "*", BenchName(problem.b_type));
  if (problem.d_type != problem.a_type || problem.d_type != problem.b_type) {
    absl::StrAppend(&text, ">", BenchName(problem.d_type));
  }
  if (problem.c_type != problem.d_type) absl::StrAppend(&text, " C=", BenchName(problem.c_type));
  if (problem.compute_type != ComputeType::kF32) {
    absl::StrAppend(&text, " compute=", BenchName(problem.compute_type));
  }
  if (problem.compute_input_a) absl::StrAppend(&text, " A=", BenchName(*problem.compute_input_a));
  if (problem.compute_input_b) absl::StrAppend(&text, " B=", BenchName(*problem.compute_input_b));
  return text;
}

std::string DescribeFeatures(const Problem& problem) {
  std::string text;
  if (problem.bias_vector) {
    absl::StrAppend(&text, " +bias");
    if (problem.bias_type) absl::StrAppend(&text, "=", BenchName(*problem.bias_type));
    if (problem.bias_source != BiasSource::kD) {
      absl::StrAppend(&text, "(", BenchName(problem.bias_source), ")");
    }
  }
  if (problem.activation != Activation::kNone) {
    absl::StrAppend(&text, " +", BenchName(problem.activation));
  }
  absl::StrAppend(&text, DescribeScale("A", problem.scale_a), DescribeScale("B", problem.scale_b));
  for (const Field& field : ShapeFields()) {
    if (field.access.kind == Field::Kind::kFlag && field.IsPrintedFor(problem) &&
        field.name != "bias_vector") {
      absl::StrAppend(&text, " +", field.name);
    }
  }
  if (problem.pointer_array) absl::StrAppend(&text, " +pointer_array");
  if (problem.splitk != 0) absl::StrAppend(&text, " splitk=", problem.splitk);
  if (problem.wgm != 0) absl::StrAppend(&text, " wgm=", problem.wgm);
  return text;
}

std::string DescribeKind(const Problem& problem) {
  return absl::StrCat(BenchName(problem.transpose_a), BenchName(problem.transpose_b), " ",
                      DescribeTypes(problem), DescribeFeatures(problem));
}

std::string DescribeSize(const Problem& problem) {
  std::string text = absl::StrCat(problem.m, "x", problem.n, "x", problem.k);
  if (problem.batch != 1) absl::StrAppend(&text, " batch ", problem.batch);
  return text;
}

std::string DescribeProblem(const Problem& problem) {
  return absl::StrCat(DescribeSize(problem), " ", DescribeKind(problem));
}

}  // namespace gemmlogic::analysis
