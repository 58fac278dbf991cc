set(catalog ${PROJECT_SOURCE_DIR}/client/examples/sandbox/catalog.json)
add_executable(sandbox_test kills_test.c)
target_link_libraries(sandbox_test PRIVATE coffer_test_client)
target_compile_definitions(sandbox_test PRIVATE SANDBOX_PATH="$<TARGET_FILE:example_sandbox>" SANDBOX_CATALOG="${catalog}")
add_dependencies(sandbox_test example_sandbox)
add_test(NAME sandbox/kills COMMAND sandbox_test)

add_test(NAME sandbox/play COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/play.sh)
set_tests_properties(sandbox/play PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
