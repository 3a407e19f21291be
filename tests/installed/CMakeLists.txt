gemmlogic_test(installed gemmlogic_tools ZLIB::ZLIB)
add_dependencies(installed_test gemmlogic)
