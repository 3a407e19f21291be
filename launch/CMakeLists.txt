gemmlogic_library(launch src/plan src/backend)
target_link_libraries(gemmlogic_launch PUBLIC gemmlogic::selector)

if(NOT (ZLIB_FOUND AND GEMMLOGIC_ZSTD_INCLUDE_DIR AND GEMMLOGIC_ZSTD_LIBRARY AND GEMMLOGIC_MSGPACK_INCLUDE_DIR))
  message(STATUS "zlib, zstd or msgpack-cxx was not found: the HIP backend is left out")
  gemmlogic_library(hip src/no_hip)
  target_link_libraries(gemmlogic_hip PUBLIC gemmlogic::launch)
  return()
endif()

# Its header, code_object/code_object.h, is for the project's own libraries and is not installed.
gemmlogic_library(code_objects src/code_object)
target_link_libraries(gemmlogic_code_objects PUBLIC gemmlogic::launch PRIVATE ZLIB::ZLIB ${GEMMLOGIC_ZSTD_LIBRARY})
target_include_directories(gemmlogic_code_objects INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>)
target_include_directories(gemmlogic_code_objects SYSTEM PRIVATE ${GEMMLOGIC_MSGPACK_INCLUDE_DIR}
                                                                 ${GEMMLOGIC_ZSTD_INCLUDE_DIR})
target_compile_definitions(gemmlogic_code_objects PRIVATE MSGPACK_NO_BOOST)
# The checksum runs over gigabytes, and is many times slower unless its rounds are unrolled.
set_source_files_properties(src/code_object/md5.cc PROPERTIES COMPILE_OPTIONS -O2)

# Only HIP's headers are needed to build: the runtime is opened when a backend is asked for.
find_path(GEMMLOGIC_HIP_INCLUDE_DIR hip/hip_runtime_api.h PATHS ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include)
if(NOT GEMMLOGIC_HIP_INCLUDE_DIR)
  message(STATUS "HIP's headers were not found: the HIP backend and its tests are left out")
  gemmlogic_library(hip src/no_hip)
  target_link_libraries(gemmlogic_hip PUBLIC gemmlogic::launch)
  return()
endif()

gemmlogic_library(hip src/hip)
target_link_libraries(gemmlogic_hip PUBLIC gemmlogic::launch PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(gemmlogic_hip SYSTEM PRIVATE ${GEMMLOGIC_HIP_INCLUDE_DIR})
target_compile_definitions(gemmlogic_hip PRIVATE __HIP_PLATFORM_AMD__)

include(CheckCXXSourceCompiles)
# Defines `macro` if this HIP can compile `code`.
function(gemmlogic_hip_feature macro code)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_REQUIRED_DEFINITIONS -D__HIP_PLATFORM_AMD__)
  set(CMAKE_REQUIRED_INCLUDES ${GEMMLOGIC_HIP_INCLUDE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/src)
  check_cxx_source_compiles("#include <hip/hip_runtime_api.h>\n${code}\nint main() {}" ${macro})
  if(${macro})
    target_compile_definitions(gemmlogic_hip PRIVATE ${macro})
  endif()
endfunction()
gemmlogic_hip_feature(GEMMLOGIC_HIP_HAS_CLUSTERS "#include <hip/cluster_launch.h>")
gemmlogic_hip_feature(GEMMLOGIC_HIP_HAS_CHIP_ID "int id = hipDeviceAttributePciChipId;")
gemmlogic_hip_feature(GEMMLOGIC_HIP_HAS_XCC_COUNT "int id = hipDeviceAttributeNumberOfXccs;")
