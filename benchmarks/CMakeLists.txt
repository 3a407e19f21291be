find_package(benchmark REQUIRED)

# One program for each *_benchmark.cc; `cmake --build build --target benchmarks` builds them.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  gemmlogic_sources(${name})
  target_link_libraries(${name} PRIVATE gemmlogic_tools yaml-cpp::yaml-cpp benchmark::benchmark)
  add_dependencies(benchmarks ${name})
endforeach()
target_include_directories(merge_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/editor/src)

# The baseline of data_frame.py.
add_executable(selection_loop EXCLUDE_FROM_ALL selection_loop.cc)
gemmlogic_sources(selection_loop)
target_link_libraries(selection_loop PRIVATE gemmlogic::analysis)
add_dependencies(benchmarks selection_loop)

add_executable(generate_corpus EXCLUDE_FROM_ALL generate_corpus.cc)
gemmlogic_sources(generate_corpus corpus)
target_link_libraries(generate_corpus PRIVATE gemmlogic::logic)
add_dependencies(benchmarks generate_corpus)
