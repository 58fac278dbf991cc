add_library(coffer_embedded_rig STATIC rig.c)
target_link_libraries(coffer_embedded_rig PUBLIC Coffer::coffer Coffer::server)
foreach(name calls_test process_test mishaps_test miner)
  add_executable(embedded_${name} ${name}.c)
  target_link_libraries(embedded_${name} PRIVATE coffer_embedded_rig)
endforeach()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME embedded/calls COMMAND ${here}/in_a_folder.sh embedded_calls_test)
add_test(NAME embedded/process COMMAND ${here}/in_a_folder.sh embedded_process_test)
add_test(NAME embedded/mishaps COMMAND ${here}/in_a_folder.sh embedded_mishaps_test)
add_test(NAME embedded/game COMMAND ${here}/game.sh)
add_test(NAME embedded/kills COMMAND ${here}/kills.sh)
add_test(NAME embedded/library
         COMMAND ${here}/library.sh $<TARGET_FILE:coffer_server_shared> $<TARGET_FILE:coffer_server_static>)
set_tests_properties(embedded/calls embedded/process embedded/mishaps embedded/game embedded/kills
  embedded/library
  PROPERTIES LABELS embedded TIMEOUT 300 ENVIRONMENT SANITIZERS=${COFFER_SANITIZE}
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
