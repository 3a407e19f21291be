# gemmlogic_compile(<name> LOGIC <folder> [OUTPUT <file>] [EMBED] [KERNELS <folder>]
#                   [ARCHITECTURES <gfx>...] [PROFILE <profile>] [BEHAVIOR <name>=on|off...])
# gemmlogic_compile(<name> RESULTS <file> DEVICE <device> [MAX_KERNELS <count>] ...)
#
# Declares the target <name>, which compiles the logic into <file> whenever a logic file or custom
# kernel is changed, added or removed. The default <file> is <name>.gemmlogic in the current binary
# folder. With EMBED, <name> is a static library that holds the bytes; its header <name>.h declares
# the array <name> and <name>_size.
#
# With RESULTS, the logic is first imported from that file of timings, which the build may generate.
# It is then in <name>.generated/logic.
#
# The compiler is GEMMLOGIC_PROGRAM if that is set, as a cross build needs; then the target
# gemmlogic::gemmlogic; then the gemmlogic on the PATH.
include_guard(GLOBAL)

function(gemmlogic_compile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED "LOGIC;OUTPUT;KERNELS;PROFILE;RESULTS;DEVICE;MAX_KERNELS"
                        "ARCHITECTURES;BEHAVIOR")
  if(arg_UNPARSED_ARGUMENTS OR NOT ((arg_LOGIC AND NOT arg_RESULTS) OR (arg_RESULTS AND arg_DEVICE AND NOT arg_LOGIC)))
    message(FATAL_ERROR "gemmlogic_compile(${name}): expected LOGIC <folder>, or RESULTS <file> and "
                        "DEVICE <device>, and known keywords, not '${ARGN}'")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT ${name}.gemmlogic)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(GET arg_OUTPUT PARENT_PATH output_folder)

  set(inputs)
  set(options)
  if(arg_LOGIC)
    _gemmlogic_watch(arg_LOGIC *.yaml inputs)
  endif()
  if(arg_KERNELS)
    _gemmlogic_watch(arg_KERNELS *.s inputs)
    list(APPEND options --kernels "${arg_KERNELS}")
  endif()
  if(arg_ARCHITECTURES)
    list(JOIN arg_ARCHITECTURES , architectures)
    list(APPEND options --arch ${architectures})
  endif()
  if(arg_PROFILE)
    list(APPEND options --profile ${arg_PROFILE})
  endif()
  foreach(setting IN LISTS arg_BEHAVIOR)
    list(APPEND options --behavior ${setting})
  endforeach()

  if(TARGET gemmlogic::gemmlogic AND NOT GEMMLOGIC_PROGRAM)
    set(program $<TARGET_FILE:gemmlogic::gemmlogic>)
  else()
    find_program(GEMMLOGIC_PROGRAM gemmlogic REQUIRED)
    set(program "${GEMMLOGIC_PROGRAM}")
  endif()

  set(scratch "${CMAKE_CURRENT_BINARY_DIR}/${name}.generated")
  set(import)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  if(arg_RESULTS)
    if(arg_DEVICE MATCHES "like=")
      message(FATAL_ERROR "gemmlogic_compile(${name}): describe the target in .gemmlogic.yaml, not in DEVICE")
    endif()
    # The project's .gemmlogic.yaml need not be above the binary folder.
    set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
    cmake_path(ABSOLUTE_PATH arg_RESULTS)
    list(APPEND inputs "${arg_RESULTS}")
    set(arg_LOGIC "${scratch}/logic")
    set(import COMMAND "${CMAKE_COMMAND}" -E rm -rf "${arg_LOGIC}"
               COMMAND "${program}" import "${arg_RESULTS}" --device "${arg_DEVICE}" -o "${arg_LOGIC}")
    if(arg_MAX_KERNELS)
      list(APPEND import --max-kernels ${arg_MAX_KERNELS})
    endif()
    if(arg_PROFILE)
      list(APPEND import --profile ${arg_PROFILE})
    endif()
  endif()

  # Removing a file makes no other one newer, but it changes this list.
  file(CONFIGURE OUTPUT "${scratch}/inputs.txt" CONTENT "@inputs@\n@options@\n" @ONLY)
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    ${import}
    COMMAND "${program}" compile "${arg_LOGIC}" -o "${arg_OUTPUT}" ${options}
    WORKING_DIRECTORY "${folder}"
    DEPENDS "${program}" "${scratch}/inputs.txt" ${inputs}
    COMMENT "Compiling library logic for ${name}"
    VERBATIM)

  if(arg_EMBED)
    _gemmlogic_embed(${name} "${arg_OUTPUT}" "${scratch}")
  else()
    add_custom_target(${name} ALL DEPENDS "${arg_OUTPUT}")
  endif()
endfunction()

# Makes the path in `path_variable` absolute, and appends the files there to `files_variable`.
function(_gemmlogic_watch path_variable pattern files_variable)
  cmake_path(ABSOLUTE_PATH ${path_variable} OUTPUT_VARIABLE path)
  if(IS_DIRECTORY "${path}")
    file(GLOB_RECURSE found FOLLOW_SYMLINKS CONFIGURE_DEPENDS "${path}/${pattern}")
  elseif(EXISTS "${path}")
    set(found "${path}")
  else()
    message(FATAL_ERROR "gemmlogic_compile: ${path} does not exist")
  endif()
  set(${path_variable} "${path}" PARENT_SCOPE)
  set(${files_variable} ${${files_variable}} ${found} PARENT_SCOPE)
endfunction()

function(_gemmlogic_embed name image folder)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  if(CMAKE_C_COMPILER_LOADED)
    set(source "${folder}/${name}.c")
  else()
    set(source "${folder}/${name}.cc")
  endif()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.c.in" "${source}" @ONLY)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.h.in" "${folder}/${name}.h" @ONLY)
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${image}")
  add_library(${name} STATIC "${source}")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  # Link-time optimisation does not see symbols that assembly defines.
  target_compile_options(${name} PRIVATE -fno-lto)
endfunction()
