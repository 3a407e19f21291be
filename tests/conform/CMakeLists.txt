add_library(gemmlogic_conform STATIC)
gemmlogic_sources(gemmlogic_conform common)
target_include_directories(gemmlogic_conform PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/analysis/src)
target_link_libraries(gemmlogic_conform PUBLIC ${libraries} PRIVATE nlohmann_json::nlohmann_json)
# Thousands of answers pass through it, which takes too long unoptimised.
target_compile_options(gemmlogic_conform PRIVATE -Og)

add_executable(conform_probe)
gemmlogic_sources(conform_probe probe)
target_link_libraries(conform_probe PRIVATE gemmlogic_conform gemmlogic_fake_hip ${CMAKE_DL_LIBS})

add_executable(conform)
gemmlogic_sources(conform driver)
add_dependencies(conform conform_probe)
target_link_libraries(conform PRIVATE gemmlogic_conform CLI11::CLI11)
target_compile_definitions(conform PRIVATE GEMMLOGIC_PROBE="$<TARGET_FILE:conform_probe>"
                                           GEMMLOGIC_FAKE_HIP_FOLDER="$<TARGET_FILE_DIR:gemmlogic_fake_hip>")
