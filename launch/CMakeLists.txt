gemmlogic_library(launch src/plan)
target_link_libraries(gemmlogic_launch PUBLIC gemmlogic::selector)
