# The program behind ./dev emulate.
add_executable(emulate)
gemmlogic_sources(emulate ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(emulate PRIVATE .. ${PROJECT_SOURCE_DIR}/analysis/src)
target_link_libraries(emulate PRIVATE gemmlogic::analysis gemmlogic::kernels nlohmann_json::nlohmann_json)

# On the CPU backend it needs no emulator, which tests the drawing and the counting.
add_test(NAME emulate COMMAND emulate ${PROJECT_SOURCE_DIR}/examples/logic mi300x 3 1
                              $<TARGET_FILE:gemmlogic> run --backend cpu --device mi300x)
add_test(NAME emulate_fails_without_answers COMMAND emulate ${PROJECT_SOURCE_DIR}/examples/logic mi300x 1 1 true)
set_tests_properties(emulate_fails_without_answers PROPERTIES PASS_REGULAR_EXPRESSION "0 of 1 solutions verified")
