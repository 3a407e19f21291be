#include "gemmlogic/linter/tile_space.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic::lint {
namespace {

constexpr absl::string_view kAxisNames[] = {"tile_m",      "tile_n",      "tile_k",
                                            "warp_m",      "warp_n",      "warp_k",
                                            "warp_tile_m", "warp_tile_n", "warp_tile_k"};

template <typename T>
void SortDistinct(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

class SpaceReader {
 public:
  explicit SpaceReader(absl::string_view file) : file_(file) {}

  absl::StatusOr<TileSpace> Read(Node root) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Node tiles, Require(root, "tile_config"));
    TileSpace space;
    for (size_t axis = 0; axis < space.axes.size(); ++axis) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const Node values, Require(tiles, kAxisNames[axis]));
      GEMMLOGIC_ASSIGN_OR_RETURN(space.axes[axis], Axis(values));
      if (space.axes[axis].empty()) {
        return Error(values.position(), absl::StrCat(kAxisNames[axis], " has no values"));
      }
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(space.pipelines, Pipelines(root["trait_config"]["pipeline"]));
    if (space.size() > limits::kTileCombinations) return TooMany(tiles);
    return space;
  }

  absl::Status Error(Position position, absl::string_view message) const {
    return absl::InvalidArgumentError(
        absl::StrCat(file_, ":", std::max(position.line, 1U), ": ", message));
  }

 private:
  absl::Status TooMany(Node node) const {
    return Error(node.position(), absl::StrCat("more than ", limits::kTileCombinations,
                                               " combinations; narrow the ranges"));
  }

  absl::StatusOr<Node> Require(Node object, absl::string_view name) const {
    if (object[name].has_value()) return object[name];
    return Error(object.position(), absl::StrCat("expected an object with \"", name, "\""));
  }

  absl::StatusOr<int> Size(Node node) const {
    const int64_t value = node.kind() == NodeKind::kBool ? 0 : node.integer().value_or(0);
    if (value > 0 && value <= std::numeric_limits<int>::max()) return static_cast<int>(value);
    return Error(node.position(),
                 absl::StrCat("expected a positive 32-bit integer, found ", node.ToString()));
  }

  absl::StatusOr<std::vector<int>> Sizes(Node list) const {
    if (list.has_value() && !list.is_sequence()) return Error(list.position(), "expected a list");
    std::vector<int> sizes;
    for (const Node item : list.items()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(sizes.emplace_back(), Size(item));
    }
    return sizes;
  }

  absl::StatusOr<std::vector<int>> Range(Node axis) const {
    if (!axis["min"].present() || !axis["max"].present() || !axis["step"].present()) {
      return Error(axis.position(), R"(expected "values", or "min", "max" and "step")");
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const int low, Size(axis["min"]));
    GEMMLOGIC_ASSIGN_OR_RETURN(const int high, Size(axis["max"]));
    GEMMLOGIC_ASSIGN_OR_RETURN(const int step, Size(axis["step"]));
    if (std::cmp_greater_equal((high - low) / step, limits::kTileCombinations)) {
      return TooMany(axis);
    }
    std::vector<int> values;
    for (int64_t value = low; value <= high; value += step) {
      values.push_back(static_cast<int>(value));
    }
    return values;
  }

  absl::StatusOr<std::vector<int>> Axis(Node axis) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<int> values,
                               axis["values"].has_value() ? Sizes(axis["values"]) : Range(axis));
    GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<int> excluded, Sizes(axis["exclude"]));
    SortDistinct(values);
    SortDistinct(excluded);
    std::erase_if(values, [&](int value) { return std::ranges::binary_search(excluded, value); });
    return values;
  }

  absl::StatusOr<std::vector<std::string>> Pipelines(Node trait) const {
    if (!trait.has_value()) return std::vector<std::string>{TileConfig().pipeline};
    std::vector<std::string> names;
    for (const Node item : trait["values"].items()) {
      if (item.text().empty()) return Error(item.position(), "expected the name of a pipeline");
      names.push_back(absl::AsciiStrToLower(absl::StripAsciiWhitespace(item.text())));
    }
    if (names.empty()) return Error(trait.position(), R"(pipeline needs a list of "values")");
    SortDistinct(names);
    return names;
  }

  absl::string_view file_;
};

void Enumerate(const TileSpace& space, size_t axis, TileConfig& config,
               absl::FunctionRef<void(const TileConfig&)> visit) {
  if (axis == space.axes.size()) {
    for (const std::string& pipeline : space.pipelines) {
      config.pipeline = pipeline;
      visit(config);
    }
    return;
  }
  constexpr size_t kSides = TileExtent().size();
  TileExtent* const extents[] = {&config.tile, &config.warps, &config.warp_tile};
  for (const int value : space.axes[axis]) {
    (*extents[axis / kSides])[axis % kSides] = value;
    Enumerate(space, axis + 1, config, visit);
  }
}

}  // namespace

uint64_t TileSpace::size() const {
  uint64_t combinations = pipelines.size();
  for (const std::vector<int>& values : axes) combinations = Product(combinations, values.size());
  return combinations;
}

void TileSpace::ForEach(TileConfig base, absl::FunctionRef<void(const TileConfig&)> visit) const {
  Enumerate(*this, 0, base, visit);
}

absl::StatusOr<TileSpace> ParseTileSpace(absl::string_view json, absl::string_view file) {
  // JSON is YAML, and the YAML reader knows the line of every value.
  const ParsedYaml parsed = ParseYaml(json);
  const SpaceReader reader(file);
  if (parsed.fault) return reader.Error(parsed.fault->position, parsed.fault->message);
  return reader.Read(parsed.document.root());
}

}  // namespace gemmlogic::lint
