if(NOT TARGET gemmlogic_python)
  return()
endif()

get_directory_property(python DIRECTORY ${PROJECT_SOURCE_DIR}/bindings/python DEFINITION Python_EXECUTABLE)
add_test(NAME python COMMAND ${python} -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(
  python PROPERTIES ENVIRONMENT_MODIFICATION
                    "PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
