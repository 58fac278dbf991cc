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

find_package(Threads REQUIRED)
add_executable(names_test names_test.c resolver.c)
target_link_libraries(names_test PRIVATE coffer_narrow_path coffer_test_client Threads::Threads)
add_test(NAME transport/names COMMAND names_test)

# It loads the library itself, and offers it the stand-in resolver.
add_executable(unloading_test unloading_test.c resolver.c)
set_target_properties(unloading_test PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(unloading_test PRIVATE ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(unloading_test PRIVATE coffer_test_support Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(unloading_test PRIVATE LIBRARY_PATH="$<TARGET_FILE:coffer_shared>")
add_dependencies(unloading_test coffer_shared)
add_test(NAME transport/unloading COMMAND unloading_test)
