find_package(Threads REQUIRED)

# It does not use coffer_proto, so it cannot lean on the product's reading of the specification.
coffer_test_layer(coffer_raw_client FOLDERS raw
             USES coffer_test_support PkgConfig::coffer_libenet PkgConfig::coffer_libcrypto PkgConfig::coffer_zlib)

coffer_test_layer(coffer_arena FOLDERS arena USES coffer_raw_client coffer_test_client Threads::Threads)
if(COFFER_SANITIZE)
  target_compile_definitions(coffer_arena PRIVATE IS_SANITIZED=true)
else()
  target_compile_definitions(coffer_arena PRIVATE IS_SANITIZED=false)
endif()

# `transport` is enet, websocket or both.
function(coffer_misbehave transport)
  foreach(name IN LISTS ARGN)
    add_executable(misbehaving_${name} ${name}_test.c)
    target_link_libraries(misbehaving_${name} PRIVATE coffer_arena)
    if(transport STREQUAL "both")
      add_test(NAME misbehaving/${name}
               COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/both_transports.sh $<TARGET_FILE:misbehaving_${name}>)
    else()
      add_test(NAME misbehaving/${name} COMMAND misbehaving_${name})
      set_tests_properties(misbehaving/${name} PROPERTIES ENVIRONMENT TEST_TRANSPORT=${transport})
    endif()
    set_tests_properties(misbehaving/${name} PROPERTIES LABELS misbehaving)
  endforeach()
endfunction()

coffer_misbehave(both catalogs fields logins messages pace slots)
coffer_misbehave(enet datagrams)
coffer_misbehave(websocket frames upgrades)
