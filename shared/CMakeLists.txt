coffer_find(libcjson libutf8proc libenet)

coffer_layer(coffer_base FOLDERS base USES PkgConfig::coffer_libcjson PkgConfig::coffer_libutf8proc)
coffer_layer(coffer_catalog FOLDERS catalog USES coffer_proto)
coffer_layer(coffer_slots FOLDERS slots USES coffer_catalog)
coffer_layer(coffer_rules FOLDERS rules formats USES coffer_slots)
coffer_layer(coffer_clock FOLDERS clock)
target_compile_definitions(coffer_clock PRIVATE _POSIX_C_SOURCE=200809L) # C11 has no steady clock
coffer_layer(coffer_link FOLDERS link USES coffer_proto coffer_clock PkgConfig::coffer_libenet)
if(COFFER_PROGRAMS)
  coffer_layer(coffer_os FOLDERS os USES coffer_base coffer_clock)
  coffer_layer(coffer_port FOLDERS port USES coffer_link)
  target_compile_definitions(coffer_port PRIVATE _GNU_SOURCE) # sendmmsg and recvmmsg
endif()
