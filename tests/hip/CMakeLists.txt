gemmlogic_test(hip gemmlogic_fake_hip)
add_dependencies(hip_test gemmlogic)
target_compile_definitions(hip_test PRIVATE GEMMLOGIC_FAKE_HIP="$<TARGET_FILE:gemmlogic_fake_hip>")

find_path(GEMMLOGIC_HIP_INCLUDE_DIR hip/hip_runtime_api.h PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include)
add_test(NAME hip_declarations
         COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I ${PROJECT_SOURCE_DIR}/launch/src
                 -idirafter ${GEMMLOGIC_HIP_INCLUDE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/abi_check.cpp)
if(NOT GEMMLOGIC_HIP_INCLUDE_DIR)
  message(STATUS "HIP's headers were not found: our declarations of HIP are not compared with them")
  set_tests_properties(hip_declarations PROPERTIES DISABLED ON)
endif()
