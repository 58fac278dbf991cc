coffer_find(libxxhash libuv sqlite3 libmicrohttpd)

coffer_layer(coffer_store FOLDERS store USES coffer_base)
coffer_layer(coffer_server_core FOLDERS core core/economy core/ledger
             USES coffer_rules coffer_store PkgConfig::coffer_libxxhash)
coffer_layer(coffer_sqlite FOLDERS store/sqlite
             USES coffer_store coffer_os PkgConfig::coffer_sqlite3 PkgConfig::coffer_libxxhash)

# The sample catalog is built in, so that cofferd runs from anywhere.
file(READ sample/catalog.json sample HEX)
string(REGEX REPLACE "(..)" "0x\\1," sample "${sample}")
file(CONFIGURE OUTPUT sample_catalog.inc CONTENT "${sample}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sample/catalog.json)

file(GLOB program CONFIGURE_DEPENDS program/*.c)
add_executable(cofferd ${program})
target_include_directories(cofferd PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cofferd PRIVATE coffer_server_core coffer_sqlite coffer_port
                      PkgConfig::coffer_libuv PkgConfig::coffer_libmicrohttpd)
