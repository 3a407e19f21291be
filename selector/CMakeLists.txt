set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/image_generated.h
  COMMAND ${GEMMLOGIC_FLATC} --cpp --scoped-enums -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/src/image/image.fbs
  DEPENDS src/image/image.fbs)
add_custom_target(gemmlogic_image_schema DEPENDS ${generated}/image_generated.h)

function(gemmlogic_uses_image_schema target)
  add_dependencies(${target} gemmlogic_image_schema)
  target_include_directories(${target} SYSTEM PRIVATE ${generated} ${GEMMLOGIC_FLATBUFFERS_INCLUDE_DIR})
endfunction()

gemmlogic_library(selector src/image src/query)
gemmlogic_uses_image_schema(gemmlogic_selector)
target_link_libraries(gemmlogic_selector PUBLIC gemmlogic::logic)
target_include_directories(gemmlogic_selector SYSTEM
                           PRIVATE $<TARGET_PROPERTY:nanoflann::nanoflann,INTERFACE_INCLUDE_DIRECTORIES>)

if(GEMMLOGIC_BUILD_TOOLS)
  gemmlogic_library(builder src/builder)
  gemmlogic_uses_image_schema(gemmlogic_builder)
  target_link_libraries(gemmlogic_builder PUBLIC gemmlogic::selector gemmlogic::readers)
endif()
