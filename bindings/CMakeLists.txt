# libgemmlogic.so, which holds the selector and the planner and exports only the C interface.
add_library(gemmlogic_c SHARED)
add_library(gemmlogic::c ALIAS gemmlogic_c)
gemmlogic_sources(gemmlogic_c src)
target_include_directories(gemmlogic_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(gemmlogic_c PRIVATE GEMMLOGIC_VERSION="${PROJECT_VERSION}")
target_link_libraries(gemmlogic_c PRIVATE gemmlogic::launch gemmlogic::selector)
target_link_options(gemmlogic_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--as-needed)
set_target_properties(
  gemmlogic_c
  PROPERTIES OUTPUT_NAME gemmlogic
             EXPORT_NAME c
             CXX_VISIBILITY_PRESET default # exports.map alone decides.
             VERSION ${PROJECT_VERSION}
             SOVERSION 0
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
             # Its users need no C++ compiler.
             INTERFACE_COMPILE_FEATURES "")
