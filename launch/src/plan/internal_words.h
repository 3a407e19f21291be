// The two words in which a main kernel takes its split, stagger and workgroup mapping.
#pragma once

#include <cstdint>

#include "plan/argument_writer.h"
#include "plan/call.h"

namespace gemmlogic {

// A value too wide for its field is reported to `out`; nothing is written there.
uint32_t SplitWord(const Call& call, ArgumentWriter& out);
uint32_t MappingWord(const Call& call, ArgumentWriter& out);

// The first word, and from version 1 on the second and the count of workgroups.
void PutInternalWords(const Call& call, uint32_t workgroups, ArgumentWriter& out);

// Whether upstream would take the mapping and stagger from Origami's cache model.
bool HasModelledMapping(const Call& call);

}  // namespace gemmlogic
