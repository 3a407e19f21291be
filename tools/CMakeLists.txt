add_subdirectory(configuration)

# Everything but main(), so that tests and benchmarks can link it. It is not installed.
add_library(gemmlogic_tools STATIC)
gemmlogic_sources(gemmlogic_tools src)
target_include_directories(gemmlogic_tools PUBLIC src)
include(src/page/pages.cmake)
target_compile_definitions(gemmlogic_tools PRIVATE GEMMLOGIC_VERSION="${PROJECT_VERSION}")
get_property(libraries GLOBAL PROPERTY GEMMLOGIC_LIBRARIES)
target_link_libraries(gemmlogic_tools PUBLIC ${libraries} gemmlogic_configuration gemmlogic::kernels nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)

add_executable(gemmlogic main.cc)
add_executable(gemmlogic::gemmlogic ALIAS gemmlogic)
gemmlogic_sources(gemmlogic)
target_link_libraries(gemmlogic PRIVATE gemmlogic_tools)
set_target_properties(gemmlogic PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
