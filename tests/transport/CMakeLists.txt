coffer_test_layer(coffer_narrow_path FOLDERS path USES coffer_test_support PkgConfig::coffer_libenet)

function(coffer_pool_test name pool)
  add_executable(${name}_test pool_test.c)
  target_link_libraries(${name}_test PRIVATE ${pool} coffer_narrow_path)
  add_test(NAME transport/${name} COMMAND ${name}_test)
endfunction()

coffer_pool_test(plain_pool coffer_udp_plain)
if(COFFER_BATCHED_UDP)
  coffer_pool_test(batched_pool coffer_udp_server)
endif()

add_executable(mtu_test mtu_test.c)
target_link_libraries(mtu_test PRIVATE coffer_narrow_path coffer_test_client)
add_test(NAME transport/mtu COMMAND mtu_test)
