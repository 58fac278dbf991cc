coffer_find(libxxhash libuv sqlite3 libpq libmicrohttpd)

coffer_layer(coffer_store FOLDERS store USES coffer_base)
coffer_layer(coffer_server_core FOLDERS core core/connections core/requests core/documents core/replication
                                        core/economy core/ledger
             USES coffer_rules coffer_store PkgConfig::coffer_libxxhash)
coffer_layer(coffer_maintenance FOLDERS maintenance USES coffer_server_core coffer_clock)
coffer_layer(coffer_sqlite FOLDERS store/sqlite
             USES coffer_store coffer_os PkgConfig::coffer_sqlite3 PkgConfig::coffer_libxxhash)

coffer_layer(coffer_postgres FOLDERS store/postgres USES coffer_store coffer_os PkgConfig::coffer_libpq)
target_include_directories(coffer_postgres PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# These are built in, so that cofferd runs from anywhere.
function(embed source output)
  file(READ ${source} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${output} CONTENT "${bytes}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endfunction()
embed(sample/catalog.json sample_catalog.inc)
foreach(script tables_1 tables_2 functions)
  embed(store/postgres/${script}.sql ${script}.inc)
endforeach()

file(GLOB program CONFIGURE_DEPENDS program/*.c)
add_executable(cofferd ${program})
target_include_directories(cofferd PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cofferd PRIVATE coffer_maintenance coffer_sqlite coffer_postgres coffer_port
                      PkgConfig::coffer_libuv PkgConfig::coffer_libmicrohttpd)
