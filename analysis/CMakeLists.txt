gemmlogic_library(analysis src)
target_link_libraries(
  gemmlogic_analysis
  PUBLIC gemmlogic::builder gemmlogic::editor gemmlogic::launch
  PRIVATE gemmlogic::code_objects $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
