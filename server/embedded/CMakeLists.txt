# libcoffer_server. It has the plain UDP pool, which changes nothing for the rest of the process.
coffer_layer(coffer_embedded FOLDERS . USES coffer_node coffer_udp_plain)
target_include_directories(coffer_embedded PUBLIC include ${PROJECT_SOURCE_DIR}/client/include)

coffer_library(coffer_server LAYER coffer_embedded SHARED server STATIC server_static
               DESCRIPTION "The Coffer inventory server, for a game's own process")

if(PROJECT_IS_TOP_LEVEL)
  file(GLOB game CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/examples/game/*.c)
  add_executable(example_game ${game})
  target_link_libraries(example_game PRIVATE Coffer::coffer Coffer::server)
endif()
