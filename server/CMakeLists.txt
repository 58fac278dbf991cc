add_compile_options(${COFFER_LTO})
coffer_find(libuv sqlite3)

coffer_layer(coffer_store FOLDERS store USES coffer_base)
coffer_layer(coffer_server_rules FOLDERS rules USES coffer_rules)
coffer_layer(coffer_warnings FOLDERS warnings USES coffer_catalog)

# The engine. Each layer sees only those before it, and none sees a feature.
coffer_layer(coffer_common FOLDERS engine/common USES coffer_server_rules coffer_store)
coffer_layer(coffer_documents FOLDERS engine/documents USES coffer_common PkgConfig::coffer_libxxhash)
coffer_layer(coffer_transaction FOLDERS engine/transaction USES coffer_documents)
coffer_layer(coffer_access FOLDERS engine/access USES coffer_transaction)
coffer_layer(coffer_sessions FOLDERS engine/sessions USES coffer_access)
coffer_layer(coffer_replication FOLDERS engine/replication USES coffer_sessions)
coffer_layer(coffer_engine FOLDERS engine/dispatch USES coffer_replication)

# A feature is a folder. It sees the engine, and the features that follow its name.
function(coffer_feature name)
  list(TRANSFORM ARGN PREPEND coffer_feature_)
  coffer_layer(coffer_feature_${name} FOLDERS features/${name} USES coffer_engine ${ARGN})
  target_link_libraries(coffer_server PUBLIC coffer_feature_${name})
endfunction()

coffer_layer(coffer_server FOLDERS wiring)
coffer_feature(admin erasure mail)
coffer_feature(batches)
coffer_feature(chests ground)
coffer_feature(clock)
coffer_feature(crafting loot)
coffer_feature(directory)
coffer_feature(erasure)
coffer_feature(feeds history)
coffer_feature(ground)
coffer_feature(guilds rights)
coffer_feature(history erasure mail)
coffer_feature(items ground loot mail)
coffer_feature(kinds)
coffer_feature(loot ground mail)
coffer_feature(mail)
coffer_feature(mailings mail)
coffer_feature(purge erasure guilds history mail)
coffer_feature(rights)
coffer_feature(shops items)
coffer_feature(spoiling ground)
coffer_feature(subscriptions)
coffer_feature(trades)

coffer_layer(coffer_maintenance FOLDERS maintenance USES coffer_server coffer_clock)
coffer_layer(coffer_sqlite FOLDERS store/sqlite
             USES coffer_store coffer_clock coffer_os PkgConfig::coffer_sqlite3 PkgConfig::coffer_libxxhash)

# An engine with its store, its threads and its files, as cofferd and the embedded server both run it.
coffer_layer(coffer_node FOLDERS node
             USES coffer_maintenance coffer_warnings coffer_sqlite coffer_net PkgConfig::coffer_libuv)

if(COFFER_EMBEDDED)
  add_subdirectory(embedded)
endif()
if(NOT COFFER_PROGRAMS)
  return()
endif()

coffer_find(libpq)
coffer_layer(coffer_postgres FOLDERS store/postgres USES coffer_store coffer_os PkgConfig::coffer_libpq)
target_include_directories(coffer_postgres PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# HTTP and WebSocket. It knows nothing of the engine, and only the program uses it.
coffer_layer(coffer_web FOLDERS web USES coffer_net coffer_os coffer_stream PkgConfig::coffer_libuv)

# The API's JSON, to and from the wire's sections. It does no I/O, and knows nothing of the engine.
coffer_layer(coffer_api FOLDERS api USES coffer_rules)
target_include_directories(coffer_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# These are built in, so that cofferd runs from anywhere.
function(embed source output)
  file(READ ${source} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${output} CONTENT "${bytes}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endfunction()
embed(sample/catalog.json sample_catalog.inc)
embed(api/openapi.json openapi.inc)
embed(api/schemas.json schemas.inc)
foreach(script tables_1 tables_2 functions)
  embed(store/postgres/${script}.sql ${script}.inc)
endforeach()

file(GLOB program CONFIGURE_DEPENDS program/*.c)
add_library(coffer_program OBJECT ${program})
coffer_offer_headers(coffer_program program)
target_include_directories(coffer_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(coffer_program PUBLIC coffer_node coffer_postgres coffer_udp_server coffer_web coffer_api)

add_subdirectory(console)

add_executable(cofferd)
target_link_libraries(cofferd PRIVATE coffer_program)
if(COFFER_LTO)
  set_target_properties(cofferd PROPERTIES LINK_OPTIONS -flto=auto) # in place of -fno-lto
endif()
