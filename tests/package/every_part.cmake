# The CMakeLists.txt of a project that links every installed part.
cmake_minimum_required(VERSION 3.25)
project(every_part LANGUAGES CXX)

find_package(gemmlogic QUIET COMPONENTS no_such_part)
if(gemmlogic_FOUND)
  message(FATAL_ERROR "An unknown part was accepted")
endif()

find_package(gemmlogic REQUIRED)
add_executable(every_part every_part.cc)
foreach(part IN ITEMS c c_static logic selector launch hip readers builder editor linter analysis)
  target_link_libraries(every_part PRIVATE gemmlogic::${part})
endforeach()
