# Builds every file of page/ into cofferd, as the table that program/console_files.c includes.
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${page} ${page}/*.html ${page}/*.js ${page}/*.css ${page}/*.svg)

set(arrays "")
set(rows "")
foreach(name IN LISTS names)
  string(MD5 id ${name})
  embed(${page}/${name} ${id}.inc)
  string(APPEND arrays "static const uint8_t FILE_${id}[] = {\n#include \"${id}.inc\"\n0};\n")
  string(APPEND rows "{\"${name}\", {FILE_${id}, sizeof FILE_${id} - 1}},\n")
endforeach()
file(CONFIGURE OUTPUT console_files.inc CONTENT "${arrays}static const ConsoleFile FILES[] = {\n${rows}{0}};\n")
target_include_directories(coffer_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
