# Finds what the enabled parts need. Nothing is downloaded.

find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(nanoflann REQUIRED)
# FlatBuffers and xxHash are used as headers alone, and their CMake packages vary by distribution.
find_path(GEMMLOGIC_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_program(GEMMLOGIC_FLATC flatc REQUIRED)
find_path(GEMMLOGIC_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Reading code objects needs these. A program that only selects and plans does not.
if(GEMMLOGIC_BUILD_TOOLS)
  set(needed REQUIRED)
else()
  set(needed)
endif()
find_package(ZLIB ${needed})
find_path(GEMMLOGIC_MSGPACK_INCLUDE_DIR msgpack.hpp ${needed})
find_path(GEMMLOGIC_ZSTD_INCLUDE_DIR zstd.h ${needed})
find_library(GEMMLOGIC_ZSTD_LIBRARY zstd ${needed})

if(GEMMLOGIC_BUILD_TOOLS)
  find_package(yaml-cpp REQUIRED)
  if(NOT TARGET yaml-cpp::yaml-cpp) # Before 0.8 the target has no namespace.
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
  endif()
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
endif()
