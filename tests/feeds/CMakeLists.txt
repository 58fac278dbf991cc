coffer_test_layer(coffer_feeds_host FOLDERS host USES coffer_memory_world coffer_sqlite coffer_test_support)

foreach(name events inventory ledger ledger_order limits)
  add_executable(feeds_${name}_test ${name}_test.c)
  target_link_libraries(feeds_${name}_test PRIVATE coffer_feeds_host)
  add_test(NAME feeds/${name} COMMAND feeds_${name}_test)
endforeach()

add_test(NAME feeds/streams COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/streams.sh)
add_test(NAME feeds/worlds COMMAND ${PROJECT_SOURCE_DIR}/tests/postgres/with_database
                                   ${CMAKE_CURRENT_SOURCE_DIR}/worlds.sh)
set_tests_properties(feeds/worlds PROPERTIES LABELS postgres)
set_tests_properties(feeds/streams feeds/worlds PROPERTIES
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
