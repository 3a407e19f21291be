gemmlogic_test(page nlohmann_json::nlohmann_json)
add_dependencies(page_test gemmlogic)
