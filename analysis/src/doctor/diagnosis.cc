// How diagnoses are made, counted and written as JSON.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "doctor/checks.h"
#include "json.h"

namespace gemmlogic::analysis {

Diagnosis Check::Fault(std::string file, std::string message) const {
  return {Diagnosis::Kind::kFault, name, "", std::move(file), std::move(message),
          std::string(remedy)};
}

Diagnosis Check::Unchecked(std::string file, std::string message) const {
  return {Diagnosis::Kind::kUnchecked, name, "", std::move(file), std::move(message)};
}

Diagnosis Check::Note(std::string file, std::string message) const {
  Diagnosis note = Fault(std::move(file), std::move(message));
  note.kind = Diagnosis::Kind::kNote;
  return note;
}

Diagnosis Check::Failed(const std::string& file, const absl::Status& error) const {
  std::string message(absl::StripPrefix(error.message(), absl::StrCat(file, ": ")));
  return absl::IsUnimplemented(error) ? Unchecked(file, std::move(message))
                                      : Fault(file, std::move(message));
}

std::string SomeOf(absl::Span<const std::string> some, size_t total, absl::string_view things) {
  return absl::StrCat(some.size(), " of ", total, " ", things,
                      some.size() == 1 ? ": " : ", such as ", some.front());
}

absl::string_view NameOf(Diagnosis::Kind kind) {
  constexpr absl::string_view kNames[] = {"fault", "unchecked", "note"};
  return kNames[static_cast<size_t>(kind)];
}

size_t DoctorReport::Count(Diagnosis::Kind kind) const {
  return std::ranges::count(diagnoses, kind, &Diagnosis::kind);
}

std::string DoctorJson(const DoctorReport& report) {
  Json examined = Json::array();
  for (const ExaminedTarget& target : report.examined) {
    examined.push_back({{"target", target.name},
                        {"shards", target.shards},
                        {"solutions", target.solutions},
                        {"kernels_found", target.kernels_found},
                        {"plans_compared", target.plans_compared},
                        {"helper_kernels", target.helper_kernels}});
  }
  Json diagnoses = Json::array();
  for (const Diagnosis& each : report.diagnoses) {
    diagnoses.push_back({{"kind", std::string(NameOf(each.kind))},
                         {"check", std::string(each.check)},
                         {"target", each.target},
                         {"file", each.file},
                         {"message", each.message},
                         {"remedy", each.remedy}});
  }
  return JsonLine({{"version", 1},
                   {"release", report.release.Name()},
                   {"release_doubt", report.release_doubt},
                   {"targets", report.targets},
                   {"examined", std::move(examined)},
                   {"faults", report.Count(Diagnosis::Kind::kFault)},
                   {"unchecked", report.Count(Diagnosis::Kind::kUnchecked)},
                   {"diagnoses", std::move(diagnoses)}});
}

}  // namespace gemmlogic::analysis
