gemmlogic_test(analysis nlohmann_json::nlohmann_json)
target_include_directories(analysis_test PRIVATE ${PROJECT_SOURCE_DIR}/analysis/src)
# The longest suite under the sanitizers, so it starts first.
set_tests_properties(analysis PROPERTIES COST 100)
