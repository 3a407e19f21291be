# For the program and the Python package. It is not installed.
add_library(gemmlogic_configuration STATIC)
gemmlogic_sources(gemmlogic_configuration .)
target_include_directories(gemmlogic_configuration PUBLIC .)
target_link_libraries(gemmlogic_configuration PUBLIC gemmlogic::analysis gemmlogic::linter)
