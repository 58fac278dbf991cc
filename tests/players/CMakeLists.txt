foreach(name directory mailings)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE coffer_test_table)
  target_include_directories(${name}_test PRIVATE ../library)
  add_test(NAME players/${name} COMMAND ${name}_test)
endforeach()
target_compile_definitions(mailings_test PRIVATE SAMPLE_CATALOG="${PROJECT_SOURCE_DIR}/server/sample/catalog.json")

add_executable(mailing_pace_test mailing_pace_test.c)
target_link_libraries(mailing_pace_test PRIVATE coffer_memory_world coffer_test_support)
add_test(NAME players/mailing_pace COMMAND mailing_pace_test)

add_executable(exchanges_test exchanges_test.c)
target_link_libraries(exchanges_test PRIVATE coffer_memory_world coffer_test_support)
add_test(NAME players/exchanges COMMAND exchanges_test)

function(players_test name)
  add_test(NAME players/${name} COMMAND ${ARGN})
  set_tests_properties(players/${name} PROPERTIES
    ENVIRONMENT ODD_MACHINE=$<TARGET_FILE:odd_machine>
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(with_database ${here}/../postgres/with_database)
foreach(name upkeep mailing_damage letter_damage)
  players_test(${name} ${here}/${name}.sh)
  players_test(postgres_${name} ${with_database} ${here}/${name}.sh)
endforeach()
players_test(mailing_worlds ${with_database} ${here}/mailing_worlds.sh)
players_test(letter_worlds ${with_database} ${here}/letter_worlds.sh)
