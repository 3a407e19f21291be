# A small BLAS that times its kernels while it is built, and embeds the logic that comes of it.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(tiny_blas LANGUAGES C)

option(TINY_BLAS_STATIC "Link gemmlogic in, which needs a C++ compiler and Abseil" OFF)
set(part c)
if(TINY_BLAS_STATIC)
  enable_language(CXX)
  set(part c_static)
endif()
find_package(gemmlogic 0.1 REQUIRED COMPONENTS ${part})

add_library(kernels STATIC kernels.c)
add_library(trials STATIC trials.c)
target_link_libraries(trials PUBLIC kernels m)

add_executable(time_kernels time_kernels.c)
target_link_libraries(time_kernels PRIVATE trials)
add_custom_command(OUTPUT results.csv COMMAND time_kernels results.csv DEPENDS time_kernels)

gemmlogic_compile(tuned_logic RESULTS ${CMAKE_CURRENT_BINARY_DIR}/results.csv DEVICE generic EMBED)

add_library(tiny_blas STATIC tiny_blas.c)
target_link_libraries(tiny_blas PUBLIC gemmlogic::${part} PRIVATE kernels tuned_logic)

add_executable(try_blas try_blas.c)
target_link_libraries(try_blas PRIVATE tiny_blas trials)
