add_library(gemmlogic_fake_hip SHARED)
gemmlogic_sources(gemmlogic_fake_hip ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(gemmlogic_fake_hip PROPERTIES CXX_VISIBILITY_PRESET default)
target_link_options(gemmlogic_fake_hip PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/versions.map)

# A libhipblaslt asks for the runtime under one of these names.
foreach(major 6 7)
  file(CREATE_LINK libgemmlogic_fake_hip.so ${CMAKE_CURRENT_BINARY_DIR}/libamdhip64.so.${major} SYMBOLIC)
endforeach()
