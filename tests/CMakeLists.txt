coffer_find(cmocka)

# The tests include their own headers by name alone.
function(coffer_test_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;SOURCES;USES")
  coffer_layer(${name} ${ARGN})
  target_include_directories(${name} PUBLIC ${layer_FOLDERS})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
