# How this project's targets are declared and compiled.

include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  find_program(GEMMLOGIC_CCACHE ccache)
  if(GEMMLOGIC_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${GEMMLOGIC_CCACHE})
  endif()
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Adds every .cc file below the given folders to a target, with the project's warnings.
function(gemmlogic_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GEMMLOGIC_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 24)
  # Compiled one by one, most files would spend two thirds of their time on these headers.
  if(GEMMLOGIC_PRECOMPILE)
    foreach(header IN ITEMS algorithm array functional map memory optional set string vector absl/status/statusor.h)
      target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
    endforeach()
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Upstream's distances are reproduced bit for bit, so no multiply and add may be fused.
  target_compile_options(
    ${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                      -Wno-sign-conversion -Wno-missing-field-initializers -Wnon-virtual-dtor
                      $<$<BOOL:${GEMMLOGIC_WERROR}>:-Werror>)
  # GCC 12 reports overlaps inside std::string that cannot happen.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # Clang reports libstdc++ 12's own use of get_temporary_buffer.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Declares the static library gemmlogic::NAME from the given source folders. Its public headers
# are in include/ beside the calling CMakeLists.txt.
function(gemmlogic_library name)
  set(target gemmlogic_${name})
  add_library(${target} STATIC)
  add_library(gemmlogic::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  gemmlogic_sources(${target} ${ARGN})
  target_include_directories(
    ${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
  # GCC reloads small structs as vectors right after storing their fields, which stalls.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  set_property(GLOBAL APPEND PROPERTY GEMMLOGIC_LIBRARIES ${target})
endfunction()
