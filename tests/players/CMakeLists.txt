foreach(name directory)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE coffer_test_table)
  target_include_directories(${name}_test PRIVATE ../library)
  add_test(NAME players/${name} COMMAND ${name}_test)
endforeach()

function(players_test name)
  add_test(NAME players/${name} COMMAND ${ARGN})
  set_tests_properties(players/${name} PROPERTIES
    ENVIRONMENT ODD_MACHINE=$<TARGET_FILE:odd_machine>
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
players_test(upkeep ${here}/upkeep.sh)
players_test(postgres_upkeep ${here}/../postgres/with_database ${here}/upkeep.sh)
