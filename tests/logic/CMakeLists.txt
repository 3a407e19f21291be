gemmlogic_test(logic)
