# Passes if PROGRAM breaks one of the promises CAUGHT_BY, and the command that it prints breaks it
# again in the very same way. A bug may show in other promises too, so up to five such seeds are
# passed over.
set(seed 1)
foreach(passed_over RANGE 5)
  execute_process(COMMAND ${PROGRAM} --seed ${seed} --requests 1000000
                  OUTPUT_VARIABLE output RESULT_VARIABLE status)
  message("${output}")
  if(output MATCHES "broken promise: (${CAUGHT_BY})," OR NOT output MATCHES "--seed ([0-9]+) --trace")
    break()
  endif()
  math(EXPR seed "${CMAKE_MATCH_1} + 1")
endforeach()
if(status EQUAL 0 OR NOT output MATCHES "broken promise: (${CAUGHT_BY}),")
  message(FATAL_ERROR "The planted bug was not caught by `${CAUGHT_BY}`.")
endif()

string(REGEX MATCH "--seed [0-9]+ --trace" replay "${output}")
separate_arguments(replay)
execute_process(COMMAND ${PROGRAM} ${replay} OUTPUT_VARIABLE trace)
string(FIND "${trace}" "${output}" found)
if(found EQUAL -1)
  message(FATAL_ERROR "The replay ended differently.")
endif()
