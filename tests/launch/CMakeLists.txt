gemmlogic_test(launch nlohmann_json::nlohmann_json)
add_dependencies(launch_test gemmlogic)
