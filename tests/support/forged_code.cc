#include "support/forged_code.h"

#include <elf.h>
#include <zlib.h>
#include <zstd.h>

#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "code_object/layers.h"

namespace gemmlogic::test {
namespace {

template <typename Record>
std::string RawBytes(const Record& record) {
  return {reinterpret_cast<const char*>(&record), sizeof(record)};
}

// MessagePack's tag for a 16-bit number, size or count, with that number.
std::string Tagged(char tag, size_t number) {
  return {tag, static_cast<char>(number >> 8), static_cast<char>(number)};
}
std::string PackedNumber(size_t number) { return Tagged('\xcd', number); }
std::string PackedText(const std::string& text) { return Tagged('\xda', text.size()) + text; }
std::string PackedSingleton(const std::string& item) { return Tagged('\xdc', 1) + item; }
std::string PackedMap(const std::map<std::string, std::string>& members) {
  std::string map = Tagged('\xde', members.size());
  for (const auto& [key, value] : members) absl::StrAppend(&map, PackedText(key), value);
  return map;
}

std::string NoteOf(const ForgedKernel& kernel) {
  const std::string argument =
      PackedMap({{".offset", PackedNumber(0)}, {".size", PackedNumber(kernel.argument_bytes)}});
  const std::string members =
      PackedMap({{".name", PackedText(kernel.name)},
                 {".symbol", PackedText(kernel.name + ".kd")},
                 {".args", PackedSingleton(argument)},
                 {".kernarg_segment_size", PackedNumber(kernel.argument_bytes)},
                 {".max_flat_workgroup_size", PackedNumber(kernel.max_workgroup_size)}});
  const std::string content = PackedMap({{"amdhsa.kernels", PackedSingleton(members)}});
  return absl::StrCat(RawBytes(Elf64_Nhdr{7, static_cast<Elf64_Word>(content.size()), 32}),
                      std::string("AMDGPU\0\0", 8), content, std::string(-content.size() % 4, 0));
}

}  // namespace

std::string ForgedElf(absl::string_view target_id, const std::vector<ForgedKernel>& kernels) {
  std::string notes;
  std::string symbols = RawBytes(Elf64_Sym{});
  std::string names(1, '\0');
  for (const ForgedKernel& kernel : kernels) {
    notes += NoteOf(kernel);
    if (!kernel.has_descriptor) continue;
    symbols += RawBytes(Elf64_Sym{.st_name = static_cast<Elf64_Word>(names.size()), .st_shndx = 1});
    names += kernel.name + ".kd" + '\0';
  }
  std::string body;
  std::string sections = RawBytes(Elf64_Shdr{});
  for (const auto& [type, content] : {std::pair<Elf64_Word, std::string>{SHT_STRTAB, names},
                                      {SHT_DYNSYM, symbols},
                                      {SHT_NOTE, notes}}) {
    sections += RawBytes(Elf64_Shdr{.sh_type = type,
                                    .sh_offset = sizeof(Elf64_Ehdr) + body.size(),
                                    .sh_size = content.size(),
                                    .sh_link = 1});
    body += content;
  }
  const std::map<absl::string_view, Elf64_Word> machines = {
      {"gfx90a", 0x3f}, {"gfx942", 0x4c}, {"gfx1100", 0x41}, {"gfx1250", 0x49}};
  const Elf64_Word xnack = absl::EndsWith(target_id, "+")   ? 0x300
                           : absl::EndsWith(target_id, "-") ? 0x200
                                                            : 0;
  const Elf64_Ehdr header = {.e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, 1, 64, 2},
                             .e_type = ET_DYN,
                             .e_machine = EM_AMDGPU,
                             .e_shoff = sizeof(Elf64_Ehdr) + body.size(),
                             .e_flags = machines.at(TargetOf(target_id)) | xnack,
                             .e_shentsize = sizeof(Elf64_Shdr),
                             .e_shnum = 4};
  return RawBytes(header) + body + sections;
}

std::string ForgedBundle(const std::vector<std::pair<std::string, std::string>>& entries) {
  constexpr uint64_t kFirstOffset = 512;
  std::string directory =
      absl::StrCat(code_object::kBundleMagic, RawBytes(uint64_t{entries.size() + 1}));
  std::string body;
  const auto add = [&](const std::string& id, const std::string& content) {
    const uint64_t entry[] = {kFirstOffset + body.size(), content.size(), id.size()};
    absl::StrAppend(&directory, RawBytes(entry), id);
    body += content;
  };
  add("host-x86_64-unknown-linux-gnu-", "");
  for (const auto& [target, elf] : entries) add("hipv4-amdgcn-amd-amdhsa--" + target, elf);
  directory.resize(kFirstOffset);
  return directory + body;
}

std::string CompressedBundle(absl::string_view bundle, uint16_t version, Compression method) {
  std::string stream(2 * bundle.size() + 100, '\0');
  uLongf size = stream.size();
  if (method == Compression::kZstd) {
    size = ZSTD_compress(stream.data(), size, bundle.data(), bundle.size(), 1);
  } else {
    compress(reinterpret_cast<Bytef*>(stream.data()), &size,
             reinterpret_cast<const Bytef*>(bundle.data()), bundle.size());
  }
  stream.resize(size);
  const size_t width = version == 3 ? 8 : 4;
  const auto field = [&](uint64_t value) { return RawBytes(value).substr(0, width); };
  return absl::StrCat("CCOB", RawBytes(version), RawBytes(method),
                      version == 1 ? "" : field(16 + 2 * width + size), field(bundle.size()),
                      RawBytes(code_object::ShortMd5(bundle)), stream);
}

}  // namespace gemmlogic::test
