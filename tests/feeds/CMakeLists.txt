coffer_test_layer(coffer_feeds_host FOLDERS host USES coffer_memory_world coffer_sqlite coffer_test_support)

foreach(name events inventory ledger ledger_order limits)
  add_executable(feeds_${name}_test ${name}_test.c)
  target_link_libraries(feeds_${name}_test PRIVATE coffer_feeds_host)
  add_test(NAME feeds/${name} COMMAND feeds_${name}_test)
endforeach()
