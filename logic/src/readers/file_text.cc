#include "gemmlogic/internal/file_text.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <memory>
#include <optional>
#include <utility>

#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "model/descriptor.h"

namespace gemmlogic {
namespace {

// Below this size, copying a file into memory that was used before is quicker than mapping it.
constexpr size_t kSmallestMappedFile = size_t{16} << 20;

// Returns the content of a file if it has exactly `size` bytes and one call reads them. Unlike a
// string, the memory is not cleared first.
std::optional<MappedFile> ReadAtOnce(const Descriptor& file, size_t size) {
  std::unique_ptr<char[]> bytes = std::make_unique_for_overwrite<char[]>(size + 1);
  if (!std::cmp_equal(::read(file.get(), bytes.get(), size + 1), size)) return std::nullopt;
  return MappedFile{{bytes.get(), size}, std::move(bytes)};
}

}  // namespace

FileText::FileText(std::string text) {
  const auto owner = std::make_shared<const std::string>(std::move(text));
  content_ = {*owner, owner};
}

// Whatever is unusual, such as a pipe or an error, is left to the tree.
absl::StatusOr<FileText> FileText::Read(const SourceTree& tree, const SourceFile& file) {
  const std::string path = tree.DiskPath(file);
  struct stat facts = {};
  if (::stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode) &&
      std::cmp_less_equal(facts.st_size, limits::kFileBytes)) {
    FileText text;
    text.mapped_ = std::cmp_greater_equal(facts.st_size, kSmallestMappedFile);
    std::optional<MappedFile> content;
    if (!text.mapped_) {
      content = ReadAtOnce(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)), facts.st_size);
    } else if (absl::StatusOr<MappedFile> mapped = MapFile(path); mapped.ok()) {
      content = *std::move(mapped);
    }
    if (content) {
      text.content_ = *std::move(content);
      return text;
    }
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, tree.Read(file));
  return FileText(std::move(text));
}

void FileText::Trim() const {
  if (mapped_) ::madvise(const_cast<char*>(view().data()), view().size(), MADV_DONTNEED);
}

}  // namespace gemmlogic
