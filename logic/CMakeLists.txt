gemmlogic_library(logic src/model)
target_link_libraries(gemmlogic_logic PUBLIC absl::span absl::status absl::statusor absl::strings
                                             absl::str_format absl::function_ref Threads::Threads)
target_include_directories(gemmlogic_logic SYSTEM PRIVATE ${GEMMLOGIC_XXHASH_INCLUDE_DIR})
# Headers that the project's libraries share and that are not installed.
target_include_directories(gemmlogic_logic PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>)

if(GEMMLOGIC_BUILD_TOOLS)
  gemmlogic_library(readers src/readers)
  target_link_libraries(
    gemmlogic_readers
    PUBLIC gemmlogic::logic absl::flat_hash_map absl::flat_hash_set
    PRIVATE yaml-cpp::yaml-cpp ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  target_include_directories(gemmlogic_readers SYSTEM PRIVATE ${GEMMLOGIC_MSGPACK_INCLUDE_DIR})
  target_compile_definitions(gemmlogic_readers PRIVATE MSGPACK_NO_BOOST)
endif()
