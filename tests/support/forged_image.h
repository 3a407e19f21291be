// For tests and the fuzzer that feed a Library bytes which no builder wrote.
#pragma once

#include <string>

namespace gemmlogic::test {

// Returns the image with every checksum that can be found made to match.
std::string Reseal(std::string image);

// Opens it, and reads and queries all that it holds. Returns false if any of it was refused.
bool ExerciseImage(std::string image);

}  // namespace gemmlogic::test
