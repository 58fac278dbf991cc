add_test(NAME structure/generated_files_are_current COMMAND coffer-generate --check ${PROJECT_SOURCE_DIR})

foreach(name configure generator layers)
  add_test(NAME structure/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(structure/${name} PROPERTIES LABELS structure
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
