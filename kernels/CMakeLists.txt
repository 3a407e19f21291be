# For the program and the tests. It is not installed.
add_library(gemmlogic_kernels STATIC)
add_library(gemmlogic::kernels ALIAS gemmlogic_kernels)
gemmlogic_sources(gemmlogic_kernels src/host)
target_link_libraries(gemmlogic_kernels PUBLIC gemmlogic::launch PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(gemmlogic_kernels PUBLIC include PRIVATE src ${PROJECT_SOURCE_DIR}/launch/src)
# The plain product that --verify compares with is several times slower unvectorised.
set_source_files_properties(src/host/reference.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>
                                                             SKIP_PRECOMPILE_HEADERS ON)

find_program(GEMMLOGIC_NVCC nvcc PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
if(NOT GEMMLOGIC_NVCC)
  message(STATUS "nvcc was not found: the CUDA backend is left out")
  return()
endif()

# PTX, which the driver compiles for whatever GPU there is.
file(GLOB device_sources CONFIGURE_DEPENDS src/device/*)
add_custom_command(
  OUTPUT kernel_ptx.inc
  COMMAND ${GEMMLOGIC_NVCC} -x cu -std=c++20 -arch=compute_75 -ptx -I ${CMAKE_CURRENT_SOURCE_DIR}/src
          ${CMAKE_CURRENT_SOURCE_DIR}/src/device/entry.hip -o kernel.ptx
  COMMAND ${CMAKE_COMMAND} -DFROM=kernel.ptx -DTO=kernel_ptx.inc -P
          ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS ${device_sources} Embed.cmake)
target_sources(gemmlogic_kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kernel_ptx.inc)
target_include_directories(gemmlogic_kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(src/host/cuda_backend.cc PROPERTIES COMPILE_DEFINITIONS GEMMLOGIC_HAS_PTX)
