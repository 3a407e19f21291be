gemmlogic_test(diff gemmlogic_tools)
add_dependencies(diff_test gemmlogic)
# Under the sanitizers this is among the longest suites, so it starts early.
set_tests_properties(diff PROPERTIES COST 50)
