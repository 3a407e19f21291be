gemmlogic_test(selector nlohmann_json::nlohmann_json)
target_include_directories(selector_test PRIVATE ${PROJECT_SOURCE_DIR}/selector/src)
