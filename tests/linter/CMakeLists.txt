gemmlogic_test(linter)
add_dependencies(linter_test gemmlogic)
