#include "gemmlogic/logic/kernel_sources.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/lfs_pointer.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic {
namespace {

// Returns the lines from "---" to "..." after .amdgpu_metadata, with a blank line for each line
// before them.
std::optional<std::string> MetadataBlock(absl::string_view source) {
  const size_t directive = source.find(".amdgpu_metadata");
  const size_t start = source.find("\n---", directive);
  if (start == absl::string_view::npos) return std::nullopt;
  std::string block(std::count(source.begin(), source.begin() + start + 1, '\n'), '\n');
  for (absl::string_view line : absl::StrSplit(source.substr(start + 1), '\n')) {
    const absl::string_view content = absl::StripAsciiWhitespace(line);
    if (content == "..." || content == ".end_amdgpu_metadata") return block;
    absl::StrAppend(&block, line, "\n");
  }
  return std::nullopt;
}

std::optional<uint64_t> StoreLimit(absl::string_view source) {
  constexpr absl::string_view kDirective = "\n.set BufferOOB,";
  const size_t start = source.find(kDirective);
  if (start == absl::string_view::npos) return std::nullopt;
  source.remove_prefix(start + kDirective.size());
  uint64_t limit = 0;
  if (!absl::SimpleHexAtoi(source.substr(0, source.find_first_of("/;\n")), &limit))
    return std::nullopt;
  return limit;
}

absl::StatusOr<KernelSource> ReadSource(const SourceTree& tree, const SourceFile& file) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, tree.Read(file));
  std::string path = tree.DisplayPath(file);
  GEMMLOGIC_RETURN_IF_ERROR(Annotate(path, CheckNotLfsPointer(text)));
  const std::optional<std::string> block = MetadataBlock(text);
  if (!block) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": no .amdgpu_metadata block from '---' to '...'"));
  }
  ParsedYaml parsed = ParseYaml(*block);
  if (parsed.fault) return ToStatus(path, *parsed.fault);
  return KernelSource{std::move(path), std::move(parsed.document), StoreLimit(text)};
}

}  // namespace

struct KernelSources::State {
  struct Entry {
    const SourceFile* file = nullptr;
    std::once_flag once;
    absl::StatusOr<KernelSource> source;
  };

  std::unique_ptr<SourceTree> tree;
  std::map<absl::string_view, Entry> by_name;
};

KernelSources::KernelSources(std::unique_ptr<SourceTree> tree)
    : state_(new State{std::move(tree)}) {
  for (const SourceFile& file : state_->tree->files()) {
    absl::string_view name = absl::string_view(file.path).substr(file.path.rfind('/') + 1);
    if (absl::ConsumeSuffix(&name, ".s")) state_->by_name[name].file = &file;
  }
}

KernelSources::~KernelSources() = default;

const SourceTree& KernelSources::tree() const { return *state_->tree; }

absl::StatusOr<const KernelSource*> KernelSources::Find(absl::string_view name) const {
  const auto found = state_->by_name.find(name);
  if (found == state_->by_name.end()) {
    return absl::NotFoundError(absl::StrCat("the custom kernels have no ", name, ".s"));
  }
  State::Entry& entry = found->second;
  std::call_once(entry.once, [&] { entry.source = ReadSource(tree(), *entry.file); });
  if (!entry.source.ok()) return entry.source.status();
  return &*entry.source;
}

}  // namespace gemmlogic
