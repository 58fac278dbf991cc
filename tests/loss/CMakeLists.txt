# It goes into a program by LD_PRELOAD, ahead of any sanitizer's runtime, so it is built without one.
add_library(odd_machine MODULE odd_machine.c)
target_compile_definitions(odd_machine PRIVATE _GNU_SOURCE)
target_compile_options(odd_machine PRIVATE -fno-sanitize=all)
set_target_properties(odd_machine PROPERTIES C_VISIBILITY_PRESET default LINK_OPTIONS "")

function(loss_test name)
  add_test(NAME loss/${name} COMMAND ${ARGN})
  set_tests_properties(loss/${name} PROPERTIES LABELS loss
    ENVIRONMENT "ODD_MACHINE=$<TARGET_FILE:odd_machine>;FAILING_DISK_MODULE=$<TARGET_FILE:failing_disk>"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(with_database ${here}/../postgres/with_database)
foreach(name clocks crafts_and_quotas damage double_damage erasure index old_keys renaming restore upgrade)
  loss_test(${name} ${here}/${name}.sh)
  loss_test(postgres_${name} ${with_database} ${here}/${name}.sh)
endforeach()
foreach(name erasure_kills files interruptions scripts deployment)
  loss_test(${name} ${here}/${name}.sh)
endforeach()
foreach(name database erasure_worlds standby)
  loss_test(${name} ${with_database} ${here}/${name}.sh)
endforeach()

# A server in which a transfer also leaves the stack where it was.
coffer_plant(duplicating server/rules/bulk_move.c "move->units += lifted.count;"
             "move->units += lifted.count; txn_write(move->txn, walk.ref, walk.stack);")
add_executable(duplicating_cofferd duplicating.c)
target_link_libraries(duplicating_cofferd PRIVATE coffer_program)
set_target_properties(duplicating_cofferd PROPERTIES OUTPUT_NAME cofferd EXPORT_COMPILE_COMMANDS OFF
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/duplicating)
add_test(NAME loss/conservation
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conservation.sh $<TARGET_FILE_DIR:duplicating_cofferd>)
set_tests_properties(loss/conservation PROPERTIES LABELS loss
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
