gemmlogic_test(cli)
add_dependencies(cli_test gemmlogic)
