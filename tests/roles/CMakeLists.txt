set(harness ../fuzz/harness)
coffer_test_layer(coffer_roles_support FOLDERS support
  SOURCES ${harness}/caller.c ${harness}/memory_host.c ${harness}/samples.c
  USES coffer_memory_world coffer_fuzz coffer_test_support)

foreach(name requests places guilds)
  add_executable(roles_${name}_test ${name}_test.c)
  target_link_libraries(roles_${name}_test PRIVATE coffer_roles_support)
  add_test(NAME roles/${name} COMMAND roles_${name}_test)
  set_tests_properties(roles/${name} PROPERTIES LABELS roles)
endforeach()

foreach(name commands forgetting)
  add_test(NAME roles/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(roles/${name} PROPERTIES LABELS roles
    ENVIRONMENT "ODD_MACHINE=$<TARGET_FILE:odd_machine>"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
