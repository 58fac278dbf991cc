add_library(coffer_test_table STATIC table.c)
target_link_libraries(coffer_test_table PUBLIC coffer_test_client)
target_compile_definitions(coffer_test_table PRIVATE LAYOUTS_CATALOG="${PROJECT_SOURCE_DIR}/server/sample/layouts.json"
                           IDENTITY_CATALOG="${CMAKE_CURRENT_SOURCE_DIR}/identity.json")

foreach(name library items game economy ledger identity largest transport)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE coffer_test_table)
  add_test(NAME library/${name} COMMAND ${name}_test)
endforeach()
target_link_libraries(ledger_test PRIVATE coffer_sqlite)
target_link_libraries(transport_test PRIVATE PkgConfig::coffer_libenet)
