gemmlogic_test(selector nlohmann_json::nlohmann_json)
