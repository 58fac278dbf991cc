# Passes if PROGRAM breaks one of the promises CAUGHT_BY, and the command that it prints breaks it
# again in the very same way.
execute_process(COMMAND ${PROGRAM} --seed ${SEED} --requests 1000000
                OUTPUT_VARIABLE output RESULT_VARIABLE status)
message("${output}")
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
