gemmlogic_test(code_object)
