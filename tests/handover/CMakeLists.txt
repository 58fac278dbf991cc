if(NOT TARGET coffer_server)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(coffer-handover-sim ${sources})
target_include_directories(coffer-handover-sim PRIVATE ../support)
target_link_libraries(coffer-handover-sim PRIVATE coffer_maintenance coffer_client_core)

# A sanitizer then aborts, so that the seed is printed.
function(handover_test name)
  add_test(NAME handover.${name} COMMAND coffer-handover-sim ${ARGN})
  set_tests_properties(handover.${name} PROPERTIES LABELS simulation
                       ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=abort_on_error=1")
endfunction()

function(handover_canary name promise)
  handover_test(canary.${name} --seeds 200 --canary ${name} ${ARGN})
  set_tests_properties(handover.canary.${name} PROPERTIES
                       PASS_REGULAR_EXPRESSION "broken promise: (${promise}),")
endfunction()

handover_test(seeds --seeds 40 --coverage)
# On this seed two worlds make the same player at once, which few seeds do.
handover_test(same_new_player --seed 276)
# One seed cannot reach everything, which shows that the coverage check can fail.
handover_test(coverage_can_fail --seed 1 --coverage)
set_tests_properties(handover.coverage_can_fail PROPERTIES
                     PASS_REGULAR_EXPRESSION "not all cases reached")

handover_canary(no_fence fence)
# On seed 1 the second holder damages a new player before the first has saved, which is logged.
handover_canary(two_holders hold --seed 2)
handover_canary(lost_commit durability)
handover_canary(lost_mail_note mail)
handover_canary(slow_poll takeover)
handover_canary(fast_clock clock)
