if(NOT TARGET coffer_server)
  return()
endif()

# The model sees the wire's types, and nothing of the rules that it judges.
coffer_test_layer(coffer_sim_model FOLDERS model USES coffer_proto)
coffer_test_layer(coffer_sim FOLDERS judge world clients SOURCES run.c workers.c
             USES coffer_sim_model coffer_maintenance coffer_client_core coffer_wiretap)
target_link_options(coffer_sim INTERFACE LINKER:--wrap=roll_table) # see world/drawing.h
add_library(coffer_sim_main OBJECT main.c)
target_link_libraries(coffer_sim_main PUBLIC coffer_sim)

add_executable(coffer-sim)
target_link_libraries(coffer-sim PRIVATE coffer_sim_main)

# A sanitizer then aborts, so that the command to replay is printed.
function(coffer_sim_test name)
  add_test(NAME simulation.${name} COMMAND ${ARGN})
  set_tests_properties(simulation.${name} PROPERTIES LABELS simulation
                       ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=abort_on_error=1")
endfunction()

coffer_sim_test(million_requests coffer-sim --requests 1000000 --jobs 4 --coverage)
set_tests_properties(simulation.million_requests PROPERTIES PROCESSORS 4)
# One seed cannot reach everything, which shows that the coverage check can fail.
coffer_sim_test(coverage_can_fail coffer-sim --seed 1 --coverage)
set_tests_properties(simulation.coverage_can_fail PROPERTIES
                     PASS_REGULAR_EXPRESSION "but not all reached")

# These try the judges, not the server: each is the run above with a bug put in. So a sanitizer has
# nothing more to find in them.
if(NOT COFFER_SANITIZE)
  add_subdirectory(planted)
endif()
