foreach(name crypto wire names joining session changes play identity large)
  add_test(NAME love/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${name})
  set_tests_properties(love/${name} PROPERTIES LABELS love TIMEOUT 120
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
