gemmlogic_test(shapes)
add_dependencies(shapes_test gemmlogic)
