gemmlogic_test(import)
add_dependencies(import_test gemmlogic)
