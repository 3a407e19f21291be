#include "references/recorded.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/file_io.h"
#include "support/support.h"

namespace gemmlogic::test {

std::vector<Recorded> ReadRecorded(absl::string_view path) {
  const std::string text = Must(ReadFile(DataPath(path)));
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  std::vector<Recorded> recorded;
  for (const analysis::Shape& shape : Must(analysis::ReadShapes(path, text))) {
    recorded.push_back({Json::parse(lines[shape.line - 1]), shape});
  }
  return recorded;
}

std::map<std::string, std::vector<Recorded>> ReadByLibrary(absl::string_view path) {
  std::map<std::string, std::vector<Recorded>> by_library;
  for (const Recorded& line : ReadRecorded(path)) by_library[line.json["library"]].push_back(line);
  return by_library;
}

std::string PlaceOf(const Json& solution) {
  return absl::StrCat(solution["file"].get<std::string>(), "#",
                      solution.value("position", solution["index"].get<int>()));
}

Corpus::Corpus(absl::string_view release, bool installed)
    : recording_(release == "2024" ? "reference/" : absl::StrCat("reference-", release, "/")),
      path_(DataPath(absl::StrCat(installed ? "installed-" : "logic-", release))),
      installed_(installed) {
  if (!installed) {
    options_ = {.kernels = DataPath("custom-kernels-2024"),
                .profile = Must(Behavior::Profile(release))};
    return;
  }
  for (const Target& target : Targets()) {
    const absl::StatusOr<std::string> map = ReadFile(absl::StrCat(path_, "/", target.name, ".tsv"));
    if (!map.ok()) continue;
    for (const absl::string_view line : absl::StrSplit(*map, '\n', absl::SkipEmpty())) {
      const std::vector<absl::string_view> cells = absl::StrSplit(line, '\t');
      if (int64_t index = 0; absl::SimpleAtoi(cells[0], &index)) {
        const std::string place = absl::StrCat(cells[1], "#", cells[2]);
        places_[{std::string(target.name), index}] = place;
        indices_[place] = index;
      }
    }
  }
}

std::vector<Recorded> Corpus::Lines(absl::string_view name) const {
  std::vector<Recorded> lines = ReadRecorded(absl::StrCat(recording_, name));
  std::erase_if(lines, [this](const Recorded& line) {
    return installed_ && !places_.contains({std::string(line.shape.device->target->name), 0});
  });
  return lines;
}

Library Corpus::Open(const Scope& scope) const {
  return Must(analysis::OpenLibrary(path_, options_, {scope}));
}

std::string Corpus::PlaceOf(const Solution& solution) const {
  if (!installed_) return analysis::Identity(solution);
  return places_.at({std::string(solution.table().hardware().architecture), solution.index()});
}

Scope TargetsOf(const std::vector<Recorded>& lines) {
  Scope scope;
  for (const Recorded& line : lines) {
    const Target* target = line.shape.device->target;
    if (std::ranges::count(scope.targets, target) == 0) scope.targets.push_back(target);
  }
  return scope;
}

Selector SelectorFor(const Library& library, const Recorded& line, GridSearch grid) {
  BindOptions options = {grid};
  const Json variables = line.json.value("env", Json::object());
  for (const auto& [name, value] : variables.items())
    Must(options.environment.Set(name, value.dump()));
  return Must(library.Bind(*line.shape.device, options));
}

std::vector<Choice> Ranked(const Selector& selector, const Problem& problem, size_t count) {
  std::vector<Choice> choices(count);
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices))));
  return choices;
}

}  // namespace gemmlogic::test
