gemmlogic_library(linter src)
target_link_libraries(
  gemmlogic_linter
  PUBLIC gemmlogic::logic
  PRIVATE gemmlogic::editor gemmlogic::readers gemmlogic::selector $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(gemmlogic_linter PRIVATE GEMMLOGIC_VERSION="${PROJECT_VERSION}")
