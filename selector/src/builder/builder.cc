namespace gemmlogic {}
