# libyaml is the parser of upstream's build, and so the judge of yaml-syntax.
find_library(GEMMLOGIC_LIBYAML yaml REQUIRED)
gemmlogic_test(linter ${GEMMLOGIC_LIBYAML})
add_dependencies(linter_test gemmlogic)
