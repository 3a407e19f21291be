gemmlogic_test(diff gemmlogic_tools)
add_dependencies(diff_test gemmlogic)
# The longest suite under the sanitizers, so it starts first.
set_tests_properties(diff PROPERTIES COST 100)
