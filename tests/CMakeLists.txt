find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
get_property(libraries GLOBAL PROPERTY GEMMLOGIC_LIBRARIES)

# Tests spend their time in the libraries, and compile twice as fast unoptimised.
add_compile_options(-O0)

add_library(gemmlogic_test_support STATIC)
gemmlogic_sources(gemmlogic_test_support support)
target_include_directories(gemmlogic_test_support PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/selector/src)
target_link_libraries(gemmlogic_test_support PUBLIC ${libraries} GTest::gmock GTest::gtest_main rapidcheck)
target_include_directories(gemmlogic_test_support SYSTEM PRIVATE ${GEMMLOGIC_ZSTD_INCLUDE_DIR})
target_compile_definitions(gemmlogic_test_support PRIVATE GEMMLOGIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                          GEMMLOGIC_PROGRAM="$<TARGET_FILE:gemmlogic>")

# Declares the program NAME_test from the .cc files below the calling folder.
function(gemmlogic_test name)
  add_executable(${name}_test)
  gemmlogic_sources(${name}_test ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_test PRIVATE gemmlogic_test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(REMOVE_ITEM suites CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
