add_compile_options(${COFFER_LTO})
coffer_find(libcjson libutf8proc libxxhash libenet uthash)

coffer_layer(coffer_base FOLDERS base
             USES PkgConfig::coffer_libcjson PkgConfig::coffer_libutf8proc PkgConfig::coffer_uthash)
# crypto/ has a back end for each platform.
if(WIN32)
  target_sources(coffer_base PRIVATE crypto/windows.c)
  target_link_libraries(coffer_base PUBLIC bcrypt crypt32)
else()
  coffer_find(libcrypto>=3.0.3) # older ones give wrong tags when an HMAC key is used again
  target_sources(coffer_base PRIVATE crypto/openssl.c)
  target_link_libraries(coffer_base PUBLIC PkgConfig::coffer_libcrypto)
endif()
coffer_offer_headers(coffer_base base crypto)
target_include_directories(coffer_base SYSTEM PRIVATE ${coffer_libxxhash_INCLUDE_DIRS}) # all inline
coffer_layer(coffer_catalog FOLDERS catalog USES coffer_proto)
coffer_layer(coffer_slots FOLDERS slots USES coffer_catalog)
coffer_layer(coffer_rules FOLDERS rules formats USES coffer_slots)

coffer_layer(coffer_clock FOLDERS clock)
target_compile_definitions(coffer_clock PRIVATE _POSIX_C_SOURCE=200809L) # C11 has no steady clock

# net/ has all that touches ENet, so each program takes only its own part.
coffer_layer(coffer_net SOURCES net/address.c net/enet_link.c net/filter.c net/udp_link.c
             USES coffer_proto coffer_clock PkgConfig::coffer_libenet)
coffer_offer_headers(coffer_net net)

if(COFFER_HAS_ENGINE)
  coffer_layer(coffer_os FOLDERS os USES coffer_base coffer_clock)
  set_source_files_properties(os/posix/lock.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE) # F_OFD_SETLK

  coffer_layer(coffer_local_address FOLDERS net/${COFFER_PLATFORM} USES coffer_net coffer_os)
  target_compile_definitions(coffer_local_address PRIVATE _DEFAULT_SOURCE) # struct in_pktinfo
  coffer_layer(coffer_udp_plain SOURCES net/udp_server.c net/plain_pool.c USES coffer_local_address)
endif()

if(COFFER_PROGRAMS)
  # What both ends of HTTP and WebSocket need. Neither parser comes with a file for pkg-config.
  coffer_find(libssl)
  find_library(COFFER_HTTP_PARSER http_parser REQUIRED)
  find_library(COFFER_WSLAY wslay REQUIRED)
  coffer_layer(coffer_stream FOLDERS stream
               USES coffer_base PkgConfig::coffer_libssl ${COFFER_HTTP_PARSER} ${COFFER_WSLAY})

  coffer_layer(coffer_udp_group SOURCES net/udp_group.c USES coffer_net)

  include(CheckSymbolExists)
  check_symbol_exists(__GLIBC__ stdlib.h COFFER_HAS_GLIBC)
  option(COFFER_BATCHED_UDP "Let cofferd read and write datagrams by the batch; needs glibc"
         ${COFFER_HAS_GLIBC})
  if(COFFER_BATCHED_UDP)
    coffer_layer(coffer_udp_server SOURCES net/udp_server.c net/batched_pool.c net/batched_socket.c
                 USES coffer_local_address PkgConfig::coffer_libxxhash)
    target_compile_definitions(coffer_udp_server PRIVATE _GNU_SOURCE) # sendmmsg and recvmmsg
  else()
    add_library(coffer_udp_server ALIAS coffer_udp_plain)
  endif()
endif()
