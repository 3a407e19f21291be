# Joins the files of page/ into one string literal for html_format.cc. page.html names each of the
# others, as @style.css@, where its text goes.
file(GLOB parts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
file(READ ${CMAKE_CURRENT_LIST_DIR}/page/page.html page)
foreach(part IN LISTS parts)
  cmake_path(GET part FILENAME name)
  file(READ ${part} text)
  string(REPLACE "@${name}@" "${text}" page "${page}")
endforeach()
file(CONFIGURE OUTPUT generated/diff/page.html.inc CONTENT "R\"page(@page@)page\"" @ONLY)
target_include_directories(gemmlogic_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
