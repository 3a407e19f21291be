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
# The checksum runs over gigabytes, which takes too long unoptimised.
set_source_files_properties(src/code_object/md5.cc PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# It needs nothing of HIP to build: the runtime is opened when a backend is asked for.
gemmlogic_library(hip src/hip)
target_link_libraries(gemmlogic_hip PUBLIC gemmlogic::launch PRIVATE gemmlogic::code_objects ${CMAKE_DL_LIBS})
