gemmlogic_test(references nlohmann_json::nlohmann_json)
