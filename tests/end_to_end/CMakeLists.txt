foreach(name command_line runner prompt scale operating schema identity ledger warnings
             websocket_client websocket_scenarios)
  add_test(NAME end_to_end/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(end_to_end/${name} PROPERTIES LABELS end_to_end
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
set_tests_properties(end_to_end/websocket_scenarios PROPERTIES COST 100)

add_test(NAME end_to_end/bench
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bench.sh $<IF:$<BOOL:${COFFER_BATCHED_UDP}>,batched,plain>)
set_tests_properties(end_to_end/bench PROPERTIES LABELS end_to_end
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_test(NAME end_to_end/guide
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/guide.sh ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER} ${COFFER_SANITIZE})
set_tests_properties(end_to_end/guide PROPERTIES LABELS end_to_end)
