foreach(name routes refusals retries pages kills loot exchanges manual)
  add_test(NAME api/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(api/${name} PROPERTIES LABELS api
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

foreach(name calls json)
  add_executable(api_${name}_test ${name}_test.c)
  target_link_libraries(api_${name}_test PRIVATE coffer_api coffer_feeds_host)
  add_test(NAME api/${name} COMMAND api_${name}_test)
endforeach()
