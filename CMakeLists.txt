cmake_minimum_required(VERSION 3.25)
project(
  gemmlogic
  VERSION 0.1.0
  DESCRIPTION "Lint, select from and diff hipBLASLt's library logic without a GPU"
  LANGUAGES C CXX)

option(GEMMLOGIC_BUILD_TOOLS "Build the readers, the linter and the gemmlogic program" ON)
option(GEMMLOGIC_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GEMMLOGIC_UNITY_BUILD "Compile sources in batches, which takes a third of the time" ON)
option(GEMMLOGIC_PRECOMPILE "Precompile the standard library's headers and absl::StatusOr" OFF)
option(GEMMLOGIC_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(logic)
add_subdirectory(selector)
add_subdirectory(launch)
add_subdirectory(bindings)
if(GEMMLOGIC_BUILD_TOOLS)
  add_subdirectory(kernels)
  add_subdirectory(editor)
  add_subdirectory(linter)
  add_subdirectory(analysis)
  add_subdirectory(tools)
  if(GEMMLOGIC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(benchmarks)
    add_subdirectory(fuzz)
  endif()
endif()

include(cmake/Package.cmake)
