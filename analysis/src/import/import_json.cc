#include "gemmlogic/analysis/import.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

Json LostJson(const TimeLost& lost) {
  return {
      {"mean", lost.mean}, {"total", lost.total}, {"worst", lost.worst}, {"untimed", lost.untimed}};
}

}  // namespace

std::string ImportJson(const ImportReport& report) {
  Json types = Json::array();
  for (const ImportedType& each : report.types) {
    types.push_back({{"problem_type", Summary(each.type)},
                     {"sizes", each.sizes},
                     {"best_single_kernel", each.best_single_kernel},
                     {"files", each.files}});
  }
  return JsonLine({{"device", ToJson(report.device)},
                   {"rows", report.rows},
                   {"kernels", report.kernels},
                   {"kept", report.kept},
                   {"best_set_proved", report.best_set_proved},
                   {"types", types},
                   {"measured", LostJson(report.measured)},
                   {"held_out", report.held_out ? LostJson(*report.held_out) : Json()},
                   {"single_kernel", LostJson(report.single_kernel)}});
}

}  // namespace gemmlogic::analysis
