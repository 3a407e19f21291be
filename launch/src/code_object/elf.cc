// The ELF file of one AMD GPU target.
//
// The header's flags hold the target: 0x63f is gfx90a (0x3f) with xnack off (0x200) and sramecc
// either way (0x400). Notes of the owner "AMDGPU" hold the kernels' metadata. A compiler writes one
// note for all kernels, and linking hipBLASLt's assembled kernels leaves a note for each. The
// runtime finds a kernel by the name in a note, and then its descriptor among the dynamic symbols.
#include <elf.h>

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "code_object/layers.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::code_object {
namespace {

constexpr uint32_t kMetadataNote = 32;
constexpr absl::string_view kNoteOwner("AMDGPU\0", 7);
// The header counts code object versions from version 2.
constexpr int kVersionOfAbiZero = 2;

// The format's number for each target, also for those that hipBLASLt has no logic for.
constexpr std::pair<uint32_t, absl::string_view> kMachines[] = {
    {0x2a, "gfx803"},        {0x2c, "gfx900"},          {0x2d, "gfx902"},
    {0x2e, "gfx904"},        {0x2f, "gfx906"},          {0x30, "gfx908"},
    {0x31, "gfx909"},        {0x32, "gfx90c"},          {0x33, "gfx1010"},
    {0x34, "gfx1011"},       {0x35, "gfx1012"},         {0x36, "gfx1030"},
    {0x37, "gfx1031"},       {0x38, "gfx1032"},         {0x39, "gfx1033"},
    {0x3d, "gfx1035"},       {0x3e, "gfx1034"},         {0x3f, "gfx90a"},
    {0x40, "gfx940"},        {0x41, "gfx1100"},         {0x42, "gfx1013"},
    {0x43, "gfx1150"},       {0x44, "gfx1103"},         {0x45, "gfx1036"},
    {0x46, "gfx1101"},       {0x47, "gfx1102"},         {0x48, "gfx1200"},
    {0x49, "gfx1250"},       {0x4a, "gfx1151"},         {0x4b, "gfx941"},
    {0x4c, "gfx942"},        {0x4e, "gfx1201"},         {0x4f, "gfx950"},
    {0x51, "gfx9-generic"},  {0x52, "gfx10-1-generic"}, {0x53, "gfx10-3-generic"},
    {0x54, "gfx11-generic"}, {0x55, "gfx1152"},         {0x58, "gfx1153"},
    {0x59, "gfx12-generic"}, {0x5f, "gfx9-4-generic"},
};

// A feature has two bits: the target lacks it, it may be either way, it is off, or it is on.
std::string FeatureSuffix(absl::string_view name, uint32_t bits) {
  return (bits & 2) == 0 ? "" : absl::StrCat(":", name, (bits & 1) != 0 ? "+" : "-");
}

absl::StatusOr<std::string> TargetIdOf(const Elf64_Ehdr& header) {
  const int version = header.e_ident[EI_ABIVERSION] + kVersionOfAbiZero;
  if (version < 4) {
    return absl::UnimplementedError(
        absl::StrCat("too old: code object version ", version, ", where ROCm 6 needs 4 or later"));
  }
  const uint32_t machine = header.e_flags & 0xFF;
  const auto* row =
      std::ranges::find_if(kMachines, [&](const auto& known) { return known.first == machine; });
  return absl::StrCat(
      row != std::end(kMachines) ? row->second : absl::StrCat("unknown-", absl::Hex(machine)),
      FeatureSuffix("sramecc", header.e_flags >> 10), FeatureSuffix("xnack", header.e_flags >> 8));
}

template <typename Record>
absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view elf, uint64_t offset,
                                                uint64_t count, absl::string_view what) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view table,
                             Slice(elf, offset, count * sizeof(Record), what));
  std::vector<Record> records(count);
  std::ranges::copy(table, reinterpret_cast<char*>(records.data()));
  return records;
}

