add_executable(library_test library_test.c)
target_link_libraries(library_test PRIVATE coffer_test_client)
add_test(NAME library COMMAND library_test)
