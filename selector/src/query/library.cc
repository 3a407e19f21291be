#include "gemmlogic/selector/library.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "image/image.h"
#include "query/binding.h"

namespace gemmlogic {
namespace {

constexpr char kInMemory[] = "library in memory";

template <typename Wanted>
absl::StatusOr<std::vector<Solution>> FindAll(const Library& library, Wanted wanted) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, library.Tables());
  std::vector<Solution> found;
  for (const Table& table : tables) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
      if (wanted(table.solution(slot))) found.push_back(table.solution(slot));
    }
  }
  return found;
}

}  // namespace

absl::StatusOr<Library> Library::Open(const std::string& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(MappedFile file, MapFile(path));
  GEMMLOGIC_ASSIGN_OR_RETURN(auto image, Image::Open(path, file.bytes, std::move(file.owner)));
  return Library(std::move(image));
}

absl::StatusOr<Library> Library::FromBuffer(absl::string_view bytes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(auto image, Image::Open(kInMemory, bytes, nullptr));
  return Library(std::move(image));
}

absl::StatusOr<Library> Library::FromBytes(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  GEMMLOGIC_ASSIGN_OR_RETURN(auto image, Image::Open(kInMemory, *owner, owner));
  return Library(std::move(image));
}

bool Library::HasSignature(absl::string_view start) {
  const absl::string_view signature(kSignature.data(), kSignature.size());
  return !start.empty() && absl::StartsWith(signature, start.substr(0, signature.size()));
}

Behavior Library::behavior() const { return image_->behavior(); }
bool Library::installed() const { return image_->installed(); }
bool Library::release_known() const { return image_->release_known(); }
absl::string_view Library::bytes() const { return image_->bytes(); }
std::vector<Hardware> Library::hardware() const { return image_->hardware(); }

absl::StatusOr<Selector> Library::Bind(const Device& device, const BindOptions& options) const {
  if (device.target == nullptr || device.cu_count < 1 || device.xcd_count < 1) {
    return absl::InvalidArgumentError("the device needs a target, a CU count and an XCD count");
  }
  const Behavior wanted = options.behavior.value_or(behavior());
  for (const SwitchInfo& info : Switches()) {
    if (info.compiled_in && wanted.has(info.id) != behavior().has(info.id)) {
      return absl::FailedPreconditionError(
          absl::StrCat("the library was compiled with profile ", behavior().Name(), ", and ",
                       info.name, " cannot be changed afterwards; compile it again"));
    }
  }
  GEMMLOGIC_RETURN_IF_ERROR(CheckEnvironment(options.environment, wanted));
  const auto hides_metric = [](const TypeRowRecord& row) {
    return row.other_metric && row.which_metric == OtherMetric::kNotRecorded;
  };
  if (options.environment.selects_stream_k() &&
      std::ranges::any_of(image_->type_rows(), hides_metric)) {
    return absl::FailedPreconditionError(
        "the library was compiled without a record of which logic is ExperimentalStreamK; compile "
        "it again");
  }
  return Selector(std::make_shared<const Binding>(image_, device, wanted, options));
}

absl::StatusOr<std::vector<Table>> Library::Tables() const {
  std::vector<Table> tables;
  tables.reserve(image_->sections().size());
  for (uint32_t section = 0; section < image_->sections().size(); ++section) {
    const TableData& table = image_->table(section);
    GEMMLOGIC_RETURN_IF_ERROR(table.status);
    tables.emplace_back(&table);
  }
  return tables;
}

absl::StatusOr<std::vector<Solution>> Library::FindByFingerprint(uint64_t fingerprint) const {
  GEMMLOGIC_RETURN_IF_ERROR(Tables().status());
  const auto found =
      std::ranges::equal_range(image_->by_fingerprint(), fingerprint, {}, &Solution::fingerprint);
  return std::vector<Solution>(found.begin(), found.end());
}

absl::StatusOr<std::vector<Solution>> Library::FindByIndex(int64_t index) const {
  return FindAll(*this, [index](Solution solution) { return solution.index() == index; });
}

absl::StatusOr<std::vector<Solution>> Library::FindByName(absl::string_view name) const {
  return FindAll(*this, [name](Solution solution) { return solution.HasName(name); });
}

absl::StatusOr<Solution> Library::FindAt(absl::string_view file, uint32_t position) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Solution> found,
                             FindAll(*this, [&](Solution solution) {
                               return solution.position() == position && solution.file() == file;
                             }));
  if (found.empty()) {
    return absl::NotFoundError(absl::StrCat("the library has no solution ", file, "#", position));
  }
  return found.front();
}

}  // namespace gemmlogic
