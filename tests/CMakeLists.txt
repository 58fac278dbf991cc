coffer_find(cmocka)

# The tests include their own headers by name alone.
function(coffer_test_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;SOURCES;USES")
  coffer_layer(${name} ${ARGN})
  target_include_directories(${name} PUBLIC ${layer_FOLDERS})
endfunction()

# Makes NAME.c: a copy of the source file in which `put` stands for `find`. A program that is given
# the copy has that bug, since the linker then never takes the original from its library.
function(coffer_plant name file find put)
  set(script ${PROJECT_SOURCE_DIR}/tests/support/plant.cmake)
  set(original ${PROJECT_SOURCE_DIR}/${file})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  # Files carry the two texts, since a command line would split them at each semicolon.
  file(GENERATE OUTPUT ${stem}.find CONTENT "${find}")
  file(GENERATE OUTPUT ${stem}.put CONTENT "${put}")
  add_custom_command(
    OUTPUT ${stem}.c
    COMMAND ${CMAKE_COMMAND} -DORIGINAL=${original} -DSTEM=${stem}
            -P ${script}
    DEPENDS ${original} ${stem}.find ${stem}.put ${script}
    VERBATIM)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
