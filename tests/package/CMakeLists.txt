# ./run builds these outside the checkout. Here they get the project's warnings and clang-tidy.
include(${PROJECT_SOURCE_DIR}/cmake/CompileLogic.cmake)
set(examples ${PROJECT_SOURCE_DIR}/examples)
gemmlogic_compile(tuned_logic LOGIC ${examples}/logic EMBED)
add_library(embedding_examples OBJECT every_part.cc ${examples}/embed/tensile/tiny_blas.cc
                                      ${examples}/embed/diff/list_changes.cc)
file(GLOB blas_sources CONFIGURE_DEPENDS ${examples}/embed/*.c)
add_library(embedding_example_c OBJECT ${examples}/embed/tensile/tiny_blas.c ${blas_sources})
gemmlogic_sources(embedding_examples)
set_target_properties(embedding_examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(embedding_examples PRIVATE ${libraries} gemmlogic::c tuned_logic)
target_link_libraries(embedding_example_c PRIVATE gemmlogic::c tuned_logic)
