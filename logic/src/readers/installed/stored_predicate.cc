#include "readers/installed/stored_predicate.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::installed {
namespace {

void Flatten(Packed predicate, std::vector<StoredPredicate>& conjuncts) {
  const absl::string_view name = predicate["type"].text();
  const Packed value = predicate["value"];
  if (name == "And" && value.is_array()) {
    for (const Packed part : value) Flatten(part, conjuncts);
  } else if (name == "AMDGPU") {
    Flatten(value, conjuncts);
  } else if (name != "TruePred") {
    conjuncts.push_back({name, value, predicate["index"]});
  }
}

}  // namespace

std::vector<StoredPredicate> Conjuncts(Packed predicate) {
  std::vector<StoredPredicate> conjuncts;
  conjuncts.reserve(predicate["value"].size());
  Flatten(predicate, conjuncts);
  return conjuncts;
}

absl::Status Unknown(absl::string_view what, absl::string_view name) {
  if (name.empty()) return absl::DataLossError(absl::StrCat("damaged: a ", what, " is missing"));
  return absl::UnimplementedError(absl::StrCat("unknown ", what, " ", Quoted(name)));
}

absl::Status NotReproduced(const StoredPredicate& predicate) {
  return absl::UnimplementedError(absl::StrCat(
      "predicate ", Quoted(predicate.name), " with the value ", Quoted(predicate.value.ToString()),
      " does not follow from the rest of what is stored"));
}

}  // namespace gemmlogic::installed
