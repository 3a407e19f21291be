gemmlogic_test(cli)
add_dependencies(cli_test gemmlogic)
# Under the sanitizers this is among the longest suites, so it starts early.
set_tests_properties(cli PROPERTIES COST 50)
