gemmlogic_library(editor src)
target_link_libraries(
  gemmlogic_editor
  PUBLIC gemmlogic::readers
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# The headers that `lint --fix` shares with the editor are not installed.
target_include_directories(gemmlogic_editor PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>)
