# The C interface, for a program that links it in. That needs a C++ linker and Abseil.
gemmlogic_library(c_static src)
target_compile_definitions(gemmlogic_c_static PRIVATE GEMMLOGIC_VERSION="${PROJECT_VERSION}")
target_link_libraries(gemmlogic_c_static PRIVATE gemmlogic::launch gemmlogic::selector)
# In the shared library, exports.map alone decides what is visible.
set_target_properties(gemmlogic_c_static PROPERTIES CXX_VISIBILITY_PRESET default INTERFACE_COMPILE_FEATURES "")

# libgemmlogic.so, which holds the selector and the planner and exports only the C interface.
add_library(gemmlogic_c SHARED $<TARGET_OBJECTS:gemmlogic_c_static>)
add_library(gemmlogic::c ALIAS gemmlogic_c)
target_include_directories(gemmlogic_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gemmlogic_c PRIVATE gemmlogic::launch gemmlogic::selector)
target_link_options(gemmlogic_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--as-needed)
set_target_properties(
  gemmlogic_c
  PROPERTIES OUTPUT_NAME gemmlogic
             EXPORT_NAME c
             LINKER_LANGUAGE CXX
             VERSION ${PROJECT_VERSION}
             SOVERSION 0
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
