gemmlogic_test(bindings gemmlogic::c)
