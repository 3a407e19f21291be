#include "gemmlogic/editor/editor.h"
#include "gemmlogic/internal/json_line.h"

namespace gemmlogic::editor {
namespace {

using Json = nlohmann::ordered_json;

Json CountsJson(const Counts& counts) {
  return {{"added", counts.added},
          {"replaced", counts.replaced},
          {"kept", counts.kept},
          {"removed", counts.removed}};
}

Json FileJson(const FileReport& file) {
  Json not_picked = Json::array();
  for (const NewRow& row : file.new_rows) {
    if (row.not_picked.empty()) continue;
    not_picked.push_back({{"size", row.size}, {"line", row.line}, {"reason", row.not_picked}});
  }
  Json conflicts = Json::array();
  for (const Conflict& conflict : file.conflicts) {
    conflicts.push_back({{"kind", conflict.kind}, {"message", conflict.message}});
  }
  return {{"file", file.path},
          {"sources", file.sources},
          {"created", file.created},
          {"changed", file.changed},
          {"rows", CountsJson(file.rows)},
          {"solutions", CountsJson(file.solutions)},
          {"header", file.header},
          {"not_picked", file.selection_checked ? not_picked : Json()},
          {"conflicts", conflicts},
          {"notes", file.notes}};
}

}  // namespace

std::string ReportJson(const Report& report) {
  Json files = Json::array();
  for (const FileReport& file : report.files) files.push_back(FileJson(file));
  return JsonLine({{"version", 1}, {"dry_run", report.dry_run}, {"files", std::move(files)}});
}

}  // namespace gemmlogic::editor
