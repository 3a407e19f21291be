// The two words in which a main kernel takes its split, stagger and workgroup mapping. Their fields
// have moved with each KernArgsVersion, and internal_words.cc lists them.
//
// For a kernel of version 2 with GlobalSplitU 4 and StaggerU 32, the first word is 32 << 16 | 4.
// With WorkGroupMapping 8, WorkGroupMappingXCC 8 and a group of 304 CUs, the second is 304 << 22 |
// 8 << 16 | 8.
#pragma once

#include <cstdint>

#include "plan/argument_writer.h"
#include "plan/call.h"

namespace gemmlogic {

// These return the first and the second word. A value too wide for its field is reported to `out`;
// nothing is written there.
uint32_t SplitWord(const Call& call, ArgumentWriter& out);
uint32_t MappingWord(const Call& call, ArgumentWriter& out);

// Writes the first word, and from version 1 on also the second and the count of workgroups.
void PutInternalWords(const Call& call, uint32_t workgroups, ArgumentWriter& out);

// Returns whether upstream would take the mapping and stagger from Origami's cache model.
bool HasModelledMapping(const Call& call);

}  // namespace gemmlogic
