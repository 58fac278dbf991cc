add_library(coffer_test_relay STATIC relay.c)
target_include_directories(coffer_test_relay PUBLIC .)
target_compile_definitions(coffer_test_relay PRIVATE _GNU_SOURCE) # accept4, memmem and ppoll
target_link_libraries(coffer_test_relay PRIVATE coffer_base coffer_clock)

add_executable(leases_test leases_test.c)
target_link_libraries(leases_test PRIVATE coffer_test_support coffer_postgres)
add_executable(hopping_test hopping_test.c)
target_link_libraries(hopping_test PRIVATE coffer_test_client coffer_test_relay)

function(postgres_test name)
  add_test(NAME postgres/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with_database ${ARGN})
  set_tests_properties(postgres/${name} PROPERTIES LABELS postgres
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

postgres_test(store any_store_test)
postgres_test(leases leases_test)
postgres_test(hopping hopping_test)
postgres_test(worlds ${CMAKE_CURRENT_SOURCE_DIR}/worlds.sh)
postgres_test(scenarios ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.sh)
# The scenarios never crash the database itself.
set_tests_properties(postgres/scenarios PROPERTIES ENVIRONMENT TEST_DATABASE_SETTING=fsync=off COST 100)
