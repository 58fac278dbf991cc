add_executable(love-advance advance.c)
target_link_libraries(love-advance PRIVATE coffer_test_client)

set(suites crypto wire names restart joining session changes recordings play kinds living identity large)
foreach(name ${suites})
  add_test(NAME love/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${name})
endforeach()
add_test(NAME love/live COMMAND conformance-live love ${CMAKE_CURRENT_SOURCE_DIR} live)
set_tests_properties(love/live PROPERTIES
  ENVIRONMENT "ROOT=${PROJECT_SOURCE_DIR};XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}")

foreach(name ${suites} live)
  set_tests_properties(love/${name} PROPERTIES LABELS love TIMEOUT 120
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
