add_executable(sections_test sections_test.c)
target_link_libraries(sections_test PRIVATE coffer_test_support coffer_proto)
target_compile_definitions(sections_test PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(compatibility_test name)
  add_test(NAME compatibility/${name} COMMAND ${ARGN})
  set_tests_properties(compatibility/${name} PROPERTIES LABELS compatibility
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
compatibility_test(sections sections_test)
foreach(release v1)
  compatibility_test(${release}/vectors ${here}/vectors.sh ${here}/${release})
  compatibility_test(${release}/library ${here}/library.sh ${here}/${release} $<TARGET_FILE:coffer_shared>)
  compatibility_test(${release}/sqlite ${here}/stored_world.sh ${here}/${release})
  compatibility_test(${release}/postgres ${here}/../postgres/with_database ${here}/stored_world.sh ${here}/${release})
endforeach()
