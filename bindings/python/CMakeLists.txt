# The Python package. The build folder's python/ holds it ready for PYTHONPATH, and the component
# `python` is what a wheel holds.

if(SKBUILD)
  set(needed REQUIRED)
else()
  set(needed QUIET)
endif()
find_package(Python 3.9 ${needed} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG ${needed})
endif()
if(NOT pybind11_FOUND)
  message(NOTICE "Python's headers or pybind11 are missing, so the Python package and its tests are left out")
  return()
endif()

set(package_folder ${PROJECT_BINARY_DIR}/python/gemmlogic)
Python_add_library(gemmlogic_python MODULE WITH_SOABI)
gemmlogic_sources(gemmlogic_python src)
target_compile_definitions(gemmlogic_python PRIVATE GEMMLOGIC_VERSION="${PROJECT_VERSION}")
target_link_libraries(gemmlogic_python PRIVATE gemmlogic_configuration pybind11::headers)
target_link_options(gemmlogic_python PRIVATE LINKER:--as-needed)
set_target_properties(gemmlogic_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package_folder})

file(MAKE_DIRECTORY ${package_folder})
file(GLOB modules CONFIGURE_DEPENDS gemmlogic/*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package_folder}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  set_target_properties(gemmlogic gemmlogic_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS gemmlogic_python LIBRARY DESTINATION gemmlogic COMPONENT python)
  install(TARGETS gemmlogic RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  # make-wheel names the Debian packages whose libraries it will add, for the sake of their licences.
  foreach(package IN LISTS GEMMLOGIC_BUNDLED_PACKAGES)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${SKBUILD_METADATA_DIR}/licenses/${package}
            COMPONENT python)
  endforeach()
endif()
