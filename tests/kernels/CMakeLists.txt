gemmlogic_test(kernels gemmlogic::kernels)
target_include_directories(kernels_test PRIVATE ${PROJECT_SOURCE_DIR}/kernels/src)

# The device source, compiled and linked for an AMD GPU.
find_program(GEMMLOGIC_AMD_CLANG NAMES clang-19 amdclang)
find_program(GEMMLOGIC_LLD NAMES ld.lld-19 ld.lld)
add_test(NAME kernels_compile_for_gfx942
         COMMAND ${GEMMLOGIC_AMD_CLANG} -x hip -std=c++20 -O2 -Wall -Wextra -Werror --cuda-device-only
                 --no-gpu-bundle-output -nogpulib -nogpuinc --offload-arch=gfx942
                 -I ${PROJECT_SOURCE_DIR}/kernels/src ${PROJECT_SOURCE_DIR}/kernels/src/device/entry.hip
                 -o gfx942.co)
if(NOT GEMMLOGIC_AMD_CLANG OR NOT GEMMLOGIC_LLD)
  message(STATUS "clang-19 or lld was not found: the kernels are not compiled for gfx942")
  set_tests_properties(kernels_compile_for_gfx942 PROPERTIES DISABLED ON)
endif()
