# A program of its own: it replaces operator new, and ThreadSanitizer's build needs nothing else.
add_executable(threads_test)
gemmlogic_sources(threads_test ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(threads_test PRIVATE gemmlogic::selector GTest::gtest_main)
add_test(NAME threads COMMAND threads_test --gtest_brief=1)
target_compile_definitions(threads_test
                           PRIVATE GEMMLOGIC_LIBRARY="${PROJECT_SOURCE_DIR}/tests/selector/version2.gemmlogic")
