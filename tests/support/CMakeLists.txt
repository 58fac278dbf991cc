coffer_test_layer(coffer_test_support FOLDERS . USES coffer_loopback coffer_os PkgConfig::coffer_cmocka)
target_compile_definitions(coffer_test_support PRIVATE _XOPEN_SOURCE=700
                           PUBLIC COFFERD_PATH="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cofferd")
add_dependencies(coffer_test_support cofferd)

coffer_test_layer(coffer_test_client FOLDERS client USES coffer_test_support coffer_static)
coffer_test_layer(coffer_wiretap FOLDERS wire USES coffer_proto)
coffer_test_layer(coffer_memory_world FOLDERS memory USES coffer_server coffer_client_core)
