#include "readers/installed/stored_predicate.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic::installed {
namespace {

std::string Printable(absl::string_view text) {
  constexpr size_t kLongest = 200;
  return absl::CHexEscape(text.substr(0, kLongest));
}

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
  return absl::UnimplementedError(absl::StrCat("unknown ", what, " '", Printable(name), "'"));
}

absl::Status NotReproduced(const StoredPredicate& predicate) {
  return absl::UnimplementedError(absl::StrCat(
      "predicate '", Printable(predicate.name), "' with the value '",
      Printable(predicate.value.ToString()), "' does not follow from the rest of what is stored"));
}

}  // namespace gemmlogic::installed
