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

foreach(name catalogs datagrams fields logins messages pace slots)
  add_executable(misbehaving_${name} ${name}_test.c)
  target_link_libraries(misbehaving_${name} PRIVATE coffer_arena)
  add_test(NAME misbehaving/${name} COMMAND misbehaving_${name})
  set_tests_properties(misbehaving/${name} PROPERTIES LABELS misbehaving)
endforeach()
