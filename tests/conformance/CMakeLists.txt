# The kit's calls are resolved by whoever links it: the library, or the recorder's client core.
coffer_test_layer(coffer_conformance_kit FOLDERS kit USES coffer_proto coffer_os)
target_include_directories(coffer_conformance_kit PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_compile_definitions(coffer_conformance_kit PUBLIC SUITE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(conformance-record recorder/main.c recorder/recording.c recorder/stories.c recorder/edits.c)
target_link_libraries(conformance-record PRIVATE coffer_conformance_kit coffer_memory_world coffer_wiretap)
add_executable(conformance-replay replay.c)
target_link_libraries(conformance-replay PRIVATE coffer_conformance_kit coffer_static coffer_wiretap
                      coffer_test_support)
add_executable(conformance-play play.c)
target_link_libraries(conformance-play PRIVATE coffer_conformance_kit coffer_websocket)
add_executable(conformance-live live.c)
target_link_libraries(conformance-live PRIVATE coffer_conformance_kit coffer_test_client coffer_stage)

add_test(NAME conformance/recordings COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/recordings.sh)
add_test(NAME conformance/live COMMAND conformance-live conformance-play)
add_test(NAME conformance/live_websocket COMMAND conformance-live --websocket conformance-play)
set_tests_properties(conformance/recordings conformance/live conformance/live_websocket
  PROPERTIES LABELS conformance
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