// Returns the names that the file defines in its table of symbols of the kind `table_type`, sorted.
absl::StatusOr<std::vector<absl::string_view>> DefinedSymbols(
    absl::string_view elf, const std::vector<Elf64_Shdr>& sections, Elf64_Word table_type) {
  const auto table = std::ranges::find(sections, table_type, &Elf64_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size()) {
    return absl::DataLossError("damaged: it has no symbols");
  }
  const Elf64_Shdr& strings = sections[table->sh_link];
  GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view text,
                             Slice(elf, strings.sh_offset, strings.sh_size, "its symbols' names"));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const std::vector<Elf64_Sym> symbols,
      ReadRecords<Elf64_Sym>(elf, table->sh_offset, table->sh_size / sizeof(Elf64_Sym),
                             "its symbol table"));
  std::vector<absl::string_view> names;
  for (const Elf64_Sym& symbol : symbols) {
    if (symbol.st_shndx == SHN_UNDEF) continue;
    const absl::string_view rest = absl::ClippedSubstr(text, symbol.st_name, limits::kSymbolBytes);
    const size_t end = rest.find('\0');
    if (end == absl::string_view::npos) return absl::DataLossError("damaged: a symbol has no name");
    names.push_back(rest.substr(0, end));
  }
  std::ranges::sort(names);
  return names;
}

absl::Status AddKernels(absl::string_view notes, const std::vector<absl::string_view>& symbols,
                        TargetCode& code) {
  uint64_t offset = 0;
  const auto take_padded = [&](uint64_t size) {
    return Slice(notes, std::exchange(offset, offset + CeilDiv(size, uint64_t{4}) * 4), size,
                 "a note");
  };
  while (offset < notes.size()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Elf64_Nhdr note, Take<Elf64_Nhdr>(notes, offset, "a note"));
    GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view owner, take_padded(note.n_namesz));
    GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view content, take_padded(note.n_descsz));
    if (owner != kNoteOwner || note.n_type != kMetadataNote) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<NotedKernel> kernels, ReadMetadata(content));
    for (const NotedKernel& kernel : kernels) {
      if (std::ranges::binary_search(symbols, kernel.descriptor)) {
        code.kernels.emplace(kernel.name, kernel.metadata);
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<TargetCode> ReadElf(absl::string_view elf) {
  if (!absl::StartsWith(elf, kElfMagic)) {
    return absl::DataLossError("damaged, or no code object: neither an ELF file nor a bundle");
  }
  uint64_t start = 0;
  GEMMLOGIC_ASSIGN_OR_RETURN(const Elf64_Ehdr header,
                             Take<Elf64_Ehdr>(elf, start, "its ELF header"));
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != EM_AMDGPU) {
    return absl::DataLossError("no code object: its ELF file is not for an AMD GPU");
  }
  // The runtime is given no length, and works it out from these sizes.
  if (header.e_shentsize != sizeof(Elf64_Shdr) ||
      (header.e_phnum != 0 && header.e_phentsize != sizeof(Elf64_Phdr))) {
    return absl::DataLossError("damaged: its ELF header gives wrong sizes for its tables");
  }
  TargetCode code = {.elf = elf, .linked = header.e_type == ET_DYN};
  GEMMLOGIC_ASSIGN_OR_RETURN(code.target_id, TargetIdOf(header));

  GEMMLOGIC_ASSIGN_OR_RETURN(
      const std::vector<Elf64_Phdr> segments,
      ReadRecords<Elf64_Phdr>(elf, header.e_phoff, header.e_phnum, "its table of segments"));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const std::vector<Elf64_Shdr> sections,
      ReadRecords<Elf64_Shdr>(elf, header.e_shoff, header.e_shnum, "its table of sections"));
  for (const Elf64_Phdr& segment : segments) {
    GEMMLOGIC_RETURN_IF_ERROR(Slice(elf, segment.p_offset, segment.p_filesz, "a segment").status());
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<absl::string_view> symbols,
                             DefinedSymbols(elf, sections, code.linked ? SHT_DYNSYM : SHT_SYMTAB));
  if (!code.linked) {
    for (const absl::string_view name : symbols) code.kernels.emplace(name, KernelMetadata());
    return code;
  }
  uint64_t total_size = 0;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type == SHT_NOBITS) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view content,
                               Slice(elf, section.sh_offset, section.sh_size, "a section"));
    total_size += content.size();
    if (total_size > elf.size()) return absl::DataLossError("damaged: its sections overlap");
    if (section.sh_type == SHT_NOTE) GEMMLOGIC_RETURN_IF_ERROR(AddKernels(content, symbols, code));
  }
  return code;
}

}  // namespace gemmlogic::code_object

bool gemmlogic::IsAmdTarget(absl::string_view name) {
  return std::ranges::any_of(code_object::kMachines,
                             [&](const auto& known) { return known.second == name; });
}
