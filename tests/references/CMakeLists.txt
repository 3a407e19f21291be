gemmlogic_test(references nlohmann_json::nlohmann_json)
# This is the longest suite, so it starts first.
set_tests_properties(references PROPERTIES COST 100)
