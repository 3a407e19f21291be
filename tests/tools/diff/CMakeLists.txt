gemmlogic_test(diff gemmlogic_tools)
add_dependencies(diff_test gemmlogic)
