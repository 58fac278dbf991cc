coffer_layer(coffer_client_core FOLDERS core USES coffer_rules)
target_include_directories(coffer_client_core PUBLIC include)
coffer_layer(coffer_client_net FOLDERS net USES coffer_client_core coffer_net)
target_compile_definitions(coffer_client_net PRIVATE _GNU_SOURCE) # dladdr

if(NOT WIN32)
  # For looking names up. Since glibc 2.34, both are in the C library.
  find_package(Threads REQUIRED)
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE system_libraries)
  target_link_libraries(coffer_client_net PUBLIC ${system_libraries} ${CMAKE_THREAD_LIBS_INIT})
endif()

coffer_library(coffer LAYER coffer_client_net SHARED coffer STATIC static
               DESCRIPTION "The client library of the Coffer inventory server")
if(PROJECT_IS_TOP_LEVEL)
  include(packaging/install.cmake)
endif()

if(COFFER_PROGRAMS)
  coffer_find(libedit)
  # The headless program's other transport. The library itself knows nothing of it.
  coffer_layer(coffer_websocket FOLDERS websocket USES coffer_static coffer_proto coffer_clock)
  target_link_libraries(coffer_websocket PRIVATE coffer_stream)
  # These see coffer.h and the general helpers, but nothing else of the client.
  coffer_layer(coffer_language FOLDERS cli/language USES coffer_static coffer_base)
  target_compile_definitions(coffer_language PRIVATE _GNU_SOURCE) # strptime and timegm
  coffer_layer(coffer_loopback FOLDERS cli/loopback)
  coffer_layer(coffer_stage FOLDERS cli/stage cli/stage/statements cli/stage/text cli/stage/rig
               USES coffer_language coffer_loopback coffer_os coffer_websocket)
  # This one speaks the wire itself.
  coffer_layer(coffer_bench FOLDERS bench USES coffer_static coffer_udp_group coffer_websocket coffer_os)
  file(GLOB cli CONFIGURE_DEPENDS cli/*.c)
  add_executable(coffer ${cli})
  coffer_offer_headers(coffer cli)
  target_link_libraries(coffer PRIVATE coffer_stage coffer_bench PkgConfig::coffer_libedit)
endif()

if(COFFER_PROGRAMS OR (WIN32 AND PROJECT_IS_TOP_LEVEL))
  add_executable(example_craft examples/craft.c)
  target_link_libraries(example_craft PRIVATE Coffer::coffer)
  add_executable(example_sandbox examples/sandbox/main.c examples/sandbox/play.c examples/sandbox/system.c
                 examples/sandbox/world.c)
  target_link_libraries(example_sandbox PRIVATE Coffer::coffer $<$<BOOL:${WIN32}>:ws2_32>)
endif()
