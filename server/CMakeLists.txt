coffer_find(libxxhash libuv sqlite3 libmicrohttpd)

coffer_layer(coffer_store FOLDERS store USES coffer_base)
coffer_layer(coffer_server_core FOLDERS core USES coffer_rules coffer_store PkgConfig::coffer_libxxhash)
