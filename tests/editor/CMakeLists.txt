gemmlogic_test(editor)
add_dependencies(editor_test gemmlogic)
