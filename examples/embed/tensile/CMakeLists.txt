# Front ends that select from hipBLASLt's logic, as a project of its own.
cmake_minimum_required(VERSION 3.25)
project(tiny_blas LANGUAGES C)

option(TINY_BLAS_CXX "Also build the C++ front end" ON)
set(TINY_BLAS_GIT_URL "" CACHE STRING "Fetch gemmlogic from here instead of finding it installed")

set(parts c)
if(TINY_BLAS_CXX)
  enable_language(CXX)
  list(APPEND parts selector)
endif()

if(TINY_BLAS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(gemmlogic GIT_REPOSITORY ${TINY_BLAS_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gemmlogic)
else()
  find_package(gemmlogic 0.1 REQUIRED COMPONENTS ${parts})
endif()

gemmlogic_compile(tuned_logic LOGIC ../../logic EMBED)

add_executable(tiny_blas_c tiny_blas.c)
target_link_libraries(tiny_blas_c PRIVATE gemmlogic::c)

if(TINY_BLAS_CXX)
  add_executable(tiny_blas_cxx tiny_blas.cc)
  target_link_libraries(tiny_blas_cxx PRIVATE gemmlogic::selector tuned_logic)
endif()
