# Makes page.html a string literal for html_format.cc.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page.html)
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.html page)
file(CONFIGURE OUTPUT generated/diff/page.html.inc CONTENT "R\"page(@page@)page\"" @ONLY)
target_include_directories(gemmlogic_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
