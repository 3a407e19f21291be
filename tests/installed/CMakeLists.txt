gemmlogic_test(installed nlohmann_json::nlohmann_json ZLIB::ZLIB)
add_dependencies(installed_test gemmlogic)
